/**
 * The strip over the pond that says what is holding the game up, with the one tap that changes it.
 *
 * @import {Child} from "../lib/dom.js"
 * @import {Room, Send} from "../net/protocol.js"
 */

import { byId, draw, h, icon } from "../lib/dom.js";
import { _, list, ngettext } from "../lib/i18n.js";
import { dealtName } from "../state/room-model.js";
import { withNames } from "./untranslated.js";

/**
 * @param {Room} latest The room as the server has it, so that a pause shows at once.
 * @param {Room} shown The room as the table shows it, which may be some moves behind.
 * @param {Send} send
 * @param {() => void} skip
 */
export function drawTableStatus(latest, shown, send, skip) {
  const paused = Boolean(latest.game?.paused);
  const skipButton = shown.game?.skippable && dealtName(shown) && button("skip", _("Skip to the end"), skip);
  const status = paused ? pausedStatus(latest, send) : skipButton || awayStatus(latest, send);
  draw(byId("table-status"), status);
  byId("table").classList.toggle("paused", paused);
}

/**
 * @param {Room} room
 * @param {Send} send
 * @returns {Child}
 */
function pausedStatus(room, send) {
  if (room.tournament) return [icon("pause"), h("p", {}, _("The organiser has paused the game."))];
  if (room.you === room.leader)
    return [icon("pause"), h("p", {}, _("The game is paused.")), button("play", _("Resume"), () => send("Resume"))];
  return [icon("pause"), h("p", {}, withNames(_("Paused. {name} can resume the game.", { name: room.leader }), room))];
}

/**
 * @param {Room} room
 * @param {Send} send
 * @returns {Child}
 */
function awayStatus(room, send) {
  const away = room.seats.filter((seat) => !seat.present).map(({ name }) => name);
  const { on_leave: onLeave } = room.settings;
  if (room.phase !== "playing" || !away.length || onLeave === "end") return null;
  const [names, waiting] = [list(away), onLeave === "wait"];
  const words = waiting
    ? _("Waiting for {names}…", { names })
    : ngettext("{names} is away.", "{names} are away.", away.length, { names });
  const sentence = h("p", {}, withNames(words, room));
  if (room.you !== room.leader) return waiting && sentence;
  const change = () => send({ Configure: { on_leave: waiting ? "bot" : "wait" } });
  return [
    sentence,
    waiting ? button("bot", _("Let the computer play"), change) : button("pause", _("Wait for them"), change),
  ];
}

/**
 * @param {string} symbol
 * @param {string} words
 * @param {() => unknown} onclick
 */
function button(symbol, words, onclick) {
  return h("button.plain", { onclick }, icon(symbol), words);
}
