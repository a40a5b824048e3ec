/**
 * A deck that is being edited, and the changes that can be made to it. Each change returns a new draft.
 *
 * @import {Contents, Reading} from "../net/deck-api.js"
 *
 * @typedef {string | {name: string, bytes: string}} List Pasted text, or a file with its bytes in Base64.
 *
 * @typedef {object} Source The list that was last read into the table.
 * @property {List} list
 * @property {Record<string, string>} overrides The guesses that the user has changed.
 * @property {string[][]} before The rows that the list was added to.
 * @property {Omit<Reading, "entries">} reading
 *
 * @typedef {object} Progress
 * @property {string} text What is in the box for pasting.
 * @property {Source | null} source
 * @property {boolean} edited The table holds something that reading the source again wouldn't give.
 * @property {number} version That of the saved deck which the draft began as.
 *
 * @typedef {Contents & Progress} Draft
 */

import { stored } from "./storage.js";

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
  return { name, languages, entries, version, text: "", source: null, edited: entries.length > 0 };
}

/**
 * Where a draft is kept. The tab's own copy comes first, so that two tabs don't swap drafts when they reload, and the
 * browser's copy outlasts the tab.
 *
 * @param {string} slot
 */
export function storedDraft(slot) {
  const areas = /** @type {const} */ (["sessionStorage", "localStorage"]);
  const copies = areas.map((area) => stored(area, `deck-draft:${slot}`, /** @type {Draft | null} */ (null)));
  return {
    get: () => copies[0].get() ?? copies[1].get(),
    set: (/** @type {Draft | null} */ draft) => copies.forEach((copy) => copy.set(draft)),
  };
}

/**
 * What is checked and saved. Only blank rows at the end are left off, so a problem's row number is the table's.
 *
 * @param {Draft} draft
 * @returns {Contents}
 */
export function contentsOf({ name, languages, entries }) {
  return { name, languages, entries: entries.slice(0, entries.findLastIndex(hasText) + 1) };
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
export function withEntries(draft, entries) {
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
  entries[row] = entries[row].map((cell, place) => (place === column ? text : cell));
  return withEntries(draft, entries);
}

/**
 * @param {Draft} draft
 * @param {number} count
 */
export function withBlankRows(draft, count) {
  const rows = [...draft.entries, ...Array.from({ length: count }, () => [])];
  return { ...draft, entries: resized(rows, draft.entries[0]?.length ?? 2) };
}

/**
 * @param {Draft} draft
 * @param {number} width
 */
export function withWidth(draft, width) {
  return withEntries(draft, resized(draft.entries, width));
}

/** @param {Draft} draft */
export function withSidesSwapped(draft) {
  const [first = "", second = ""] = draft.languages;
  const entries = draft.entries.map(([front, back]) => [back, front]);
  return withEntries({ ...draft, languages: [second, first] }, entries);
}

/**
 * The reading's name and languages are suggestions, so they replace only blanks and earlier suggestions.
 *
 * @param {Draft} draft
 * @param {Omit<Source, "reading">} source
 * @param {Reading} reading
 * @returns {Draft}
 */
export function withReading(draft, source, { entries, ...reading }) {
  const earlier = draft.source?.reading;
  const rows = [...source.before, ...entries];
  const widest = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const adding = source.before.length > 0;
  const ownName = draft.name && (adding || draft.name !== earlier?.name);
  const ownLanguages = hasText(draft.languages) && (adding || !samePair(draft.languages, earlier?.languages ?? []));
  return {
    ...draft,
    name: ownName ? draft.name : reading.name,
    languages: ownLanguages ? draft.languages : reading.languages,
    entries: resized(rows, widest),
    source: { ...source, reading },
    edited: false,
  };
}

/**
 * A guess depends on those before it, so the overrides of later ones are dropped.
 *
 * @param {Source} source
 * @param {string} name
 * @param {string} value
 */
export function overridden({ reading, overrides }, name, value) {
  const names = reading.guesses.map((guess) => guess.name);
  const earlier = names.slice(0, names.indexOf(name));
  return { ...Object.fromEntries(Object.entries(overrides).filter(([each]) => earlier.includes(each))), [name]: value };
}

/**
 * In either order, since suggested languages that were swapped with their sides are still only suggestions.
 *
 * @param {string[]} these
 * @param {string[]} those
 */
function samePair(these, those) {
  return String([...these].sort()) === String([...those].sort());
}

/**
 * @param {string[][]} entries
 * @param {number} width
 */
function resized(entries, width) {
  return entries.map((entry) => Array.from({ length: width }, (_unused, column) => entry[column] ?? ""));
}
