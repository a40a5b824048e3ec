/**
 * Divides a sentence among the voices and recordings that say it.
 *
 * @import {Deck} from "../net/protocol.js"
 * @import {Term} from "../cards/terms.js"
 *
 * @typedef {object} SpokenPart
 * @property {string} text
 * @property {string} language Empty for the page's.
 * @property {string} [sound] A recording, which is played in place of the text if it can be.
 * @property {string} [otherwise] What is said in the page's language, if no voice speaks this one.
 */

import { nameOf } from "../cards/cells.js";
import { BOUNDARY, anyName, anyOf, splitAtTerms } from "../cards/terms.js";

/**
 * @param {string} sentence
 * @param {Deck} [deck] Its terms are said in their own language, and the rest in the page's.
 * @param {Map<string, string>} [aliases] What is said in place of each of these names.
 * @returns {SpokenPart[]}
 */
export function spokenParts(sentence, deck = { faces: "cards" }, aliases = new Map()) {
  /** @type {SpokenPart[]} */
  const parts = [];
  for (const { text: written, term } of splitAtTerms(sentence, deck)) {
    const text = withAliases(written, aliases);
    for (const part of term ? partsOf(term) : [{ text, language: "" }]) {
      const last = parts.at(-1);
      if (last?.language === part.language && !last.sound && !part.sound) last.text += part.text;
      else parts.push(term ? part : { ...part, text: withoutLeftovers(text) });
    }
  }
  return parts.filter(({ text, sound }) => text || sound);
}

/**
 * @param {Term} term
 * @returns {SpokenPart[]}
 */
function partsOf({ word, line = "", language, otherwise }) {
  const named = word && { text: nameOf(word), language, sound: word.sound };
  if (named && !line) return [named];
  if (!named?.sound) return [{ text: line, language, otherwise }];
  // The recording is of the word alone, so the "un" of "un chien" is left to the voice.
  const around = line.match(new RegExp(`^(.*(?:^|${BOUNDARY}))${anyOf([named.text])}((?:$|${BOUNDARY}).*)`, "iu"));
  const voiced = (/** @type {string} */ text) => ({ text: withoutLeftovers(text), language });
  // Where the question inflects the word, the recording would make it ungrammatical, and so comes after it.
  return around ? [voiced(around[1]), named, voiced(around[2])] : [voiced(line), { ...named, text: "" }];
}

/**
 * @param {string} text
 * @param {Map<string, string>} aliases
 */
function withAliases(text, aliases) {
  if (!aliases.size) return text;
  return text.replace(anyName([...aliases.keys()]), (_whole, before, name) => before + aliases.get(name));
}

/** @param {string} text Some voices would read out the punctuation that is left beside a word. */
function withoutLeftovers(text) {
  return /[\p{L}\p{N}]/u.test(text) ? text.replace(/^[\s.,!?\p{Cf}]+/u, "") : "";
}
