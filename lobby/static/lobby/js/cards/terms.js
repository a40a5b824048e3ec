/**
 * Finds a deck's words in a sentence, since they may be in another language than the rest of it.
 *
 * @import {Deck} from "../net/protocol.js"
 */

import { splitCell } from "./cells.js";
import { quoted, wordsOf } from "./rank-names.js";

/**
 * A word is known by its quotation marks, as "no" or "a" could also be a word of the sentence itself.
 *
 * @param {string} sentence
 * @param {Deck} deck
 * @returns {{text: string, word?: {cell: string, language: string}}[]} The sentence in parts, none of them empty.
 */
export function splitAtWords(sentence, deck) {
  const words = new Map(wordsOf(deck).map((word) => [quoted(word.cell), word]));
  const parts = words.size ? sentence.split(new RegExp(`(${anyOf([...words.keys()])})`, "u")) : [sentence];
  return parts.filter(Boolean).map((text) => ({ text, word: words.get(text) }));
}

/**
 * A sentence as it is spoken: each of the deck's words in its own language, and without an emoji that it names.
 *
 * @param {string} sentence
 * @param {Deck} deck
 */
export function spokenParts(sentence, deck) {
  /** @type {{text: string, language: string}[]} */
  const parts = [];
  for (const { text, word } of splitAtWords(sentence, deck)) {
    const label = splitCell(word?.cell ?? "").label;
    const part = { text: /\p{L}/u.test(label) ? label : (word?.cell ?? text), language: word?.language ?? "" };
    const last = parts.at(-1);
    if (last?.language === part.language) last.text += part.text;
    // Some voices would read out the full stop that is left after a word.
    else parts.push(word ? part : { ...part, text: text.replace(/^[\s.,!?]+/, "") });
  }
  return parts.filter(({ text }) => text);
}

/**
 * A regular expression's source that matches any of these, the longest first.
 *
 * @param {string[]} terms
 */
export function anyOf(terms) {
  const longestFirst = [...terms].sort((a, b) => b.length - a.length);
  return longestFirst.map((term) => term.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|");
}
