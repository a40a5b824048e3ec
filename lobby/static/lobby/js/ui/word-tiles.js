/**
 * A word deck's cards where the words must be read at a small size: in a hand, among the books, in a hint.
 *
 * An upright card shrinks its word to fit. A tile keeps the size of the text around it, and grows to fit the word.
 *
 * @import {Deck} from "../net/protocol.js"
 */

import { h, svg } from "../lib/dom.js";
import { splitCell } from "../text/cells.js";
import { HAND_SIDE, RANKS, SUITS, isDeckOfFamilies, wordFor } from "../text/rank-names.js";
import { isShort, narrowLines } from "./fitted-text.js";

/**
 * A word, in its own language and direction.
 *
 * @param {{cell: string, language: string}} word
 * @param {{narrow?: boolean}} [options] `narrow`: broken into lines, so that many fit side by side.
 */
export function wordLabel({ cell, language }, { narrow = false } = {}) {
  const { emoji, label } = splitCell(cell);
  return h(
    "span.word",
    { lang: language || null, dir: "auto", translate: "no" },
    emoji && h("span.emoji", {}, emoji),
    emoji && label && " ",
    label &&
      h("span.label", { "data-short": !emoji && isShort(label) }, narrow ? narrowLines(label).join("\n") : label),
  );
}

/**
 * The hand's side of a card, or of a rank. A card's suit is shown too, unless it is a family's member.
 *
 * @param {string} wanted
 * @param {Deck} deck
 * @param {"narrow" | "wide" | "small"} [size] In a hand; as wide as its container; or in a row of books or hints.
 */
export function wordTile(wanted, deck, size = "wide") {
  const [rank, suit] = wanted;
  const word = wordFor(wanted, deck, HAND_SIDE);
  const mark = suit && !isDeckOfFamilies(deck) && suitIcon(suit);
  return h(`span.tile.${size}.${tint(rank)}`, {}, word && wordLabel(word, { narrow: size === "narrow" }), mark);
}

/**
 * The cards of one family in a hand: its category, and all four members, marked as held or not.
 *
 * @param {string[]} cards
 * @param {Deck} deck
 */
export function familyTile(cards, deck) {
  const [[rank]] = cards;
  const label = (/** @type {string} */ wanted) => {
    const word = wordFor(wanted, deck, HAND_SIDE);
    return word && wordLabel(word, { narrow: wanted === rank });
  };
  const members = SUITS.map((suit) => rank + suit).map((card) =>
    h("span.relative", { "data-card": card, "data-held": cards.includes(card) }, label(card)),
  );
  return h(`span.tile.family.${tint(rank)}`, {}, h("span.category", {}, label(rank)), h("span.relatives", {}, members));
}

/** @param {string} suit */
export function suitIcon(suit) {
  return svg("svg", { class: `suit suit-${suit}`, "aria-hidden": "true" }, svg("use", { href: `#suit-${suit}` }));
}

/** @param {string} rank */
function tint(rank) {
  return `tint-${RANKS.indexOf(rank)}`;
}
