/**
 * Which of the memory helper's hints to show.
 *
 * @import {Game, Hint} from "../net/protocol.js"
 */

/**
 * The part of a hint that bears on what the viewer might ask for. The rest would only crowd the seat.
 *
 * @param {Hint} hint
 * @param {Game} game
 * @param {string} chosen The rank or card that they have chosen so far, or "".
 * @returns {Hint}
 */
export function usefulPart({ name, holds, lacks }, { hand }, chosen) {
  const useful = (/** @type {string} */ wanted) =>
    wanted.startsWith(chosen) && hand.some(([rank]) => rank === wanted[0]) && !hand.includes(wanted);
  // A player lacks most cards, so single ones are shown only for a chosen family.
  return {
    name,
    holds: holds.filter(useful),
    lacks: lacks.filter((wanted) => useful(wanted) && (chosen || !wanted[1])),
  };
}
