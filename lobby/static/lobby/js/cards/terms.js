/**
 * The terms of a deck: its words, and its own question and replies. A sentence of the page's is a string that has the
 * terms' names in it. They are found there again to be shown and spoken, each in its language and with its picture.
 *
 * @import {Deck} from "../net/protocol.js"
 * @import {Word} from "./rank-names.js"
 *
 * @typedef {object} Term
 * @property {string} name What stands for it in a sentence.
 * @property {string} language
 * @property {Word} [word] The one that it is, or that it asks for.
 * @property {string} [line] The whole of a question or a reply.
 * @property {"ltr" | "rtl"} [direction] The line's.
 * @property {string} [otherwise] What is said in the page's language, if no voice speaks this one.
 */

import { _, directionOf } from "../shared/i18n.js";
import { UNSPACED, nameOf } from "./cells.js";
import { uniqueName, wordFor, wordsOf } from "./rank-names.js";

const FIRST_OF_SEVERAL_CLAUSES = /^[¡¿\s]*(.+?)\s*[,.!;:—–،、，。！].*\p{L}/u;

/** @type {WeakMap<object, ReturnType<typeof listTerms>>} */
const termsByDeck = new WeakMap();

/** @param {Deck} deck */
function termsOf(deck) {
  const key = deck.word_deck ?? deck;
  const terms = termsByDeck.get(key) ?? listTerms(deck);
  termsByDeck.set(key, terms);
  return terms;
}

/** @param {Deck} deck */
function listTerms(deck) {
  const words = wordsOf(deck);
  /** @type {Map<string, Term>} */
  const byName = new Map(words.map((word) => [word.name, { name: word.name, language: word.language, word }]));
  // The side that is asked for is the last.
  const [sentence, language = ""] = [deck.word_deck?.sentences?.at(-1), deck.word_deck?.languages.at(-1)];
  if (!sentence) return { byName };
  const direction = directionOf(sentence.question);
  /** @type {(line?: string, more?: Partial<Term>) => Term | undefined} */
  const add = (line, more) => {
    const term = line ? { name: uniqueName(line, byName), language, line, direction, ...more } : undefined;
    if (term) byName.set(term.name, term);
    return term;
  };
  const ask = (/** @type {Word} */ word) => sentence.question.split("{}").join(word.form || nameOf(word));
  return {
    byName,
    questions: new Map(words.map((word) => [word, add(ask(word), { word })])),
    yes: add(sentence.yes),
    goFish: add(sentence.no, { otherwise: _("Go Fish!") }),
    no: add(sentence.no?.match(FIRST_OF_SEVERAL_CLAUSES)?.[1]),
  };
}

/**
 * The deck's own question for a rank or a card, if it has one.
 *
 * @param {string} wanted
 * @param {Deck} deck
 */
export function questionFor(wanted, deck) {
  const word = wordFor(wanted, deck);
  return word && termsOf(deck).questions?.get(word);
}

/**
 * The deck's own reply, if it has one. With no pond to draw from, "Non, pioche !" is cut to its first clause, and a
 * reply of one clause, which may say nothing but to draw, isn't used.
 *
 * @param {Deck} deck
 * @param {{caught: number, pond: boolean}} outcome
 */
export function replyFor(deck, { caught, pond }) {
  return termsOf(deck)[caught ? "yes" : pond ? "goFish" : "no"];
}

/**
 * A term is known by its quotation marks, as "no" or "a" could also be a word of the sentence itself.
 *
 * @param {string} sentence
 * @param {Deck} deck
 * @returns {{text: string, term?: Term}[]} The sentence in parts, none of them empty.
 */
export function splitAtTerms(sentence, deck) {
  const { byName } = termsOf(deck);
  const parts = byName.size ? sentence.split(new RegExp(`(${anyOf([...byName.keys()])})`, "u")) : [sentence];
  return parts.filter(Boolean).map((text) => ({ text, term: byName.get(text) }));
}

/**
 * A regular expression's source that matches any of these, the longest first.
 *
 * @param {string[]} texts
 */
export function anyOf(texts) {
  const longestFirst = [...texts].sort((a, b) => b.length - a.length);
  return longestFirst.map((text) => text.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|");
}

/** A regular expression's source for what may stand next to a whole word. */
export const BOUNDARY = String.raw`[^\p{L}\p{M}\p{N}]|${UNSPACED}`;

/** @param {string[]} names Matches any of them as a whole word. Its groups are the character before, and the name. */
export function anyName(names) {
  // German adds an "s" to the name of an owner.
  return new RegExp(`(^|${BOUNDARY})(${anyOf(names)})(?=s?(?:$|${BOUNDARY}))`, "gu");
}
