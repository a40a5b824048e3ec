/** The decks that this tab's person can edit. The server lists them, with their keys. */

import { fetchDecks } from "./deck-api.js";

export async function listDecks() {
  const answer = await fetchDecks();
  return "error" in answer ? { own: [], starters: [], error: answer.error } : { ...answer, error: "" };
}

/** @param {string} id */
export async function keyOf(id) {
  return (await listDecks()).own.find((deck) => deck.id === id)?.key;
}

export async function ownNames() {
  return (await listDecks()).own.map(({ name }) => name);
}
