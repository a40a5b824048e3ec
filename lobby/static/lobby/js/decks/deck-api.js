/**
 * The HTTP API of saved decks, which docs/decks.md describes.
 *
 * @import {DeckSummary} from "../net/protocol.js"
 *
 * @typedef {{name: string, languages: string[], entries: string[][]}} Contents
 * @typedef {Contents & {id: string, kind: DeckSummary["kind"], starter: boolean, version: number}} SavedDeck
 * @typedef {Pick<DeckSummary, "id" | "name" | "kind" | "size">} Listed
 * @typedef {Listed & {key: string}} OwnDeck
 * @typedef {{code: string, row: number | null, word: string, text: string}} Problem
 * @typedef {{value: string, label: string}} Choice
 * @typedef {{name: string, label: string, value: string, multiple: boolean, options: Choice[]}} Guess
 * @typedef {{name: string, text: string, options: Choice[]}} Question
 * @typedef {Contents & {rows: number[], guesses: Guess[], questions: Question[], notes: {text: string}[]}} Reading
 * @typedef {{id: string, key: string, version: number}} Saved
 * @typedef {import("../shared/request.js").Failure & {problems?: Problem[]}} Failure
 */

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
