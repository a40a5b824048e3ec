/** Breaks a card's text into lines: to fill a box of an SVG, or to make a tile narrow. */

import { svg } from "../lib/dom.js";
import { graphemes, unbreakablePieces } from "../text/cells.js";

const LINE_HEIGHT = 1.12;
const SHRINK = 0.96;
/** Players may be learning to spell a word, so it is shrunk and not split, unless it is wider than this. */
const WIDEST_WHOLE_WORD_EMS = 11;
/** Text this short stays on one line, as a sum such as 7 × 8 should. */
const SHORT_EMS = 3.6;
/** A tile has two lines, or three if two would be wider than this. */
const WIDEST_TWO_LINES_EMS = 8;

/** @type {CanvasRenderingContext2D | undefined} */
let canvas;

/**
 * Lines of SVG text, centred in a box.
 *
 * @param {string} text
 * @param {{x: number, y: number, width: number, height: number, largest: number}} box `x` and `y` are its centre, and
 *   `largest` is a font size.
 * @param {{breakAnywhere?: boolean}} [options]
 */
export function fittedText(text, { x, y, width, height, largest }, { breakAnywhere = false } = {}) {
  const pieces = breakAnywhere ? graphemes(text) : words(text);
  let size = Math.min(largest, ...pieces.map((piece) => width / widthInEms(piece.trim())));
  while (wrap(pieces, width / size).length * size * LINE_HEIGHT > height) size *= SHRINK;
  const lines = wrap(pieces, width / size);
  const firstBaseline = y + size * (0.35 - ((lines.length - 1) * LINE_HEIGHT) / 2);
  return lines.map((line, row) =>
    svg("text", { x, y: firstBaseline + row * size * LINE_HEIGHT, "font-size": size }, line),
  );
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
  if (!canvas) {
    canvas = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
    canvas.font = `800 100px ${getComputedStyle(document.body).fontFamily}`;
  }
  return canvas.measureText(text).width / 100;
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
