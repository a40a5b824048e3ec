/**
 * What lies in front of each player at the table.
 *
 * @import {Child} from "./dom.js"
 * @import {Game, Hint, Player, Room, Send} from "./protocol.js"
 */

import { cardBack, cardStack, rankName, rankRow } from "./cards.js";
import { h } from "./dom.js";
import { _, list, ngettext } from "./i18n.js";
import { avatar, awayTag, marksOf, seatOf, tag } from "./people.js";

const MOST_BACKS_IN_A_FAN = 7;

/**
 * @param {Room} room
 * @param {Game} game
 * @param {Player} player
 * @param {string[]} useful The ranks that the viewer might ask for. Hints about the rest would only crowd the seat.
 */
export function opponent(room, game, player, useful) {
  const { name, card_count: count } = player;
  const seat = seatOf(room, name);
  const hint = game.hints.find((each) => each.name === name);
  const marks = seat ? marksOf(seat) : [];
  const facts = [name, cardCount(count), booksWords(room, player), ...marks.map(([, words]) => words)];
  const backs = Math.min(count, MOST_BACKS_IN_A_FAN);
  const fan = Array.from({ length: backs }, (_unused, at) =>
    h("span", { "--place": at - (backs - 1) / 2 }, cardBack()),
  );
  return described(
    h("button.opponent", { "data-seat": name, "data-active": game.active === name }),
    [...facts, seat?.present === false && _("Away"), ...hintWords(room, hint)],
    h("span.portrait", {}, h("span.fan", {}, fan), avatar(seat), h("span.count", {}, count)),
    h("span.nameplate", { dir: "auto" }, name),
    h("span.marks", {}, marks.map(tag), seat && awayTag(seat)),
    books(room, player),
    hint && hints(room, hint, useful),
  );
}

/**
 * The viewer's cards of one rank.
 *
 * @param {Room} room
 * @param {string} rank
 * @param {string[]} cards
 */
export function group({ settings }, rank, cards) {
  return described(
    h("button.group", { "data-rank": rank, "--count": cards.length }),
    [rankName(rank, settings), cardCount(cards.length)],
    cardStack(cards, settings),
    cards.length > 1 && h("span.count", {}, `×${cards.length}`),
  );
}

/**
 * @param {Room} room
 * @param {Player} player
 */
export function ownSeat(room, player) {
  const seat = seatOf(room, player.name);
  return [avatar(seat), h("bdi.name", {}, player.name), ...(seat ? marksOf(seat).map(tag) : []), books(room, player)];
}

/**
 * @param {Room} room
 * @param {Send} send
 */
export function watchingNote(room, send) {
  if (room.watchers.some((watcher) => watcher.name === room.you && watcher.queued))
    return h("p", {}, _("You're watching. You'll be dealt in next game if there's a seat."));
  const queue = h("button.plain", { onclick: () => send({ JoinLobby: room.code }) }, _("Play in the next game"));
  return [h("p", {}, _("You're watching.")), queue];
}

/**
 * A button that is a picture to the eye, and one plain sentence to a screen reader.
 *
 * @param {HTMLElement} button
 * @param {unknown[]} facts
 * @param {Child[]} picture
 */
function described(button, facts, ...picture) {
  const sentence = h("span.unseen", { "data-key": "words" }, facts.filter(Boolean).join(", "));
  button.append(sentence, h("span.picture", { "aria-hidden": "true" }, ...picture));
  return button;
}

/** @param {number} count */
function cardCount(count) {
  return ngettext("{count} card", "{count} cards", count);
}

/** @param {number} count */
export function bookCount(count) {
  return ngettext("{count} book", "{count} books", count);
}

/**
 * @param {Room} room
 * @param {string[]} ranks
 */
function rankNames(room, ranks) {
  return list(ranks.map((rank) => rankName(rank, room.settings)));
}

/**
 * @param {Room} room
 * @param {Player} player
 */
function booksWords(room, { books }) {
  return bookCount(books.length) + (books.length ? ` (${rankNames(room, books)})` : "");
}

/**
 * @param {Room} room
 * @param {Player} player
 */
function books(room, player) {
  const attributes = { role: "img", "aria-label": booksWords(room, player) };
  const score = h("span.score", {}, bookCount(player.books.length));
  return h("span.books", attributes, rankRow(player.books, room.settings), score);
}

/**
 * @param {Room} room
 * @param {Hint} [hint]
 */
function hintWords(room, hint) {
  return [
    hint?.holds.length && _("has {cards}", { cards: rankNames(room, hint.holds) }),
    hint?.lacks.length && _("has no {cards}", { cards: rankNames(room, hint.lacks) }),
  ];
}

/**
 * @param {Room} room
 * @param {Hint} hint
 * @param {string[]} useful
 */
function hints({ settings }, hint, useful) {
  const [holds, lacks] = [hint.holds, hint.lacks].map((ranks) => ranks.filter((rank) => useful.includes(rank)));
  return h(
    "span.hints",
    {},
    holds.length > 0 && h("span.hint.holds", {}, "✓", rankRow(holds, settings)),
    lacks.length > 0 && h("span.hint.lacks", {}, "✗", rankRow(lacks, settings)),
  );
}
