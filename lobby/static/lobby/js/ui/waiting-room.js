/**
 * The room between games: who is here, what will be played, and the button that starts it.
 *
 * @import {Attributes} from "../lib/dom.js"
 * @import {Room, Seat, Send, SetAvatar} from "../net/protocol.js"
 */

import { byId, draw, h, icon } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { seatOf } from "../state/room-model.js";
import { refillRule } from "../text/event-text.js";
import { RANKS } from "../text/rank-names.js";
import { cardFace } from "./cards.js";
import { AVATARS, avatar, awayTag, badgesOf, levelFor, tag } from "./player-badges.js";
import { waitingRoomActions } from "./waiting-room-actions.js";

/**
 * @param {Room} room
 * @param {Send} send
 * @param {boolean} afterGame Whether the last game's result is displayed.
 */
export function drawWaitingRoom(room, send, afterGame) {
  const { seats, settings } = room;
  const guest = !afterGame && room.you !== room.leader && seatOf(room, room.you);
  byId("welcome").hidden = !guest;
  draw(byId("welcome"), guest && [avatar(guest), h("h2", {}, _("You're in, {name}!", { name: guest.name }))]);
  drawQuickChoices(room, send);
  draw(byId("seats"), memberRows(room, send));
  byId("seat-count").textContent = `${seats.length} / ${settings.max_players}`;
  byId("add-bot").hidden = room.you !== room.leader || seats.length >= settings.max_players;
  draw(byId("waiting-actions"), waitingRoomActions(room, send));
  const samples =
    settings.faces === "cards" && room.rules.ranks === RANKS.length ? ["7H", "QS", "KD"] : ["2H", "3S", "4D"];
  draw(
    byId("deck-sample"),
    samples.map((card) => cardFace(card, settings)),
  );
  draw(byId("rules-summary"), ruleLines(room));
}

/**
 * The host's shortcuts to the rule presets and the card faces. A button's `name` is the setting that it changes.
 *
 * @param {Room} room
 * @param {Send} send
 */
function drawQuickChoices({ settings }, send) {
  for (const button of byId("quick").querySelectorAll("button")) {
    const { name, value } = button;
    button.ariaPressed = String(value === (name === "rules" ? settings.rules : settings.faces));
    if (!button.dataset.opens) button.onclick = () => send({ Configure: { [name]: value } });
  }
  const level = byId("bot-level", HTMLSelectElement);
  level.onchange = () => (level.dataset.chosen = "true");
  if (!level.dataset.chosen) level.value = levelFor(settings.rules);
}

/** @param {Room} room */
export function ruleLines({ settings, rules }) {
  const lines = [
    rules.book_size === 2 ? _("Pairs: two of a kind make a book.") : _("Four of a kind make a book."),
    rules.ranks < RANKS.length && _("A short deck of {count} cards.", { count: rules.ranks * 4 }),
    rules.lucky_draw && _("Lucky draw: fish the card you asked for, and go again."),
    refillRule(rules),
    rules.after_miss === "asked" && _("Whoever says “Go Fish” goes next."),
    rules.ends === "first_out" && _("House rule: the game ends when a hand or the pond is empty."),
    settings.turn_seconds && _("Each ask has {count} seconds.", { count: settings.turn_seconds }),
    settings.locked && _("The room is locked."),
    settings.listed && _("Anyone can find this room on the home page."),
  ];
  return lines.filter(Boolean).map((line) => h("li", {}, line));
}

/**
 * @param {Room} room
 * @param {Send} send
 */
export function memberRows(room, send) {
  const watchers = room.watchers.map((watcher) => {
    const role = tag(["eye", watcher.queued ? _("Waiting for a seat") : _("Watching")]);
    const about = h("span.about", {}, h("bdi.name", {}, watcher.name), h("span.tags", {}, role));
    return h("li.member", { "data-key": watcher.name }, avatar(watcher), about, kickButton(room, watcher.name, send));
  });
  return [...room.seats.map((seat) => seatRow(room, seat, send)), ...watchers];
}

/**
 * @param {Room} room
 * @param {Send} send
 */
export function drawAvatars(room, send) {
  const animals = /** @type {[SetAvatar, string[]][]} */ (Object.entries(AVATARS));
  const buttons = animals.map(([animal, [emoji, name]]) => {
    const owner = room.seats.find((seat) => seat.avatar === animal);
    const choose = async () => (await send({ SetAvatar: animal })) ?? byId("avatar-dialog", HTMLDialogElement).close();
    const state = { "aria-pressed": String(owner?.name === room.you), disabled: owner && owner.name !== room.you };
    return h("button.animal", { "aria-label": name, ...state, onclick: choose }, emoji);
  });
  draw(byId("animals"), buttons);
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
    seat.wins > 0 && tag(["trophy", ngettext("{count} win", "{count} wins", seat.wins)]),
    guest && (seat.ready ? h("span.tag.ready", {}, icon("tick"), _("Ready")) : h("span.tag", {}, _("Not ready"))),
    awayTag(seat),
  ];
  const changeAnimal = { "aria-label": _("Choose your animal"), "data-opens": "avatar-dialog" };
  const toggleHelper = { "aria-pressed": String(helper), onclick: () => send({ SetHelper: { name, on: !helper } }) };
  const helperButton = iconButton("helper", "helper", _("Memory helper for {name}", { name }), toggleHelper);
  const makeHost = () => confirm(_("Make {name} the host instead of you?", { name })) && send({ PassLead: name });
  const hostButton = iconButton("host", "crown", _("Make {name} the host", { name }), { onclick: makeHost });
  return h(
    "li.member",
    { "data-key": name },
    name === room.you ? h("button.own-avatar", changeAnimal, avatar(seat), icon("pencil")) : avatar(seat),
    h("span.about", {}, h("bdi.name", {}, name), h("span.tags", {}, tags)),
    room.you === room.leader && human && helperButton,
    human && seat.present && canManage(room, name) && hostButton,
    (human || room.phase === "waiting") && kickButton(room, name, send),
  );
}

/**
 * @param {Room} room
 * @param {string} name
 * @param {Send} send
 */
function kickButton(room, name, send) {
  const kick = () =>
    (seatOf(room, name)?.level || confirm(_("Remove {name} from the room?", { name }))) && send({ Kick: name });
  return canManage(room, name) && iconButton("kick", "close", _("Remove {name}", { name }), { onclick: kick });
}

/**
 * Whether the viewer is the host, and this is someone else.
 *
 * @param {Room} room
 * @param {string} name
 */
function canManage({ you, leader }, name) {
  return you === leader && name !== you;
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
