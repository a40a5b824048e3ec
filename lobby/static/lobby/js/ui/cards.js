/**
 * Draws cards, for any page that has css/cards.css and includes templates/art/cards.svg.
 *
 * A card is an SVG as wide as its container. It is hidden from screen readers, so its container must label it.
 *
 * @import {Deck} from "../net/protocol.js"
 */

import { h, svg } from "../lib/dom.js";
import { splitCell } from "../text/cells.js";
import {
  HAND_SIDE,
  PICTURES,
  RANKS,
  asksForCards,
  entryFor,
  hasWords,
  isDeckOfFamilies,
  rankName,
  wordFor,
} from "../text/rank-names.js";
import { backdrop, cardSvg, suitMark, use } from "./card-parts.js";
import { entryCard } from "./entry-card.js";
import { narrowLines, widthInEms } from "./fitted-text.js";
import { familyTile, suitIcon, wordTile } from "./word-tiles.js";

/** @type {Record<string, {sides: number[], middle: number[]}>} The y positions of the suit symbols on each rank. */
const PIPS = {
  2: { sides: [], middle: [36, 104] },
  3: { sides: [], middle: [36, 70, 104] },
  4: { sides: [38, 102], middle: [] },
  5: { sides: [38, 102], middle: [70] },
  6: { sides: [38, 70, 102], middle: [] },
  7: { sides: [38, 70, 102], middle: [54] },
  8: { sides: [38, 70, 102], middle: [54, 86] },
  9: { sides: [36, 59, 81, 104], middle: [70] },
  T: { sides: [36, 59, 81, 104], middle: [47.5, 92.5] },
};
/** Anything wider is too small to read on an upright card in a phone's hand. */
const WIDEST_UPRIGHT_EMS = 2;
const [MOST_LARGE_FAMILIES, WIDEST_LARGE_FAMILY_EMS] = [6, 6];
const UPSIDE_DOWN = "rotate(180 50 70)";

/**
 * @param {string} card Such as "7H"; or a rank alone, where the suit isn't known or doesn't matter.
 * @param {Deck} [deck]
 */
export function cardFace(card, deck = { faces: "cards" }) {
  const [rank, suit] = card;
  const [entry, place] = [entryFor(rank, deck), RANKS.indexOf(rank)];
  const shownSuit = asksForCards(deck) || isDeckOfFamilies(deck) ? suit : undefined;
  if (entry) return entryCard(entry, deck.word_deck?.languages ?? [], { suit: shownSuit, place });
  if (deck.faces === "pictures")
    return cardSvg(`tint-${place}`, backdrop(), ...picture(rank), ...(shownSuit ? [suitMark(shownSuit)] : []));
  if (!suit) return cardSvg("suitless", svg("text", { x: 50, y: 94, class: "numeral" }, rankLabel(rank)));
  const full = svg("g", { class: "full" }, middle(rank, suit), corner(rank, suit), corner(rank, suit, UPSIDE_DOWN));
  const large = svg("text", { x: 50, y: 66 }, rankLabel(rank));
  return cardSvg(`suit-${suit}`, full, svg("g", { class: "large-print" }, large, use(`suit-${suit}`, 27, 78, 46)));
}

/**
 * Whether a hand of this deck is drawn as tiles, since its words would be too small on upright cards.
 *
 * @param {Deck} deck
 */
export function hasWideCards(deck) {
  const isWide = (/** @type {string} */ cell) =>
    widthInEms(cell) > WIDEST_UPRIGHT_EMS || Object.values(splitCell(cell)).every(Boolean);
  return isDeckOfFamilies(deck) || RANKS.some((rank) => isWide(wordFor(rank, deck, HAND_SIDE)?.cell ?? ""));
}

/**
 * Whether a hand is of so few families, with such short names, that a phone can draw them larger.
 *
 * @param {Deck & {hand: string[]}} game
 */
export function hasRoomToGrow(game) {
  const ranks = [...new Set(game.hand.map(([rank]) => rank))];
  const lines = ranks.flatMap((rank) => narrowLines(wordFor(rank, game)?.cell ?? ""));
  return (
    isDeckOfFamilies(game) &&
    ranks.length <= MOST_LARGE_FAMILIES &&
    lines.every((line) => widthInEms(line) <= WIDEST_LARGE_FAMILY_EMS)
  );
}

export function cardBack() {
  return cardSvg("back", use("card-back", 0, 0, 100, 140));
}

/**
 * Cards grouped by rank, in the order given.
 *
 * @param {string[]} cards
 * @returns {[rank: string, cards: string[]][]}
 */
export function byRank(cards) {
  const ranks = new Set(cards.map((card) => card[0]));
  return [...ranks].map((rank) => [rank, cards.filter((card) => card[0] === rank)]);
}

/**
 * The cards of one rank, fanned; or their family's tile.
 *
 * @param {string[]} cards
 * @param {Deck} deck
 */
export function cardStack(cards, deck) {
  if (isDeckOfFamilies(deck)) return familyTile(cards, deck);
  const wide = hasWideCards(deck);
  const layers = cards.map((card, place) =>
    h(
      "span",
      { "data-key": card, "--place": place - (cards.length - 1) / 2 },
      wide ? wordTile(card[0], deck, "narrow") : cardFace(card, deck),
    ),
  );
  // A fan hides the suits of all but its top card.
  const suits = asksForCards(deck) && h("i.suits", {}, ...cards.map((card) => suitIcon(card[1])));
  return h("span.stack", { "--count": cards.length, translate: "no" }, layers, suits);
}

/**
 * A row of small cards, one for each rank or card: a player's books, say.
 *
 * @param {string[]} ranks
 * @param {Deck} deck
 */
export function rankRow(ranks, deck) {
  const words = hasWords(deck);
  const cards = ranks.map((rank) =>
    h("span", { title: rankName(rank, deck, HAND_SIDE) }, words ? wordTile(rank, deck, "small") : cardFace(rank, deck)),
  );
  return h(words ? "span.word-row" : "span.rank-row", { translate: "no" }, cards);
}

/** @param {string} rank */
function rankLabel(rank) {
  return rank === "T" ? "10" : rank;
}

/**
 * @param {string} rank
 * @param {string} suit
 * @param {string} [transform]
 */
function corner(rank, suit, transform) {
  const letter = svg("text", { x: 15, y: 24, class: rank === "T" ? "index narrow" : "index" }, rankLabel(rank));
  return svg("g", { transform }, letter, use(`suit-${suit}`, 9.5, 27.5, 11));
}

/**
 * @param {string} rank
 * @param {string} suit
 */
function middle(rank, suit) {
  if (rank === "A") return [use("ace-ring", 18, 38, 64), use(`suit-${suit}`, 30, 50, 40)];
  if (!(rank in PIPS)) {
    const half = () => [use(`court-${rank}`, 26, 12, 48, 58), use(`suit-${suit}`, 79, 12, 13)];
    const frame = svg("rect", { class: "frame", x: 26, y: 12, width: 48, height: 116, rx: 4 });
    return [frame, ...half(), svg("g", { transform: UPSIDE_DOWN }, half())];
  }
  const { sides, middle } = PIPS[rank];
  const places = [
    ...sides.flatMap((y) => [
      [34, y],
      [66, y],
    ]),
    ...middle.map((y) => [50, y]),
  ];
  const size = sides.length > 3 ? 17.5 : sides.length ? 19 : 25;
  return places.map(([x, y]) => {
    const pip = use(`suit-${suit}`, x - size / 2, y - size / 2, size);
    return y > 70 ? svg("g", { transform: `rotate(180 ${x} ${y})` }, pip) : pip;
  });
}

/** @param {string} rank */
function picture(rank) {
  const symbol = `picture-${PICTURES[RANKS.indexOf(rank)][0]}`;
  return [use("picture-water", 5, 5, 90, 130), use(symbol, 7, 26, 86)];
}
