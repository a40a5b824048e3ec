/**
 * Keeps a browser's page translation away from names and deck words, which must look the same wherever they appear.
 *
 * @import {Deck, Room} from "../net/protocol.js"
 */

import { h } from "../lib/dom.js";
import { deckOf } from "../state/room-model.js";
import { anyOf, splitAtWords } from "../text/terms.js";

/** @param {string} name */
export function nameLabel(name) {
  return h("bdi.name", { translate: "no" }, name);
}

/**
 * A sentence in which the room's names and deck words are marked.
 *
 * @param {string} sentence
 * @param {Room} room
 */
export function withNames(sentence, room) {
  const { seats, watchers, absent, game } = room;
  const names = [...seats, ...watchers, ...absent, ...(game?.players ?? [])].map(({ name }) => name);
  // Splitting gives three parts for each match: the text before it, the character that sets it apart, and the name.
  const anyName = new RegExp(`(^|\\P{L})(${anyOf(names)})(?!\\p{L})`, "u");
  const markNames = (/** @type {string} */ text) =>
    text.split(anyName).map((part, place) => (place % 3 === 2 ? h("span", { translate: "no" }, part) : part));
  return withWords(sentence, deckOf(room)).flatMap((part) => (typeof part === "string" ? markNames(part) : part));
}

/**
 * A sentence in which the deck's words are marked, with their language for a screen reader.
 *
 * @param {string} sentence
 * @param {Deck} deck
 */
export function withWords(sentence, deck) {
  return splitAtWords(sentence, deck).map(({ text, word }) =>
    word ? h("span.term", { translate: "no", lang: word.language || null }, text) : text,
  );
}
