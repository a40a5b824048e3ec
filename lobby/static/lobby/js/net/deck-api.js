/**
 * The HTTP API of saved decks, which docs/decks.md describes.
 *
 * @import {DeckSummary} from "./protocol.js"
 * @import {Link} from "../ui/share-link.js"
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
 * @typedef {{error: string, status: number, gone: boolean, problems?: Problem[]}} Failure
 */

import { csrfToken } from "../lib/forms.js";
import { _ } from "../lib/i18n.js";
import { PREFIX } from "../lib/url-prefix.js";
import { refusalText } from "../text/error-text.js";

/** @type {Record<number, string>} By status, for the answers that come without a text of their own. */
const FAILURES = {
  0: _("The server isn't answering. Check the connection, then try again."),
  403: _("This page is out of date. Reload it, then try again."),
  413: _("That is too large for a deck. Copy only the rows that you need."),
  429: refusalText("rate_limited"),
};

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
 * @param {OwnDeck} deck
 * @returns {Promise<object | Failure>}
 */
export function claimDeck({ id, key }) {
  return request(`api/decks/${id}/claim`, { key });
}

/**
 * @param {string} id
 * @param {string} [key] For the private link. A wrong key is refused.
 * @returns {Promise<Link | Failure>}
 */
export function fetchDeckLink(id, key) {
  return request(`decks/${id}/link`, new URLSearchParams(key === undefined ? {} : { key }));
}

/**
 * @param {string} path From the site's root, with no slash before it.
 * @param {object} [content] Makes it a POST. A plain object is sent as JSON.
 */
async function request(path, content) {
  const isForm = content instanceof FormData || content instanceof URLSearchParams;
  const headers = { "X-CSRFToken": csrfToken() ?? "", ...(!isForm && { "Content-Type": "application/json" }) };
  const post = content && { method: "POST", headers, body: isForm ? content : JSON.stringify(content) };
  const response = await fetch(`${PREFIX}/${path}`, post).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  const status = response?.status ?? 0;
  // A proxy's own 404 isn't JSON, and must not make the browser forget a deck's key.
  const gone = status === 404 && Boolean(answer);
  return { error: FAILURES[status] ?? refusalText("server_error"), ...answer, status, gone };
}
