/**
 * The buttons at the foot of the waiting room (start, ready, take a seat), or whom the viewer is waiting for.
 *
 * @import {CommandBody, Room, Seat, Send} from "../net/protocol.js"
 */

import { h, icon } from "../lib/dom.js";
import { _, list, ngettext } from "../lib/i18n.js";
import { seatOf } from "../state/room-model.js";

/** @typedef {(kind: string, words: string, command: CommandBody) => HTMLElement} Button */

/**
 * @param {Room} room
 * @param {Send} send
 */
export function waitingRoomActions(room, send) {
  /** @type {Button} */
  const button = (kind, words, command) =>
    h(`button.${kind}`, { onclick: () => send(command) }, kind === "primary" && icon("play"), words);
  const own = seatOf(room, room.you);
  if (!own) return forWatcher(room, button);
  return room.you === room.leader ? [seatOffer(room, button), ...forHost(room, button)] : forGuest(room, own, button);
}

/**
 * The button that takes back "Play again". It is drawn away from that one, or a second tap would land on it.
 *
 * @param {Room} room
 * @param {Send} send
 */
export function notReadyButton(room, send) {
  const ready = room.you === room.leader ? room.rematch : seatOf(room, room.you)?.ready;
  return ready && h("button.link", { onclick: () => send({ SetReady: false }) }, _("Wait, I'm not ready"));
}

/** @param {Room} room */
export function holdsUpRematch(room) {
  return room.rematch && unready(room).includes(room.you);
}

/**
 * @param {Room} room
 * @param {Button} button
 */
function forWatcher(room, button) {
  // A newcomer may take the seat of someone who has been away for longer than their seat is held.
  const taken = room.seats.filter((seat) => seat.present || seat.away_until).length;
  if (taken < room.settings.max_players)
    return [button("primary", _("Take a seat"), { JoinLobby: room.code }), note(_("You're watching."))];
  const queue = room.watchers.filter((watcher) => watcher.queued).map((watcher) => watcher.name);
  const place = queue.indexOf(room.you);
  if (place < 0)
    return [button("primary", _("Ask for a seat"), { AskForSeat: room.code }), note(_("Every seat is taken."))];
  const behind = _("Every seat is taken. You're in line after {names}.", { names: list(queue.slice(0, place)) });
  return [callout(place ? behind : _("Every seat is taken. You're next when one frees."))];
}

/**
 * @param {Room} room
 * @param {Seat} own
 * @param {Button} button
 */
function forGuest(room, own, button) {
  const others = [...unready(room), ...away(room)].filter((name) => name !== room.you);
  if (!own.ready) {
    const words = others.length
      ? _("{name} is waiting for you!", { name: room.leader })
      : _("Everyone is waiting for you!");
    const awaited = room.rematch || !room.game;
    return [awaited && callout(words), button("primary", room.game ? _("Play again") : _("I'm ready"), "PlayAgain")];
  }
  return [
    room.rematch && others.length ? waitingFor(others) : note(_("{name} will start the game.", { name: room.leader })),
    readyMark(),
  ];
}

/**
 * @param {Room} room
 * @param {Button} button
 */
function forHost(room, button) {
  const [absent, awaited] = [away(room), unready(room)];
  const cannotStart = h("button.primary", { disabled: true }, _("Start the game"));
  if (room.seats.length - absent.length < 2)
    return [cannotStart, note(_("It takes two to play. Invite someone, or add a computer player."))];
  if (absent.length && !awaited.length) {
    const cost = ngettext("Starting now frees their seat.", "Starting now frees their seats.", absent.length);
    return [button("primary", _("Start without {names}", { names: list(absent) }), "StartGame"), note(cost)];
  }
  if (room.rematch && awaited.length) return [waitingFor(awaited), readyMark()];
  if (room.game) return [button("primary", _("Play again"), "PlayAgain")];
  return awaited.length ? [cannotStart, waitingFor(awaited)] : [button("primary", _("Start the game"), "StartGame")];
}

/**
 * Offers the host a button that gives a computer player's seat to someone who is waiting for one.
 *
 * @param {Room} room
 * @param {Button} button
 */
function seatOffer(room, button) {
  const name = room.watchers.find((watcher) => watcher.queued && watcher.present)?.name;
  const computer = room.seats.findLast((seat) => seat.level)?.name;
  if (!name || !computer) return null;
  const remove = button("plain", _("Give {name} the computer's seat", { name }), { Kick: computer });
  return h("div.callout", {}, h("p", {}, _("{name} is waiting for a seat.", { name })), remove);
}

/** @param {Room} room */
function away({ seats }) {
  return seats.filter((seat) => !seat.present).map((seat) => seat.name);
}

/** @param {Room} room */
function unready({ seats, leader }) {
  return seats.filter((seat) => seat.present && !seat.ready && seat.name !== leader).map((seat) => seat.name);
}

/** Holds the place of "Play again" once that has been pressed. */
function readyMark() {
  return h("button.primary.done", { "aria-disabled": "true" }, icon("tick"), _("You're ready"));
}

/** @param {string[]} names */
function waitingFor(names) {
  return note(_("Waiting for {names}…", { names: list(names) }));
}

/** @param {string} words */
function note(words) {
  return h("p.quiet", {}, words);
}

/** @param {string} words */
function callout(words) {
  return h("p.callout", {}, words);
}
