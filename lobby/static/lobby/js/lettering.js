/** Fits a room's own words onto a card, whose face is 100 by 140. */

import { svg } from "./dom.js";

const LONGEST_LINE_EMS = 5.5;

/**
 * A word or emoji, broken into lines and sized to fill the card.
 *
 * @param {string} word
 */
export function lettering(word) {
  const lines = word
    .split(" ")
    .flatMap(broken)
    .reduce((/** @type {string[]} */ done, next) => {
      const joined = `${done.at(-1)} ${next}`;
      return done.length && widthInEms(joined) < LONGEST_LINE_EMS * 0.75
        ? [...done.slice(0, -1), joined]
        : [...done, next];
    }, []);
  const size = Math.min(58, 110 / lines.length, ...lines.map((line) => 80 / widthInEms(line)));
  const top = 70 + size * (0.9 - lines.length * 0.55);
  const rows = lines.map((line, row) => svg("text", { x: 50, y: top + row * size * 1.1, "font-size": size }, line));
  return svg("g", { class: "word" }, rows);
}

/**
 * A word too long to read at the card's width, in even pieces.
 *
 * @param {string} word
 */
function broken(word) {
  const letters = word.match(/\p{L}\p{M}*/gu) ?? [];
  const pieces = letters.join("") === word ? Math.ceil(widthInEms(word) / LONGEST_LINE_EMS) : 1;
  if (pieces === 1) return [word];
  const length = Math.ceil(letters.length / pieces);
  const hyphen = /\p{Cased}/u.test(word) ? "-" : "";
  const piece = (/** @type {number} */ nth) => letters.slice(nth * length, (nth + 1) * length).join("");
  return Array.from({ length: pieces }, (_unused, nth) => piece(nth) + (nth < pieces - 1 ? hyphen : ""));
}

/** @param {string} line */
function widthInEms(line) {
  const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  ruler.font = `800 100px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(line).width / 100;
}
