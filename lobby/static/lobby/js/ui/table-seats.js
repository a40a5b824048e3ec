/**
 * Each player's seat during a game: their avatar, cards and books, and the memory helper's hints.
 *
 * @import {Child} from "../lib/dom.js"
 * @import {Game, Hint, Player, Room, Send} from "../net/protocol.js"
 */

import { h } from "../lib/dom.js";
import { _, list } from "../lib/i18n.js";
import { usefulPart } from "../state/hints.js";
import { seatOf } from "../state/room-model.js";
import { bookCount, cardCount } from "../text/event-text.js";
import { HAND_SIDE, asksForCards, hasWords, isDeckOfFamilies, rankName } from "../text/rank-names.js";
import { cardBack, cardStack, rankRow } from "./cards.js";
import { avatar, awayTag, badgesOf, tag } from "./player-badges.js";
import { nameLabel, withWords } from "./untranslated.js";
import { wordTile } from "./word-tiles.js";

const MOST_BACKS_IN_A_FAN = 7;

/**
 * @param {Room} room
 * @param {Game} game
 * @param {Player} player
 * @param {string} chosen The rank or card that the viewer has chosen so far, or "".
 */
export function opponentSeat(room, game, player, chosen) {
  const { name, card_count: count } = player;
  const seat = seatOf(room, name);
  const known = game.hints.find((each) => each.name === name);
  const hint = known && usefulPart(known, game, chosen);
  const marks = seat ? badgesOf(seat) : [];
  const facts = [name, cardCount(count), booksText(game, player), ...marks.map(([, words]) => words)];
  const backs = Math.min(count, MOST_BACKS_IN_A_FAN);
  const fan = Array.from({ length: backs }, (_unused, at) =>
    h("span", { "--place": at - (backs - 1) / 2 }, cardBack()),
  );
  return withSpokenLabel(
    h("button.opponent", { "data-seat": name, "data-active": game.active === name }),
    game,
    [...facts, seat?.present === false && _("Away"), ...hintText(game, asksForCards(game) ? hint : known)],
    h("span.portrait", {}, h("span.fan", {}, fan), avatar(seat), h("span.count", {}, count)),
    h("span.nameplate", { dir: "auto", translate: "no" }, name),
    h("span.marks", {}, marks.map(tag), seat && awayTag(seat)),
    books(game, player),
    hint && hints(game, hint),
  );
}

/**
 * The viewer's cards of one rank.
 *
 * @param {Room} room
 * @param {Game} game
 * @param {string} rank
 * @param {string[]} cards
 */
export function rankButton(room, game, rank, cards) {
  const counted = cards.length > 1 && !asksForCards(game) && !isDeckOfFamilies(game);
  return withSpokenLabel(
    h("button.group", { "data-rank": rank, "--count": cards.length }),
    game,
    [rankName(rank, game, HAND_SIDE), cardCount(cards.length)],
    cardStack(cards, game),
    counted && h("span.count", {}, `×${cards.length}`),
    holdersBadge(room, game, rank),
  );
}

/**
 * The players who are known to have what the viewer would ask for with this rank or card, to be pinned to it.
 *
 * @param {Room} room
 * @param {Game} game
 * @param {string} wanted
 */
export function holdersBadge(room, game, wanted) {
  const known = game.hints.map((hint) => usefulPart(hint, game, wanted)).filter(({ holds }) => holds.length);
  // Where an ask is for one card, a bare rank says only that the player has something of that family.
  const sure = known.filter(({ holds }) => !asksForCards(game) || holds.some((held) => held.length > 1));
  const avatars = (sure.length ? sure : known).map(({ name }) => avatar(seatOf(room, name)));
  return known.length > 0 && h("span.holders", { "data-sure": sure.length > 0 }, sure.length ? "✓" : "?", avatars);
}

/**
 * Every player's books in one flow of words, for a screen on which a seat is narrower than a long word.
 *
 * @param {Room} room
 * @param {Game} game
 */
export function laidBooks(room, game) {
  return (hasWords(game) ? game.players : []).flatMap(({ name, books }) =>
    books.map((rank, nth) => h("span", {}, nth === 0 && avatar(seatOf(room, name)), wordTile(rank, game, "small"))),
  );
}

/**
 * @param {Room} room
 * @param {Game} game
 * @param {Player} player
 */
export function ownSeat(room, game, player) {
  const seat = seatOf(room, player.name);
  return [avatar(seat), nameLabel(player.name), ...(seat ? badgesOf(seat).map(tag) : []), books(game, player)];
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
 * @param {Game} game
 * @param {unknown[]} facts
 * @param {Child[]} picture
 */
export function withSpokenLabel(button, game, facts, ...picture) {
  const sentence = h(
    "span.visually-hidden",
    { "data-key": "words" },
    withWords(facts.filter(Boolean).join(", "), game),
  );
  button.append(sentence, h("span.picture", { "aria-hidden": "true" }, ...picture));
  return button;
}

/**
 * @param {Game} game
 * @param {string[]} ranks
 */
function rankNames(game, ranks) {
  return list(ranks.map((rank) => rankName(rank, game, HAND_SIDE)));
}

/**
 * @param {Game} game
 * @param {Player} player
 */
function booksText(game, { books }) {
  return bookCount(books.length) + (books.length ? ` (${rankNames(game, books)})` : "");
}

/**
 * @param {Game} game
 * @param {Player} player
 */
function books(game, player) {
  const attributes = { role: "img", "aria-label": booksText(game, player) };
  const score = h("span.score", {}, bookCount(player.books.length));
  return h("span.books", attributes, rankRow(player.books, game), score);
}

/**
 * @param {Game} game
 * @param {Hint} [hint]
 */
function hintText(game, hint) {
  const [ranks, cards] = [1, 2].map((length) => hint?.lacks.filter((wanted) => wanted.length === length) ?? []);
  return [
    hint?.holds.length && _("has {cards}", { cards: rankNames(game, hint.holds) }),
    ranks.length && _("has no {cards}", { cards: rankNames(game, ranks) }),
    cards.length && _("doesn't have {cards}", { cards: rankNames(game, cards) }),
  ];
}

/**
 * @param {Game} game
 * @param {Hint} hint
 */
function hints(game, { holds, lacks }) {
  return h(
    "span.hints",
    {},
    holds.length > 0 && h("span.hint.holds", {}, "✓", rankRow(holds, game)),
    lacks.length > 0 && h("span.hint.lacks", {}, "✗", rankRow(lacks, game)),
  );
}
