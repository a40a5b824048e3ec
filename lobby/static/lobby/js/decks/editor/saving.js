/**
 * Saves a draft so that it is safe to try again. A save that gets no reply may have been made all the same.
 *
 * @import {Contents, Failure, Saved} from "../deck-api.js"
 *
 * @typedef {object} Saving What a draft remembers of its saves.
 * @property {number} version That of the saved deck which the draft is a change to.
 * @property {string} [token] Tells the server that a new deck is one that it has been sent before.
 * @property {Contents} [unconfirmed] An edit that was sent, and may or may not have been saved.
 */

import { createDeck, replaceDeck } from "../deck-api.js";

/**
 * @param {Contents} contents
 * @param {Saving} saving
 * @param {(change: Partial<Saving>) => void} remember Called before each request, since the page may not outlast it.
 * @param {{id: string, key: string}} [replaces] Without it a new deck is made.
 * @returns {Promise<Saved | Failure>}
 */
export async function saveDeck(contents, { version, token = newToken(), unconfirmed }, remember, replaces) {
  if (!replaces) {
    remember({ token });
    return createDeck(contents, token);
  }
  // Repeating the earlier edit gets the version that it made, which would otherwise look like someone else's change.
  if (unconfirmed && JSON.stringify(unconfirmed) !== JSON.stringify(contents)) {
    const earlier = await replaceDeck(unconfirmed, { ...replaces, version });
    if (!("error" in earlier)) version = earlier.version;
    else if (![400, 409].includes(earlier.status)) return earlier;
  }
  remember({ version, unconfirmed: contents });
  return replaceDeck(contents, { ...replaces, version });
}

/** Not `randomUUID`, which doesn't exist on a plain-HTTP home network. */
export function newToken() {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
