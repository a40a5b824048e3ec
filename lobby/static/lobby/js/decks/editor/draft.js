/**
 * A deck that is being edited, and the changes that can be made to it. Each change returns a new draft.
 *
 * @import {Contents} from "../deck-api.js"
 * @import {Saving} from "./saving.js"
 * @import {Source} from "./source.js"
 *
 * @typedef {object} Progress
 * @property {string} text What is in the box for pasting.
 * @property {Source | null} source
 * @property {boolean} edited The table holds something that reading the source again wouldn't give.
 * @property {number[] | null} chosen For a list that is too long for a deck, the places in `entries` of the rows that
 *   make the deck, in order. The table has only these, and a `row` is a place in the table.
 * @property {boolean} choosing The whole list is shown in place of the table.
 *
 * @typedef {Contents & Progress & Saving} Draft
 */

/** By the number of cells in an entry. */
const KINDS = /** @type {const} */ ({ 1: "words", 2: "two_sided", 5: "families" });
export const FEWEST_ENTRIES = 6;
export const MOST_ENTRIES = 200;

/**
 * @param {string[][]} entries
 * @returns {KINDS[keyof KINDS] | undefined}
 */
export function kindOf(entries) {
  return KINDS[/** @type {keyof KINDS} */ (entries[0]?.length)];
}

/**
 * @param {Contents & {version?: number}} [deck]
 * @returns {Draft}
 */
export function draftOf({ name, languages, entries, version = 0 } = { name: "", languages: [], entries: [] }) {
  const edited = entries.length > 0;
  return { name, languages, entries, version, text: "", source: null, edited, chosen: null, choosing: false };
}

/**
 * What is checked and saved. Only blank rows at the end are left off, so a problem's row number is the table's.
 *
 * @param {Draft} draft
 * @returns {Contents}
 */
export function contentsOf(draft) {
  return { name: draft.name, languages: draft.languages, entries: withoutLastBlanks(tableOf(draft)) };
}

/** @param {Draft} draft */
export function tableOf({ entries, chosen }) {
  return chosen?.map((place) => entries[place]) ?? entries;
}

/** @param {string[][]} entries */
export function withoutLastBlanks(entries) {
  return entries.slice(0, entries.findLastIndex(hasText) + 1);
}

/** @param {string[]} cells */
export function hasText(cells) {
  return cells.some((cell) => cell.trim());
}

/**
 * @param {Draft} draft
 * @param {string[][]} entries
 * @returns {Draft}
 */
function withEntries(draft, entries) {
  return { ...draft, entries, edited: true };
}

/**
 * @param {Draft} draft
 * @param {number} row
 * @param {number} column
 * @param {string} text
 */
export function withCell(draft, row, column, text) {
  const entries = [...draft.entries];
  const place = draft.chosen?.[row] ?? row;
  entries[place] = entries[place].map((cell, at) => (at === column ? text : cell));
  return withEntries(draft, entries);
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
  const [first = "", second = ""] = draft.languages;
  const source = draft.source && { ...draft.source, before: draft.source.before.map(swapped), swapped: false };
  return withEntries({ ...draft, source, languages: [second, first] }, draft.entries.map(swapped));
}

/** @param {string[]} sides */
export function swapped([first = "", second = "", ...rest]) {
  return [second, first, ...rest];
}

/**
 * @param {string[][]} entries
 * @param {number} width
 */
export function resized(entries, width) {
  return entries.map((entry) => Array.from({ length: width }, (_unused, column) => entry[column] ?? ""));
}
