/** Breaks a card's text into lines: to fill a box of an SVG, or to make a tile narrow. */

import { signal } from "#preact";
import { graphemes, unbreakablePieces } from "./cells.js";

export const LINE_HEIGHT = 1.12;
const SHRINK = 0.96;
/** Players may be learning to spell a word, so it is shrunk and not split, unless it is wider than this. */
const WIDEST_WHOLE_WORD_EMS = 11;
/** Text this short stays on one line, as a sum such as 7 × 8 should. */
const SHORT_EMS = 3.6;
/** A tile has two lines, or three if two would be wider than this. */
const WIDEST_TWO_LINES_EMS = 8;

/** Until the cards' font has come, another is measured. Whatever has measured text is drawn again when this changes. */
const canvas = signal(newCanvas());
document.fonts.addEventListener("loadingdone", () => (canvas.value = newCanvas()));

function newCanvas() {
  const context = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  context.font = `800 100px ${getComputedStyle(document.body).fontFamily}`;
  return context;
}

/**
 * The largest font size at which text fits a box, and its lines at that size.
 *
 * @param {string | string[]} text Or the pieces between which a line may break.
 * @param {number} width
 * @param {number} height
 * @param {number} largest
 */
export function fitted(text, width, height, largest) {
  const pieces = typeof text === "string" ? words(text) : text;
  let size = Math.min(largest, ...pieces.map((piece) => width / widthInEms(piece.trim())));
  while (wrap(pieces, width / size).length * size * LINE_HEIGHT > height) size *= SHRINK;
  return { size, lines: wrap(pieces, width / size) };
}

/**
 * Text in the narrowest few lines. CSS can wrap text, but can't then shrink its box to the lines.
 *
 * @param {string} text
 */
export function narrowLines(text) {
  const pieces = words(text);
  let ems = Math.max(...pieces.map((piece) => widthInEms(piece.trim())));
  while (wrap(pieces, ems).length > (ems > WIDEST_TWO_LINES_EMS ? 3 : 2)) ems /= SHRINK;
  return wrap(pieces, ems);
}

/**
 * How wide text is in a card's type, as a multiple of its font size.
 *
 * @param {string} text
 */
export function widthInEms(text) {
  return canvas.value.measureText(text).width / 100;
}

/** @param {string} text */
export function isShort(text) {
  return widthInEms(text) <= SHORT_EMS;
}

/** @param {string} text */
function words(text) {
  return isShort(text) ? [text] : unbreakablePieces(text).flatMap(splitIfTooWide);
}

/** @param {string} word */
function splitIfTooWide(word) {
  const count = Math.ceil(widthInEms(word) / WIDEST_WHOLE_WORD_EMS);
  const letters = graphemes(word);
  const length = Math.ceil(letters.length / count);
  return Array.from({ length: count }, (_unused, part) => letters.slice(part * length, (part + 1) * length).join(""));
}

/**
 * @param {string[]} pieces
 * @param {number} ems The width of a line.
 */
function wrap(pieces, ems) {
  /** @type {string[]} */
  const lines = [];
  for (const piece of pieces) {
    const fits = lines.length > 0 && widthInEms(`${lines.at(-1)}${piece}`.trim()) <= ems;
    lines.push(fits ? lines.pop() + piece : piece);
  }
  return lines.map((line) => line.trim());
}
