/**
 * Keeps a browser's page translation away from names and deck words, which must look the same wherever they appear.
 *
 * @import {Room} from "../net/protocol.js"
 */

import { h } from "../lib/dom.js";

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
export function withNames(sentence, { seats, watchers, absent, game }) {
  const names = [...seats, ...watchers, ...absent, ...(game?.players ?? [])].map(({ name }) => name);
  const terms = [...names, ...(game?.faces === "words" ? game.words : [])].sort((a, b) => b.length - a.length);
  const anyTerm = terms.map((term) => term.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|");
  // Splitting gives three parts for each match: the text before it, the character that sets it apart, and the term.
  const parts = sentence.split(new RegExp(`(^|\\P{L})(${anyTerm})(?!\\p{L})`, "u"));
  return parts.map((part, place) => (place % 3 === 2 ? h("span", { translate: "no" }, part) : part));
}
