/**
 * The list that a draft was read from, and what reading it, or answering a question about it, does to the draft.
 *
 * @import {Question, Reading} from "../deck-api.js"
 * @import {Draft} from "./draft.js"
 *
 * @typedef {string | {name: string, bytes: string}} List Pasted text, or a file with its bytes in Base64.
 *
 * @typedef {object} Request How a list is to be read, and what it is added to.
 * @property {Record<string, string>} overrides The guesses that the user has changed, and the answers to questions.
 * @property {string[][]} before The words of the rows that the list is added to.
 * @property {number[] | null} [chosenBefore] Which of them were chosen.
 * @property {boolean} [unlabelled] They had no languages.
 *
 * @typedef {object} Outcome
 * @property {List} list
 * @property {Omit<Reading, "entries" | "rows" | "questions"> & {questions?: Question[]}} reading An earlier release stored no
 *   questions.
 * @property {number[]} [numbers] The row that each of the list's entries came from.
 * @property {boolean} [swapped] The list's sides were swapped to match the deck's languages.
 *
 * @typedef {Request & Outcome} Source
 */

import { hasTwoSides } from "../../cards/cells.js";
import { carriedOver } from "./carry-over.js";
import { BLANK, cellsOf, MOST_ENTRIES, range, resized, swapped, withoutLastBlanks, wordsOf } from "./draft.js";

/**
 * @param {Draft} draft
 * @returns {Request}
 */
export function addedTo({ entries, chosen, languages }) {
  const before = withoutLastBlanks(entries).map(wordsOf);
  const chosenBefore = chosen && chosen.filter((place) => place < before.length);
  return { overrides: {}, before, chosenBefore, unlabelled: before.length > 0 && !languages.some(Boolean) };
}

/**
 * The reading's name and languages are suggestions, so they replace only blanks and earlier suggestions.
 *
 * @param {Draft} draft
 * @param {Request & {list: List}} request
 * @param {Reading} reading
 * @returns {Draft}
 */
export function withReading(draft, request, { name, languages, entries, rows: numbers, guesses, questions, notes }) {
  const earlier = draft.source?.reading;
  const adding = request.before.length > 0;
  const ownName = draft.name && (adding || draft.name !== earlier?.name);
  const suggested = !adding && !draft.source?.swapped && samePair(draft.languages, earlier?.languages ?? []);
  const ownLanguages = draft.languages.some(Boolean) && !suggested;
  const backwards =
    ownLanguages &&
    hasTwoSides(entries[0]) &&
    likeness(swapped(languages, ""), draft.languages) > likeness(languages, draft.languages);
  const rows = [...request.before, ...(backwards ? entries.map((words) => swapped(words, "")) : entries)];
  const widest = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const table = { languages: ownLanguages ? draft.languages : languages, entries: resized(rows.map(cellsOf), widest) };
  return {
    ...draft,
    ...carriedOver(draft, table),
    ...choiceAfter(request, rows.length),
    name: ownName ? draft.name : name,
    source: { ...request, numbers, swapped: backwards, reading: { name, languages, guesses, questions, notes } },
    edited: false,
  };
}

/**
 * Whether a list that names its languages was added to rows that don't, so that only the user can tell if they match.
 *
 * @param {Draft} draft
 */
export function mayBeBackwards({ source, entries, edited }) {
  if (!source?.unlabelled || source.swapped || edited) return false;
  return hasTwoSides(entries[0]) && source.reading.languages.some(Boolean);
}

/**
 * @param {Draft} draft One that `mayBeBackwards`, and so took its languages from the added list.
 * @returns {Draft}
 */
export function withAddedRowsSwapped(draft) {
  const { source } = draft;
  if (!source) return draft;
  const entries = draft.entries.map((entry, place) => (place < source.before.length ? entry : swapped(entry, BLANK)));
  return { ...draft, entries, languages: swapped(draft.languages, ""), source: { ...source, swapped: true } };
}

/**
 * The number by which the user knows a row: the file's own, for as long as the rows are still just the file's.
 *
 * @param {Draft} draft
 * @param {number} place
 */
export function numberOf({ source, entries }, place) {
  return source?.numbers?.length === entries.length && !source.before.length ? source.numbers[place] : place + 1;
}

/**
 * The question to ask now. Its answer may change the ones after it.
 *
 * @param {Draft} draft
 */
export function questionOf({ source }) {
  return source?.reading.questions?.[0];
}

/**
 * Answers the question with its first option, which is how the table was read, and so leaves the table alone.
 *
 * @param {Draft} draft
 * @returns {Draft}
 */
export function withReadingConfirmed(draft) {
  const { source } = draft;
  const [question, ...questions] = source?.reading.questions ?? [];
  if (!source || !question) return draft;
  const overrides = { ...source.overrides, [question.name]: question.options[0].value };
  return { ...draft, source: { ...source, overrides, reading: { ...source.reading, questions } } };
}

/**
 * A guess depends on those before it, so the overrides of later ones are dropped. An override may also have left its
 * guess with no control. An answer keeps those, or two questions could be asked in turn for ever.
 *
 * @param {Source} source
 * @param {string} name
 * @param {string} value
 */
export function overridden({ reading, overrides }, name, value) {
  const names = reading.guesses.map((guess) => guess.name);
  const place = names.includes(name) ? names.indexOf(name) : names.length;
  const isAnswer = reading.questions?.[0]?.name === name;
  const kept = Object.entries(overrides).filter(([each]) =>
    names.includes(each) ? names.indexOf(each) < place : isAnswer,
  );
  return { ...Object.fromEntries(kept), [name]: value };
}

/**
 * A list's rows all join the deck if they fit. Otherwise none does until the user chooses.
 *
 * @param {Request} request
 * @param {number} total The number of rows, with those that the list was added to.
 */
function choiceAfter({ before, chosenBefore }, total) {
  const kept = chosenBefore ?? range(0, before.length);
  const all = [...kept, ...range(before.length, total)];
  if (all.length > MOST_ENTRIES) return { chosen: kept, choosing: true };
  return { chosen: chosenBefore ? all : null, choosing: false };
}

/**
 * A point for each side with the same language, and another if its region is the same too.
 *
 * @param {string[]} these
 * @param {string[]} those
 */
function likeness(these, those) {
  const points = these.map((tag, side) => {
    const other = those[side] ?? "";
    return tag ? Number(tag.split("-")[0] === other.split("-")[0]) + Number(tag === other) : 0;
  });
  return points.reduce((sum, each) => sum + each, 0);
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
