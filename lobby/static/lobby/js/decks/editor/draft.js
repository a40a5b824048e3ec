/**
 * A deck that is being edited, and the changes that can be made to it. Each change returns a new draft.
 *
 * @import {Cell as SavedCell, Sentence} from "../../net/protocol.js"
 * @import {Contents} from "../deck-api.js"
 * @import {Placed} from "./carry-over.js"
 * @import {Saving} from "./saving.js"
 * @import {Source} from "./source.js"
 *
 * @typedef {"picture" | "sound"} Medium
 * @typedef {SavedCell & {awaits?: Partial<Record<Medium, string>>, aroundWord?: string[]}} Cell `awaits` has the keys of
 *   its unfinished uploads, so that each finds its cell wherever that has moved to. `aroundWord` is what its form has
 *   before and after the word, which can't be found again once the word is half typed.
 * @typedef {{row: number, column: number}} Position In the table.
 *
 * @typedef {object} Progress
 * @property {string} text What is in the box for pasting.
 * @property {Source | null} source
 * @property {boolean} edited The table holds something that reading the source again wouldn't give.
 * @property {number[] | null} chosen For a list that is too long for a deck, the places in `entries` of the rows that
 *   make the deck, in order. The table has only these, and a `row` is a place in the table.
 * @property {boolean} choosing The whole list is shown in place of the table.
 *
 * @typedef {object} Deck
 * @property {string} name
 * @property {string[]} languages
 * @property {Cell[][]} entries
 * @property {(Sentence | null)[]} sentences
 * @property {Placed[]} [spare] Cells that reading a list took out of the table, in case another reading has their words.
 *
 * @typedef {Deck & Progress & Saving} Draft
 */

import { hasTwoSides, nameOf, typedEntries } from "../../cards/cells.js";

export const FEWEST_ENTRIES = 6;
export const MOST_ENTRIES = 200;
/** @type {Cell} */
export const BLANK = { text: "" };

/**
 * @param {Partial<Contents> & {version?: number}} [deck]
 * @returns {Draft}
 */
export function draftOf({ name = "", languages = [], entries = [], details = [], sentences = [], version = 0 } = {}) {
  const rows = typedEntries({ entries, details });
  const progress = { text: "", source: null, edited: rows.length > 0, chosen: null, choosing: false };
  return { name, languages, entries: rows, sentences, version, ...progress };
}

/** @type {(words: string[]) => Cell[]} */
export const cellsOf = (words) => words.map((text) => ({ text }));

/** @type {(cells: Cell[]) => string[]} */
export const wordsOf = (cells) => cells.map(({ text }) => text);

/**
 * What is checked and saved. Only blank rows at the end are left off, so a problem's row number is the table's.
 *
 * @param {Draft} draft
 * @returns {Contents}
 */
export function contentsOf(draft) {
  const [{ name, languages, sentences }, rows] = [draft, withoutLastBlanks(tableOf(draft))];
  const details = rows.map((cells) => ({
    cells: cells.map((cell) => ({ ...cell, awaits: undefined, aroundWord: undefined })),
  }));
  return { name, languages, entries: rows.map(wordsOf), details, sentences };
}

/** @param {Draft} draft */
export function tableOf({ entries, chosen }) {
  return chosen?.map((place) => entries[place]) ?? entries;
}

/** @param {Draft} draft Only a two-sided deck has a second language, and a second sentence. */
export function sidesOf({ entries }) {
  return hasTwoSides(entries[0]) ? [0, 1] : [0];
}

/** @param {Cell[][]} entries */
export function withoutLastBlanks(entries) {
  return entries.slice(0, entries.findLastIndex(isFilled) + 1);
}

/** @param {Cell[]} cells */
export function isFilled(cells) {
  return cells.some((cell) => cell.text.trim() || hasMedia(cell));
}

/** @type {(cell: Cell, medium: Medium) => boolean} Counts one that is being uploaded. */
export const has = (cell, medium) => Boolean(cell[medium] || cell.awaits?.[medium]);

/** @type {(cell: Cell) => boolean} */
export const hasMedia = (cell) => has(cell, "picture") || has(cell, "sound");

/** @type {(cell: Cell) => boolean} */
export const needsName = (cell) => has(cell, "picture") && !cell.text.trim();

/**
 * @param {Draft} draft
 * @param {Cell[][]} entries
 * @returns {Draft}
 */
function withEntries(draft, entries) {
  return { ...draft, entries, edited: true };
}

/**
 * When "chein" is corrected, so is its form, "un chein".
 *
 * @param {Draft} draft
 * @param {number} row
 * @param {number} column
 * @param {string} text
 */
export function withCell(draft, row, column, text) {
  const cell = cellAt(draft, { row, column });
  const aroundWord = cell.aroundWord ?? splitForm(cell);
  const respelled = aroundWord.length > 0 && { form: aroundWord.join(nameOf({ text }).trim()) };
  return {
    ...withDetails(draft, { row, column }, { text, ...(cell.form && { aroundWord }), ...respelled }),
    edited: true,
  };
}

/** @type {(cell: Cell) => string[]} Empty if the form doesn't have the word. */
function splitForm({ text, form = "" }) {
  const word = nameOf({ text }).trim();
  const start = word ? form.lastIndexOf(word) : -1;
  return start < 0 ? [] : [form.slice(0, start), form.slice(start + word.length)];
}

/** @type {(draft: Draft, position: Position, form: string) => Draft} */
export const withForm = (draft, position, form) => withDetails(draft, position, { form, aroundWord: undefined });

/**
 * For what a cell has besides its word. That outlasts reading the list again, so the draft doesn't count as edited.
 *
 * @param {Draft} draft
 * @param {Position} position
 * @param {Partial<Cell>} details
 * @returns {Draft}
 */
export function withDetails(draft, { row, column }, details) {
  const entries = [...draft.entries];
  const place = draft.chosen?.[row] ?? row;
  entries[place] = entries[place].map((cell, at) => (at === column ? { ...cell, ...details } : cell));
  return { ...draft, entries };
}

/** @type {(draft: Draft, position: Position) => Cell} */
export const cellAt = (draft, { row, column }) => tableOf(draft)[row][column];

/**
 * Changes cells wherever they are. Whatever is unchanged stays the same object, so its cards aren't drawn again.
 *
 * @param {Draft} draft
 * @param {(cell: Cell) => Cell} change
 * @returns {Draft}
 */
export function withEachCell(draft, change) {
  const entries = draft.entries.map((cells) => {
    const changed = cells.map(change);
    return changed.some((cell, column) => cell !== cells[column]) ? changed : cells;
  });
  return { ...draft, entries, spare: draft.spare?.map((placed) => ({ ...placed, cell: change(placed.cell) })) };
}

/**
 * @param {Draft} draft
 * @param {number} side
 * @param {Sentence | null} sentence
 * @returns {Draft}
 */
export function withSentence(draft, side, sentence) {
  return { ...draft, sentences: [0, 1].map((each) => (each === side ? sentence : (draft.sentences[each] ?? null))) };
}

/**
 * A row of a long list stays in the list, and can be chosen again.
 *
 * @param {Draft} draft
 * @param {number} row
 */
export function withoutRow(draft, row) {
  if (draft.chosen) return withChosen(draft, [draft.chosen[row]], false);
  const rest = draft.entries.filter((_entry, place) => place !== row);
  return withEntries(draft, rest);
}

/**
 * @param {Draft} draft
 * @param {number[]} places
 * @param {boolean} wanted Whether these rows join the deck or leave it.
 * @returns {Draft}
 */
export function withChosen(draft, places, wanted) {
  const chosen = new Set(draft.chosen);
  for (const place of places) chosen[wanted ? "add" : "delete"](place);
  return { ...draft, chosen: [...chosen].sort((a, b) => a - b), edited: true };
}

/**
 * @param {number} start
 * @param {number} end Not included.
 */
export function range(start, end) {
  return Array.from({ length: end - start }, (_unused, step) => start + step);
}

/**
 * @param {Draft} draft
 * @param {number} count
 */
export function withBlankRows(draft, count) {
  const rows = [...draft.entries, ...Array.from({ length: count }, () => [])];
  const chosen = draft.chosen && [...draft.chosen, ...range(draft.entries.length, rows.length)];
  return { ...draft, chosen, entries: resized(rows, draft.entries[0]?.length ?? 2) };
}

/**
 * @param {Draft} draft
 * @param {number} width
 */
export function withWidth(draft, width) {
  return withEntries(draft, resized(draft.entries, width));
}

/**
 * The rows that a list was added to are swapped too, or reading it again would bring them back under the wrong languages.
 *
 * @param {Draft} draft
 */
export function withSidesSwapped(draft) {
  const before = draft.source?.before.map((words) => swapped(words, "")) ?? [];
  const source = draft.source && { ...draft.source, before, swapped: false };
  const [languages, sentences] = [swapped(draft.languages, ""), swapped(draft.sentences, null)];
  const entries = draft.entries.map((cells) => swapped(cells, BLANK));
  return withEntries({ ...draft, source, languages, sentences }, entries);
}

/**
 * @template T
 * @param {T[]} sides
 * @param {T} blank Stands for a side that is missing.
 */
export function swapped(sides, blank) {
  return [sides[1] ?? blank, sides[0] ?? blank, ...sides.slice(2)];
}

/**
 * @param {Cell[][]} entries
 * @param {number} width
 */
export function resized(entries, width) {
  return entries.map((entry) => Array.from({ length: width }, (_unused, column) => entry[column] ?? BLANK));
}
