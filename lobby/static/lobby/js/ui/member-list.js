/**
 * The lists of people: who is in the room, a kept room's running score, and who is banned.
 *
 * @import {Attributes} from "../lib/dom.js"
 * @import {Room, Seat, Send} from "../net/protocol.js"
 */

import { h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { seatOf } from "../state/room-model.js";
import { winCount } from "../text/event-text.js";
import { hasMemberActions } from "./member-dialog.js";
import { avatar, awayTag, badgesOf, tag } from "./player-badges.js";
import { nameLabel } from "./untranslated.js";

/**
 * @param {Room} room
 * @param {Send} send
 */
export function memberRows(room, send) {
  const watchers = room.watchers.map((watcher) => {
    const role = tag(["eye", watcher.queued ? _("Waiting for a seat") : _("Watching")]);
    const about = h("span.about", {}, nameLabel(watcher.name), h("span.tags", {}, role));
    const buttons = [moreButton(room, watcher.name), kickButton(room, watcher.name, send)];
    return h("li.member", { "data-key": watcher.name }, avatar(watcher), about, buttons);
  });
  return [...room.seats.map((seat) => seatRow(room, seat, send)), ...watchers];
}

/**
 * The running score and the bans, each under its heading, where the room has them.
 *
 * @param {Room} room
 * @param {Send} send
 */
export function scoreAndBans(room, send) {
  return [room.settings.kept && score(room, send), room.banned.length > 0 && bans(room, send)];
}

/**
 * @param {Room} room
 * @param {Send} send
 */
function score(room, send) {
  const players = [...room.seats, ...room.absent].sort((a, b) => b.wins - a.wins);
  if (!room.absent.length && !players.some(({ wins }) => wins)) return null;
  const rows = players.map((player) => {
    const absent = room.absent.includes(player);
    return h(
      "li.member",
      { "data-key": player.name },
      avatar(player),
      h("span.about", {}, nameLabel(player.name), absent && h("span.tag", {}, _("Not here"))),
      absent && moreButton(room, player.name),
      h("b.score", {}, winCount(player.wins)),
    );
  });
  const question = _("Set everyone's wins to 0, and forget those who aren't here? This can't be undone.");
  const canReset = room.host && room.you === room.leader;
  return h(
    "section.running-score",
    { "data-key": "score" },
    h("h3", {}, _("Running score")),
    h("ol", {}, rows),
    canReset && h("button.link", { onclick: () => confirm(question) && send("ResetScore") }, _("Reset the score")),
  );
}

/**
 * @param {Room} room
 * @param {Send} send
 */
function bans({ banned }, send) {
  const rows = [...new Set(banned)].map((name) => {
    const attributes = { "aria-label": _("Let back in: {name}", { name }), onclick: () => send({ Unban: name }) };
    const button = h("button.plain", attributes, _("Let back in"));
    return h("li.member", { "data-key": name }, h("span.about", {}, nameLabel(name)), button);
  });
  return h("section.bans", { "data-key": "bans" }, h("h3", {}, _("Banned")), h("ul", {}, rows));
}

/**
 * @param {Room} room
 * @param {Seat} seat
 * @param {Send} send
 */
function seatRow(room, seat, send) {
  const { name, helper } = seat;
  const human = seat.kind === "human";
  const guest = room.phase === "waiting" && human && seat.present && name !== room.leader;
  const tags = [
    name === room.you && h("span.tag.you", {}, _("You")),
    name === room.leader && tag(["crown", _("Host")]),
    ...badgesOf(seat).map(tag),
    seat.wins > 0 && tag(["trophy", winCount(seat.wins)]),
    guest && (seat.ready ? h("span.tag.ready", {}, icon("tick"), _("Ready")) : h("span.tag", {}, _("Not ready"))),
    seat.reclaimable && h("span.tag", {}, _("Left, and may return")),
    awayTag(seat),
  ];
  const changeAnimal = { "aria-label": _("Choose your animal"), "data-opens": "avatar-dialog" };
  const toggleHelper = { "aria-pressed": String(helper), onclick: () => send({ SetHelper: { name, on: !helper } }) };
  const helperButton = iconButton("helper", "helper", _("Memory helper for {name}", { name }), toggleHelper);
  return h(
    "li.member",
    { "data-key": name },
    name === room.you ? h("button.own-avatar", changeAnimal, avatar(seat), icon("pencil")) : avatar(seat),
    h("span.about", {}, nameLabel(name), h("span.tags", {}, tags)),
    room.you === room.leader && human && helperButton,
    moreButton(room, name),
    (human || seat.reclaimable || room.phase === "waiting") && kickButton(room, name, send),
  );
}

/**
 * @param {Room} room
 * @param {string} name
 * @param {Send} send
 */
function kickButton(room, name, send) {
  if (room.you !== room.leader || name === room.you) return null;
  const seat = seatOf(room, name);
  const question = seat?.reclaimable
    ? _("Stop {name} from taking their cards back?", { name })
    : _("Remove {name} from the room?", { name });
  const kick = () => (seat?.level || confirm(question)) && send({ Kick: name });
  return iconButton("kick", "close", _("Remove {name}", { name }), { onclick: kick });
}

/**
 * @param {Room} room
 * @param {string} name
 */
function moreButton(room, name) {
  const [symbol, label] =
    name === room.you ? ["pencil", _("Change your name")] : ["more", _("More for {name}", { name })];
  const attributes = { "data-opens": "member-dialog", "data-member": name };
  return hasMemberActions(room, name) && iconButton("more", symbol, label, attributes);
}

/**
 * @param {string} key
 * @param {string} symbol
 * @param {string} label
 * @param {Attributes} attributes
 */
function iconButton(key, symbol, label, attributes) {
  return h("button.round", { "data-key": key, "aria-label": label, title: label, ...attributes }, icon(symbol));
}
