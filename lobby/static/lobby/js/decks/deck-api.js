/**
 * The HTTP API of saved decks, which docs/deck-api.md describes.
 *
 * @import {Cell, DeckSummary, Sentence} from "../net/protocol.js"
 *
 * @typedef {{name: string, languages: string[], entries: string[][]}} Words
 * @typedef {Words & {details: {cells: Cell[]}[], sentences: (Sentence | null)[]}} Contents
 * @typedef {Contents & {id: string, kind: DeckSummary["kind"], starter: boolean, version: number}} SavedDeck
 * @typedef {Pick<DeckSummary, "id" | "name" | "kind" | "size">} Listed
 * @typedef {Listed & {key: string}} OwnDeck
 * @typedef {{code: string, row: number | null, word: string, text: string}} Problem
 * @typedef {{value: string, label: string}} Choice
 * @typedef {{name: string, label: string, value: string, multiple: boolean, options: Choice[]}} Guess
 * @typedef {{name: string, text: string, options: Choice[]}} Question
 * @typedef {Words & {rows: number[], guesses: Guess[], questions: Question[], notes: {text: string}[]}} Reading
 * @typedef {{id: string, key: string, version: number}} Saved
 * @typedef {import("../shared/request.js").Failure & {problems?: Problem[]}} Failure
 */

import { _ } from "../shared/i18n.js";
import { request } from "../shared/request.js";

/** @returns {Promise<{starters: Listed[], own: OwnDeck[]} | Failure>} */
export function fetchDecks() {
  return request("api/decks");
}

/**
 * @param {string} id
 * @returns {Promise<SavedDeck | Failure>}
 */
export function fetchDeck(id) {
  return request(`api/decks/${id}`);
}

/**
 * @param {string | File} list
 * @param {Record<string, string>} overrides By the name of the guess.
 * @returns {Promise<Reading | Failure>}
 */
export function readList(list, overrides) {
  const form = new FormData();
  form.set(typeof list === "string" ? "text" : "file", list);
  for (const [name, value] of Object.entries(overrides)) form.set(name, value);
  return request("api/decks/read", form);
}

/**
 * @param {File} file One that a deck's page downloaded.
 * @returns {Promise<Contents | Failure>} The deck, which isn't saved yet.
 */
export function readDeckFile(file) {
  return upload("api/decks/import", file);
}

/**
 * @param {File} file A picture or a sound.
 * @returns {Promise<{id: string} | Failure>}
 */
export function uploadMedia(file) {
  return upload("api/media", file);
}

/**
 * @param {string} path
 * @param {File} file
 */
function upload(path, file) {
  const form = new FormData();
  form.set("file", file);
  return request(path, form, { failures: { 413: _("That file is too large for this server.") } });
}

/**
 * @param {Omit<Words, "name">} words
 * @returns {Promise<{emoji: string[][]} | Failure>} An emoji or "" for each cell.
 */
export function suggestEmoji(words) {
  return request("api/decks/emoji", words);
}

/**
 * @param {Contents} contents
 * @returns {Promise<{problems: Problem[], accepted: string[][][]} | Failure>}
 */
export function checkDeck(contents) {
  return request("api/decks/check", contents);
}

/**
 * @param {Contents} contents
 * @param {string} token A secret. Sent again with the same contents, it gets the deck that it made before.
 * @returns {Promise<Saved | Failure>}
 */
export function createDeck(contents, token) {
  return request("api/decks", { ...contents, token });
}

/**
 * @param {Contents} contents
 * @param {Saved} deck
 * @returns {Promise<Saved | Failure>}
 */
export function replaceDeck(contents, { id, key, version }) {
  return request(`api/decks/${id}`, { ...contents, key, version });
}

/**
 * @param {{id: string, key: string}} deck
 * @returns {Promise<object | Failure>}
 */
export function deleteDeck({ id, key }) {
  return request(`api/decks/${id}/delete`, { key });
}

/**
 * @param {{id: string, key: string}} deck
 * @returns {Promise<{url: string} | Failure>} A failure's status is 403 if the key is wrong.
 */
export function checkKey({ id, key }) {
  return request(`decks/${id}/link`, new URLSearchParams({ key }));
}
