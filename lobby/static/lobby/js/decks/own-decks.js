/**
 * The decks that this browser can edit, with their keys.
 *
 * An account's decks are listed by the server only, so that logging out leaves no key in the browser.
 *
 * @import {Contents, OwnDeck} from "./deck-api.js"
 */

import { fetchDeck, fetchDecks } from "./deck-api.js";
import { kindOf } from "./editor/draft.js";
import { stored } from "../shared/storage.js";

export const browserDecks = stored("localStorage", "decks", /** @type {OwnDeck[]} */ ([]));

/**
 * @param {{id: string, key: string}} saved
 * @param {Contents} contents
 */
export function rememberDeck({ id, key }, contents) {
  forgetDeck(id);
  browserDecks.set([{ id, key, ...summary(contents) }, ...browserDecks.get()]);
}

/** @param {string} id */
export function forgetDeck(id) {
  browserDecks.set(browserDecks.get().filter((deck) => deck.id !== id));
}

/** The browser's decks are listed even if the server doesn't answer, and `error` then says so. */
export async function listDecks() {
  const answer = await fetchDecks();
  if ("error" in answer) return { browser: browserDecks.get(), account: [], starters: [], error: answer.error };
  for (const { id } of answer.own) forgetDeck(id);
  return { browser: browserDecks.get(), account: answer.own, starters: answer.starters, error: "" };
}

/** @param {string} id */
export async function keyOf(id) {
  const { browser, account } = await listDecks();
  return [...browser, ...account].find((deck) => deck.id === id)?.key;
}

/** The names of the browser's decks and the account's. */
export async function ownNames() {
  const { browser, account } = await listDecks();
  return [...browser, ...account].map(({ name }) => name);
}

/**
 * Fetches a deck, and brings the browser's list up to date with what was done to it elsewhere.
 *
 * @param {string} id
 */
export async function refreshDeck(id) {
  const deck = await fetchDeck(id);
  if (!("error" in deck))
    browserDecks.set(browserDecks.get().map((own) => (own.id === id ? { ...own, ...summary(deck) } : own)));
  else if (deck.gone) forgetDeck(id);
  return deck;
}

/** @param {Contents} contents */
function summary({ name, entries }) {
  return { name, kind: kindOf(entries) ?? "words", size: entries.length };
}
