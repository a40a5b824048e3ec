/**
 * The part of the settings dialog that chooses a deck: the room's, one's own, a starter, a link's, or a new one. The
 * editor opens in a dialog above it, so that the host never leaves the room.
 *
 * @import {Contents, Listed} from "../net/deck-api.js"
 * @import {Settings} from "../net/protocol.js"
 * @import {Subject} from "./deck-editor.js"
 */

import { byId, draw, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { PREFIX } from "../lib/url-prefix.js";
import { kindOf } from "../state/deck-draft.js";
import { listDecks, refreshDeck } from "../state/own-decks.js";
import { storedDraft } from "../state/stored-drafts.js";
import { copyName, sideNames, sizeText } from "../text/deck-text.js";
import { labelledCards } from "./deck-cards.js";
import { DeckEditor } from "./deck-editor.js";

/** The one choice that isn't a saved deck's id: the room's own copy of a deck. */
const ROOMS_DECK = ":deck";
const PREVIEWED_CARDS = 4;

export class DeckChooser {
  #select = byId("deck-choice", HTMLSelectElement);
  #link = byId("deck-link", HTMLInputElement);
  #dialog = byId("editor-dialog", HTMLDialogElement);
  /** @type {DeckEditor | undefined} Made when it is first needed, which for most visitors is never. */
  #editor;
  /** @type {Settings | undefined} */
  #settings;
  /** @type {Awaited<ReturnType<typeof listDecks>> | undefined} */
  #lists;
  /** @type {string | undefined} What was chosen since the dialog opened. */
  #choice;
  /** @type {Map<string, Contents & {id: string}>} The saved decks that were chosen, by id. */
  #fetched = new Map();
  /** @type {Promise<boolean>} Resolves to whether the latest choice's deck was found. */
  #found = Promise.resolve(true);
  #onChosen;

  /** @param {() => void} onChosen */
  constructor(onChosen) {
    this.#onChosen = onChosen;
    this.#select.oninput = () => this.#choose(this.#select.value);
    this.#link.onkeydown = (key) => {
      if (key.key !== "Enter") return;
      key.preventDefault();
      this.#useLink();
    };
    // The field has the pasted text only after the event.
    this.#link.onpaste = () => setTimeout(() => this.#useLink());
    byId("use-deck-link").onclick = () => this.#useLink();
    byId("new-deck").onclick = () => this.#openEditor({ slot: "new" });
    byId("edit-deck").onclick = () => this.#editChosen();
  }

  /** @returns {{deck?: string, faces?: "deck"}} The part of a `Configure` that makes the choice. */
  get setting() {
    return this.#value === ROOMS_DECK ? { faces: "deck" } : { faces: "deck", deck: this.#value };
  }

  get kind() {
    return this.#value === ROOMS_DECK ? this.#settings?.deck?.kind : kindOf(this.#contents?.entries ?? []);
  }

  get #value() {
    return this.#choice ?? (this.#settings?.deck ? ROOMS_DECK : "");
  }

  /** @returns {Contents | undefined} Not for the room's copy of a deck, of which the server sends only a summary. */
  get #contents() {
    return this.#fetched.get(this.#value);
  }

  /** The id of the saved deck that is chosen, or that the room's is a copy of. */
  get #id() {
    return this.#value === ROOMS_DECK ? this.#settings?.deck?.id : this.#fetched.get(this.#value)?.id;
  }

  get #own() {
    return [...(this.#lists?.browser ?? []), ...(this.#lists?.account ?? [])];
  }

  get #key() {
    return this.#own.find(({ id }) => id === this.#id)?.key;
  }

  reset() {
    [this.#choice, this.#found, this.#link.value] = [undefined, Promise.resolve(true), ""];
    this.#showProblem("");
  }

  /** @returns {Promise<boolean>} Whether a deck is chosen. If not, the chooser says why. */
  async confirm() {
    if (this.#link.value.trim()) this.#useLink();
    if (!(await this.#found)) {
      this.#found = Promise.resolve(true); // It has been said, so the next Done takes the deck that is shown.
      return false;
    }
    if (this.#value) return true;
    this.#showProblem(_("Choose a deck, or make a new one."));
    this.#select.focus();
    return false;
  }

  /**
   * @param {Settings} settings
   * @param {boolean} shown
   */
  draw(settings, shown) {
    this.#settings = settings;
    byId("deck-chooser").hidden = !shown;
    this.#drawChoices(settings);
    const [contents, kind, isCopy] = [this.#contents, this.kind, this.#value === ROOMS_DECK];
    const { size = 0, languages = [] } = isCopy
      ? { ...settings.deck }
      : { ...contents, size: contents?.entries.length };
    byId("chosen-deck").hidden = !kind;
    byId("deck-about").textContent = kind ? sizeText({ kind, size }) : "";
    byId("deck-is-copy").hidden = !(isCopy && this.#id);
    byId("edit-deck").hidden = !this.#id;
    byId("edit-deck").textContent = this.#key ? _("Edit") : _("Edit a copy");
    byId("deck-page").hidden = !this.#id;
    byId("deck-page", HTMLAnchorElement).href = `${PREFIX}/decks/${this.#id ?? ""}`;
    const first = contents?.entries.slice(0, Math.ceil(PREVIEWED_CARDS / contents.entries[0].length)) ?? [];
    draw(byId("deck-preview"), labelledCards(first, languages));
    byId("two-sided-options").hidden = kind !== "two_sided";
    sideNames(languages, first[0]).forEach((name, side) =>
      draw(byId("flipped", HTMLSelectElement).options[side], name),
    );
  }

  /** Fetches the decks to choose from. */
  async list() {
    this.#lists = await listDecks();
    if (this.#lists.error) this.#showProblem(this.#lists.error);
    this.#redraw();
  }

  /** @param {Settings} settings */
  #drawChoices({ deck }) {
    const { browser = [], account = [], starters = [] } = this.#lists ?? {};
    const listed = [...browser, ...account, ...starters].map(({ id }) => id);
    const rooms = deck ? [{ id: ROOMS_DECK, name: deck.name }] : [];
    const linked = [...this.#fetched.values()].filter(({ id }) => !listed.includes(id));
    draw(
      this.#select,
      h("option", { value: "", disabled: true }, _("Choose a deck…")),
      group(_("Here now"), rooms),
      group(_("From a link"), linked),
      group(_("Your decks"), [...browser, ...account]),
      group(_("Starter decks (model-written)"), starters),
    );
    if (this.#select.value !== this.#value) this.#select.value = this.#value;
  }

  #redraw() {
    if (this.#settings) this.draw(this.#settings, !byId("deck-chooser").hidden);
  }

  #useLink() {
    const typed = this.#link.value.trim().toLowerCase();
    const id = typed.match(/(?:\/decks\/|^(?=[\w-]+$))([\w-]+)/)?.[1];
    if (id) return void this.#choose(id);
    this.#showProblem(_("That isn't a deck's link."));
    this.#found = Promise.resolve(false);
  }

  /** @param {string} choice */
  #choose(choice) {
    return (this.#found = this.#fetchChoice(choice));
  }

  /** @param {string} choice */
  async #fetchChoice(choice) {
    const earlier = this.#choice;
    this.#choice = choice;
    this.#showProblem("");
    const deck = choice === ROOMS_DECK ? null : await refreshDeck(choice);
    if (this.#choice !== choice) return false;
    if (deck && "error" in deck) {
      this.#choice = earlier;
      this.#fetched.delete(choice);
      this.#showProblem(deck.error);
      await this.list();
      return false;
    }
    if (deck) this.#fetched.set(choice, deck);
    this.#link.value = "";
    this.#onChosen();
    return true;
  }

  async #editChosen() {
    const [id, key] = [this.#id, this.#key];
    if (!id) return;
    const deck = await refreshDeck(id);
    if (!("error" in deck)) {
      const taken = this.#own.map(({ name }) => name);
      if (key) this.#openEditor({ slot: id, deck, replaces: { id, key } });
      else this.#openEditor({ slot: `copy:${id}`, deck: { ...deck, name: copyName(deck.name, taken) } });
    } else if (deck.gone && storedDraft(id).get()) this.#openEditor({ slot: id });
    else if (deck.gone && this.#value === ROOMS_DECK)
      this.#showProblem(_("That deck has been deleted. The copy here can still be played, but not edited."));
    else this.#showProblem(deck.error);
  }

  /** @param {Subject} subject */
  #openEditor(subject) {
    this.#editor ??= new DeckEditor(async (id) => {
      await Promise.all([this.list(), this.#choose(id)]);
      this.#dialog.close();
    });
    byId("editor-title").textContent = subject.replaces ? _("Edit the deck") : _("New deck");
    this.#editor.open(subject);
    this.#dialog.showModal();
    this.#dialog.scrollTop = 0;
  }

  /** @param {string} problem */
  #showProblem(problem) {
    byId("deck-problem").textContent = problem;
    if (problem) byId("deck-problem").scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {string} label
 * @param {Pick<Listed, "id" | "name">[]} decks
 */
function group(label, decks) {
  const options = decks.map(({ id, name }) => h("option", { value: id, "data-key": id }, name));
  return decks.length > 0 && h("optgroup", { label, "data-key": label }, options);
}
