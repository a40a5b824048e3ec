/**
 * Finds the words that files are named after.
 *
 * @import {Cell, Position} from "../draft.js"
 */

import { hasTwoSides, splitCell } from "../../../cards/cells.js";

const COPY = /(\s*\(\d+\)|\s+(- )?(copy|copia|copie|kopie)( \d+)?)+$/i;
const FIRST_NUMBER = /^\d+[\s_.)-]*(?=.*\p{L})/u;
const LAST_NUMBER = /(\p{L}\p{M}*)[\s_.-]*\d+$/u;
const ARTICLE =
  /^((a|an|the|to|el|la|los|las|un|una|le|les|une|des|du|der|die|das|ein|eine|il|lo|gli|uno|o|um|uma|de|het|een) |l['’])/;
/** What cameras, screenshots and clipboards call a picture. */
const UNNAMED =
  /^(img|dsc[nf]?|pxl|p|image|images|photo|picture|download|untitled|unnamed|screen ?shot|whatsapp image)([\s_-]*\d.*)?$|\d{4}|^[\da-f-]{16,}$/i;

/** @type {(text: string) => string} A Mac's file names have their accents as separate characters. */
const exact = (text) => text.normalize().trim().toLowerCase();
/** @type {(text: string) => string} */
const letters = (text) => exact(text).replace(/[^\p{L}\p{M}\p{N}]/gu, "");
/** @type {(text: string) => string} Other scripts' marks aren't accents, and stay. */
const unaccented = (text) =>
  letters(text)
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[ßœæøłđı]/g, (letter) => ({ ß: "ss", œ: "oe", æ: "ae", ø: "o", ł: "l", đ: "d" })[letter] ?? "i");

/** @type {(name: string) => string} */
const stem = (name) => name.normalize().replace(/\.\w{2,5}$/, "");
/** @type {((name: string) => string)[]} A file's name, with ever more of its numbering removed. */
const NAMES = [
  stem,
  (name) => stem(name).replace(COPY, ""),
  (name) => NAMES[1](name).replace(FIRST_NUMBER, ""),
  (name) => NAMES[1](name).replace(LAST_NUMBER, "$1"),
  (name) => NAMES[2](name).replace(LAST_NUMBER, "$1"),
];
/** @type {((word: string) => string[])[]} A cell's word, and then its alternatives without brackets and articles. */
const WORDS = [
  (word) => [word],
  (word) =>
    exact(word.replace(/\(.*?\)/g, ""))
      .split(/\s*[,;/]\s*/)
      .flatMap((each) => [each, each.replace(ARTICLE, "")]),
];

/**
 * Closer matches are made first, so "papá.jpg" and "papa.jpg" each find their own word. A file that fits two different
 * words equally well gets neither. A word that is in several rows gets its file in each.
 *
 * @param {string[]} names
 * @param {string[][]} table
 * @returns {Position[][]} For each name, the cells that it is for.
 */
export function matchNames(names, table) {
  const cells = table.flatMap((words, row) =>
    words.map((text, column) => ({ row, column, word: splitCell(text.trim()).label })),
  );
  /** @type {(typeof cells)[]} */
  const matches = names.map(() => []);
  const taken = new Set();
  for (const formsOf of WORDS)
    for (const fold of [exact, letters, unaccented]) {
      const keys = cells.map(({ word }) => formsOf(word).map(fold));
      for (const nameOf of NAMES)
        for (const [place, name] of names.entries()) {
          const key = !matches[place].length && fold(nameOf(name));
          const found = key ? cells.filter((cell, at) => keys[at].includes(key) && !taken.has(cell)) : [];
          const onePerRow = found.filter(({ row }, at) => row !== found[at - 1]?.row);
          if (new Set(onePerRow.map(({ word }) => exact(word))).size !== 1) continue;
          matches[place] = onePerRow;
          for (const cell of found) taken.add(cell);
        }
    }
  return matches.map((found) => found.map(({ row, column }) => ({ row, column })));
}

/**
 * Hands, books and quizzes show a two-sided entry's first side, so its picture goes there whichever word it is named
 * after. It stays on the second if the first has a file of its own, or if it replaces a picture.
 *
 * @param {Position[][]} matches
 * @param {Cell[][]} table
 * @returns {Position[][]}
 */
export function onFirstSides(matches, table) {
  const filled = new Set(matches.flat().flatMap(({ row, column }) => (column ? [] : [row])));
  const moves = (/** @type {number} */ row) => hasTwoSides(table[row]) && !filled.has(row) && !table[row][1].picture;
  return matches.map((cells) => cells.map(({ row, column }) => ({ row, column: moves(row) ? 0 : column })));
}

/**
 * The word for a new row.
 *
 * @param {string} name
 * @returns {string} Empty if the name says nothing of the picture.
 */
export function wordFor(name) {
  if (UNNAMED.test(NAMES[1](name))) return "";
  const sum = /^[\d\s_x×+÷=-]+$/.test(NAMES[1](name));
  return NAMES[sum ? 1 : 4](name)
    .replace(/[\s_]+/g, " ")
    .trim();
}
