/** The sets of cards that show a deck's entries: on screen, and on paper. */

import { h } from "../lib/dom.js";
import { isFamily } from "../text/cells.js";
import { SUITS } from "../text/rank-names.js";
import { bothSidesCard, entryCard } from "./entry-card.js";

/**
 * Each different card of an entry: a word's one, a card for each side, or a family's four.
 *
 * @param {string[]} entry
 * @param {string[]} languages
 * @param {number} place The entry's, in its deck.
 */
export function entryCards(entry, languages, place) {
  if (isFamily(entry)) return SUITS.map((suit) => entryCard(entry, languages, { suit, place }));
  return entry.slice(0, 2).map((_cell, side) => entryCard(entry, languages, { side, place }));
}

/**
 * A list's items, one for each entry, with its cards and with its words for screen readers.
 *
 * @param {string[][]} entries
 * @param {string[]} languages
 */
export function labelledCards(entries, languages) {
  return entries.map((entry, place) => {
    const words = entry.map((cell, column) => {
      const lang = languages[isFamily(entry) ? 0 : column] || null;
      return h("span.visually-hidden", { lang }, column ? `, ${cell}` : cell);
    });
    return h("li", { translate: "no" }, words, entryCards(entry, languages, place));
  });
}

/**
 * The four cards that an entry needs to be played with.
 *
 * @param {string[]} entry
 * @param {string[]} languages
 * @param {number} place
 * @param {boolean} split A two-sided entry gets two cards of each side, in place of four that each have both.
 */
export function playableCards(entry, languages, place, split) {
  return SUITS.map((suit, copy) => {
    if (isFamily(entry)) return entryCard(entry, languages, { suit, place });
    if (entry.length === 2 && !split) return bothSidesCard(entry, languages, place);
    return entryCard(entry, languages, { side: entry.length === 2 ? Math.floor(copy / 2) : 0, place });
  });
}
