/**
 * A list has only words. So when one is read into the table, each word gets back the picture, sound, form and emoji
 * that it had there.
 *
 * @import {Cell, Deck} from "./draft.js"
 *
 * @typedef {object} Placed A cell, and what tells it from others with the same word.
 * @property {Cell} cell
 * @property {string} word
 * @property {string} row All the words of its row, in any order of columns.
 * @property {string} language
 * @property {number} column
 *
 * @typedef {Pick<Deck, "languages" | "entries">} Table
 */

import { languageOf, nameOf, splitCell } from "../../cards/cells.js";
import { hasMedia, swapped } from "./draft.js";

/** @type {((placed: Placed) => string)[]} The surest first. An empty key matches nothing. */
const KEYS = [
  ({ word, row, language }) => [word, row, language].join("\n"),
  ({ word, row }) => [word, row].join("\n"),
  ({ word, language }) => word && [word, language].join("\n"),
  ({ word }) => word,
];

/**
 * @param {Deck} old
 * @param {Table} read
 * @returns {Omit<Deck, "name">}
 */
export function carriedOver(old, read) {
  const unused = new Set([...placed(old).flat(), ...(old.spare ?? [])]);
  const rows = placed(read);
  /** @type {Map<Placed, Placed>} */
  const origins = new Map();
  for (const keyOf of KEYS) {
    /** @type {Map<string, Placed[]>} */
    const candidates = new Map();
    for (const each of [...unused].reverse()) {
      const key = keyOf(each);
      if (key && !candidates.has(key)) candidates.set(key, []);
      candidates.get(key)?.push(each);
    }
    for (const each of rows.flat()) {
      const origin = origins.has(each) ? undefined : candidates.get(keyOf(each))?.pop();
      if (!origin) continue;
      origins.set(each, origin);
      unused.delete(origin);
    }
  }
  const moves = [...origins].filter(([{ word }]) => word).map(([now, before]) => now.column + before.column === 1);
  const [first, second] = read.languages;
  const sidesSwapped = moves.length
    ? moves.filter(Boolean).length > moves.length / 2
    : first !== second && first === old.languages[1] && second === old.languages[0];
  return {
    languages: read.languages,
    entries: rows.map((row) => row.map((each) => merged(each.cell, origins.get(each)?.cell))),
    sentences: sidesSwapped ? swapped(old.sentences, null) : old.sentences,
    spare: [...unused].filter(({ cell, word }) => word && (hasMedia(cell) || cell.form)),
  };
}

/** @type {(table: Table) => Placed[][]} */
function placed({ entries, languages }) {
  return entries.map((cells) => {
    const words = cells.map((cell) => nameOf(cell).trim().normalize().toLowerCase());
    const row = words.filter(Boolean).sort().join("\t");
    return cells.map((cell, column) => {
      const language = languageOf(cells, languages, column) ?? "";
      return { cell, word: words[column], row, language, column };
    });
  });
}

/** @type {(read: Cell, old?: Cell) => Cell} */
function merged(read, old) {
  if (!old) return read;
  const { emoji } = splitCell(old.text);
  return { ...old, text: emoji && !splitCell(read.text).emoji ? `${emoji} ${read.text}` : read.text };
}
