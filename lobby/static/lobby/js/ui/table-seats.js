/**
 * Each player's seat during a game: their avatar, cards and books, and the memory helper's hints.
 *
 * @import {Child} from "../lib/dom.js"
 * @import {Game, Hint, Player, Room, Send} from "../net/protocol.js"
 */

import { h } from "../lib/dom.js";
import { _, list } from "../lib/i18n.js";
import { seatOf } from "../state/room-model.js";
import { bookCount, cardCount } from "../text/event-text.js";
import { rankName } from "../text/rank-names.js";
import { cardBack, cardStack, rankRow } from "./cards.js";
import { avatar, awayTag, badgesOf, tag } from "./player-badges.js";
import { nameLabel } from "./untranslated.js";

const MOST_BACKS_IN_A_FAN = 7;

/**
 * @param {Room} room
 * @param {Game} game
 * @param {Player} player
 * @param {string[]} useful The ranks that the viewer might ask for. Hints about the rest would only crowd the seat.
 */
export function opponentSeat(room, game, player, useful) {
  const { name, card_count: count } = player;
  const seat = seatOf(room, name);
  const hint = game.hints.find((each) => each.name === name);
  const marks = seat ? badgesOf(seat) : [];
  const facts = [name, cardCount(count), booksText(room, player), ...marks.map(([, words]) => words)];
  const backs = Math.min(count, MOST_BACKS_IN_A_FAN);
  const fan = Array.from({ length: backs }, (_unused, at) =>
    h("span", { "--place": at - (backs - 1) / 2 }, cardBack()),
  );
  return withSpokenLabel(
    h("button.opponent", { "data-seat": name, "data-active": game.active === name }),
    [...facts, seat?.present === false && _("Away"), ...hintText(room, hint)],
    h("span.portrait", {}, h("span.fan", {}, fan), avatar(seat), h("span.count", {}, count)),
    h("span.nameplate", { dir: "auto", translate: "no" }, name),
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
export function rankButton({ settings }, rank, cards) {
  return withSpokenLabel(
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
  return [avatar(seat), nameLabel(player.name), ...(seat ? badgesOf(seat).map(tag) : []), books(room, player)];
}

/**
 * @param {Room} room
 * @param {Send} send
 */
export function watchingNote(room, send) {
  if (room.tournament) return h("p", {}, _("You're watching."));
  if (room.watchers.some((watcher) => watcher.name === room.you && watcher.queued))
    return h("p", {}, _("You're watching. You'll be dealt in next game if there's a seat."));
  const queue = h("button.plain", { onclick: () => send({ JoinLobby: room.code }) }, _("Play in the next game"));
  return [h("p", {}, _("You're watching.")), queue];
}

/**
 * Fills a button with a picture that screen readers skip, and a hidden sentence that they read instead.
 *
 * @param {HTMLElement} button
 * @param {unknown[]} facts
 * @param {Child[]} picture
 */
function withSpokenLabel(button, facts, ...picture) {
  const sentence = h("span.visually-hidden", { "data-key": "words" }, facts.filter(Boolean).join(", "));
  button.append(sentence, h("span.picture", { "aria-hidden": "true" }, ...picture));
  return button;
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
function booksText(room, { books }) {
  return bookCount(books.length) + (books.length ? ` (${rankNames(room, books)})` : "");
}

/**
 * @param {Room} room
 * @param {Player} player
 */
function books(room, player) {
  const attributes = { role: "img", "aria-label": booksText(room, player) };
  const score = h("span.score", {}, bookCount(player.books.length));
  return h("span.books", attributes, rankRow(player.books, room.settings), score);
}

/**
 * @param {Room} room
 * @param {Hint} [hint]
 */
function hintText(room, hint) {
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
