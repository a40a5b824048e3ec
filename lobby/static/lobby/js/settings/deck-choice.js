/**
 * The deck that is chosen in a dialog of settings: the room's own copy, or a saved one.
 *
 * @import {SavedDeck} from "../decks/deck-api.js"
 * @import {Subject} from "../decks/editor/editor-state.js"
 * @import {Settings} from "../net/protocol.js"
 */

import { signal } from "#preact";
import { fetchDeck } from "../decks/deck-api.js";
import { copyName } from "../decks/deck-text.js";
import { storedDraft } from "../decks/editor/stored-drafts.js";
import { listDecks } from "../decks/own-decks.js";
import { _ } from "../shared/i18n.js";

export class DeckChoice {
  /** That of the saved deck which is chosen. Empty for the room's copy, or for none. */
  id = signal("");
  /** The saved decks that were chosen, by id. */
  fetched = signal(/** @type {Record<string, SavedDeck>} */ ({}));
  lists = signal(/** @type {Awaited<ReturnType<typeof listDecks>>} */ ({ own: [], starters: [], error: "" }));
  link = signal("");
  problem = signal("");
  /** What is open in the editor, above the dialog, so that the host never leaves the room. */
  editing = signal(/** @type {Subject | null} */ (null));
  /** Resolves to whether the latest choice's deck was found. */
  #found = Promise.resolve(true);

  /** @param {Settings["deck"]} rooms The server sends only a summary of the room's copy. */
  constructor(rooms) {
    this.rooms = rooms;
  }

  get summary() {
    const saved = this.fetched.value[this.id.value];
    return saved ? { ...saved, size: saved.entries.length } : this.rooms && { ...this.rooms, entries: [] };
  }

  get kind() {
    return this.summary?.kind;
  }

  get own() {
    return this.lists.value.own;
  }

  get key() {
    return this.own.find(({ id }) => id === this.summary?.id)?.key;
  }

  async list() {
    this.lists.value = await listDecks();
    this.problem.value ||= this.lists.value.error;
  }

  /** @param {string} id */
  choose(id) {
    this.problem.value = "";
    const found = (id ? fetchDeck(id) : Promise.resolve(null)).then((deck) => {
      if (this.#found !== found) return false;
      if (deck && "error" in deck) {
        this.problem.value = deck.error;
        return this.list().then(() => false);
      }
      if (deck) this.fetched.value = { ...this.fetched.value, [id]: deck };
      [this.id.value, this.link.value] = [id, ""];
      return true;
    });
    return (this.#found = found);
  }

  followLink() {
    const id = this.link.value
      .trim()
      .toLowerCase()
      .match(/(?:\/decks\/|^(?=[\w-]+$))([\w-]+)/)?.[1];
    if (id) return void this.choose(id);
    this.problem.value = _("That isn't a deck's link.");
    this.#found = Promise.resolve(false);
  }

  /** @returns {Promise<boolean>} Whether a deck is chosen. If not, `problem` says why. */
  async confirm() {
    if (this.link.value.trim()) this.followLink();
    const found = await this.#found;
    this.#found = Promise.resolve(true); // It has been said, so the next Done takes the deck that is shown.
    if (found && !this.summary) this.problem.value = _("Choose a deck, or make a new one.");
    return found && Boolean(this.summary);
  }

  /** @param {string} id */
  async edit(id) {
    const [{ key }, deck] = [this, await fetchDeck(id)];
    if (!("error" in deck)) {
      const copy = {
        ...deck,
        name: copyName(
          deck.name,
          this.own.map(({ name }) => name),
        ),
      };
      this.editing.value = key ? { slot: id, deck, replaces: { id, key } } : { slot: `copy:${id}`, deck: copy };
    } else if (deck.gone && storedDraft(id).get()) this.editing.value = { slot: id };
    else if (deck.gone && !this.id.value)
      this.problem.value = _("That deck has been deleted. The copy here can still be played, but not edited.");
    else this.problem.value = deck.error;
  }

  /** @param {string} id The editor has saved this deck. */
  async saved(id) {
    await Promise.all([this.list(), this.choose(id)]);
    this.editing.value = null;
  }
}
