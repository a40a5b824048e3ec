/** Fits a custom word onto a card. A word is shrunk and never split, since players may be learning to spell it. */

import { svg } from "../lib/dom.js";

const MOST_LINES = 3;
/** Anything wider is too small to read on an upright card in a phone's hand. */
const WIDEST_UPRIGHT_EMS = 2.6;
/** Text up to where a line may break: after a space or a hyphen, or anywhere in a script that has no spaces. */
const UNBREAKABLE = /.*?(?:[ -]|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}](?=\p{L}))|.+/gu;

/** @type {CanvasRenderingContext2D | undefined} */
let canvas;

/**
 * SVG text for a word or emoji, broken into the lines that let it be largest on a card of 100 by 140.
 *
 * @param {string} word
 */
export function fittedWord(word) {
  const sizeOf = (/** @type {string[]} */ lines) => Math.min(58, 84 / lines.length, 84 / widest(lines));
  const ways = Array.from({ length: MOST_LINES }, (_unused, extra) => breakIntoLines(word, extra + 1));
  const lines = ways.reduce((best, way) => (sizeOf(way) > sizeOf(best) ? way : best));
  const size = sizeOf(lines);
  const top = 70 + size * (0.9 - lines.length * 0.55);
  const rows = lines.map((line, row) => svg("text", { x: 50, y: top + row * size * 1.1, "font-size": size }, line));
  return svg("g", { class: "word" }, rows);
}

/** @param {string[]} words */
export function needWideCards(words) {
  return widest(words) > WIDEST_UPRIGHT_EMS;
}

/**
 * Breaks text so that its widest line is as narrow as possible.
 *
 * @param {string} text
 * @param {number} most The most lines allowed.
 * @returns {string[]}
 */
export function breakIntoLines(text, most) {
  const pieces = most > 1 ? (text.match(UNBREAKABLE) ?? []) : [];
  const ways = pieces.slice(1).map((_piece, at) => [
    pieces
      .slice(0, at + 1)
      .join("")
      .trim(),
    ...breakIntoLines(pieces.slice(at + 1).join(""), most - 1),
  ]);
  return ways.reduce((best, way) => (widest(way) < widest(best) ? way : best), [text]);
}

/**
 * @param {string[]} lines
 * @returns {number} In ems.
 */
function widest(lines) {
  if (!canvas) {
    canvas = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
    canvas.font = `800 100px ${getComputedStyle(document.body).fontFamily}`;
  }
  const context = canvas;
  return Math.max(...lines.map((line) => context.measureText(line).width)) / 100;
}
