/**
 * What a quiz offers for a card's other side.
 *
 * @import {Game} from "../net/protocol.js"
 */

import { sha256Hex } from "../shared/digest.js";
import { nameOf, splitCell } from "../cards/cells.js";
import { RANKS, wordFor } from "../cards/rank-names.js";

const CHOICES = 4;

/**
 * Whether the answer is typed. A picture or an emoji with no word beside it is always picked.
 *
 * @param {Game} game
 * @param {string} rank
 */
export function isTyped(game, rank) {
  const { text = "", hide_word: hidden } = wordFor(rank, game) ?? {};
  return game.quiz === "type" && !hidden && Boolean(splitCell(text).label);
}

/**
 * What a choice shows. A picture of a dog beside "chien" would answer for "dog", so a word that is shown is shown alone.
 *
 * @param {Game} game
 * @param {string} rank
 */
export function choiceFor(game, rank) {
  const word = wordFor(rank, game);
  return word && !word.hide_word ? { ...word, text: nameOf(word), picture: "" } : word;
}

/**
 * The ranks whose other sides are offered, this one among them and no other that is right. They are shuffled by the game and the turn, so that
 * reloading the page or opening the question again doesn't show which choice is always there.
 *
 * @param {Game} game
 * @param {string} rank
 */
export function choicesFor({ seal, turn, rules, also_right: alsoRight }, rank) {
  const shuffled = (/** @type {string[]} */ ranks, /** @type {string} */ purpose) => {
    const key = (/** @type {string} */ each) => sha256Hex(`${seal} ${turn} ${rank} ${purpose} ${each}`);
    return ranks.sort((a, b) => key(a).localeCompare(key(b)));
  };
  const right = [rank, ...(alsoRight[rank] ?? [])];
  const others = RANKS.slice(0, rules.ranks).filter((other) => !right.includes(other));
  return shuffled([rank, ...shuffled(others, "others").slice(0, CHOICES - 1)], "order");
}
