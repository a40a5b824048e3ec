/**
 * The deck editor's way in for a list: a paste or a file, which is read again when a question is answered or a guess
 * is changed.
 *
 * @import {Question} from "../net/deck-api.js"
 * @import {Draft} from "../state/deck-draft.js"
 * @import {List, Request} from "../state/deck-source.js"
 *
 * @typedef {{draft: Draft, type(draft: Draft): void, change(draft: Draft): void}} Editor
 */

import { byId } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { readList } from "../net/deck-api.js";
import { hasText } from "../state/deck-draft.js";
import * as sources from "../state/deck-source.js";
import { preferences } from "../state/storage.js";
import { DeckReading } from "./deck-reading.js";

export class DeckReader {
  #panel = byId("editor-list", HTMLDetailsElement);
  #text = byId("editor-text", HTMLTextAreaElement);
  #file = byId("editor-file", HTMLInputElement);
  #adding = byId("editor-adding", HTMLInputElement);
  #reading = new DeckReading({
    onAnswer: (question, value) => this.#answer(question, value),
    onOverride: (name, value) => this.#override(name, value),
    onSwapAdded: () => this.#changeAndShow(sources.withAddedRowsSwapped(this.#editor.draft)),
  });
  /** Counts requests, so that a slow answer never replaces a later one. */
  #request = 0;
  #editor;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
    this.#text.oninput = () => editor.type({ ...editor.draft, text: this.#text.value });
    // The box has the pasted text only after the event.
    this.#text.onpaste = () => this.#hasRows || setTimeout(() => this.readText());
    byId("editor-read").onclick = () => this.readText();
    byId("editor-choose").onclick = () => this.#file.click();
    byId("editor-last-list").onclick = () => this.paste(preferences.words.get());
    this.#file.onchange = () => {
      const [file] = this.#file.files ?? [];
      this.#file.value = ""; // Or choosing the same file again would do nothing.
      if (file) this.#readNew(file);
    };
    this.#acceptDrops(byId("editor"));
  }

  /** Whether the box holds text that isn't in the table. */
  get #unread() {
    const { text, source } = this.#editor.draft;
    return Boolean(text.trim()) && text !== source?.list;
  }

  get #hasRows() {
    return this.#editor.draft.entries.some(hasText);
  }

  reset() {
    this.#request++;
    this.#adding.checked = false;
    this.#panel.open = !this.#editor.draft.entries.length || this.#unread;
    this.#reading.fold();
    this.#showProblem("");
  }

  draw() {
    const { text, entries } = this.#editor.draft;
    if (this.#text.value !== text) this.#text.value = text;
    if (!entries.length) this.#panel.open = true;
    byId("editor-blank").hidden = entries.length > 0;
    byId("editor-last-list").hidden = entries.length > 0 || !preferences.words.get();
    byId("editor-adding-choice").hidden = !this.#hasRows;
    this.#reading.draw(this.#editor.draft);
  }

  /** @returns {boolean} Whether the list is in the table, with no question left. If not, the reader says why. */
  confirm() {
    if (this.#unread) this.#askToRead();
    else if (sources.questionOf(this.#editor.draft)) this.#reading.insist(_("Answer this before you save the deck."));
    else return true;
    return false;
  }

  /** @param {string} text Goes after whatever is waiting in the box. */
  paste(text) {
    const { draft } = this.#editor;
    this.#editor.type({ ...draft, text: this.#unread ? `${draft.text}\n${text}` : text });
    if (!this.#hasRows) return void this.readText();
    this.#adding.checked = true;
    this.#askToRead();
  }

  #askToRead() {
    this.#showProblem(_("This list isn't in the table yet. Read it, or empty the box."));
    byId("editor-read").focus();
  }

  readText() {
    if (this.#text.value.trim()) return this.#readNew(this.#text.value);
    this.#showProblem(_("Paste or type a list first."));
    this.#text.focus();
  }

  /** @param {HTMLElement} area */
  #acceptDrops(area) {
    area.ondragover = (drag) => {
      if (!drag.dataTransfer?.types.includes("Files")) return;
      drag.preventDefault();
      area.classList.add("dropping");
    };
    area.ondragleave = () => area.classList.remove("dropping");
    area.ondrop = (drop) => {
      area.classList.remove("dropping");
      const files = [...(drop.dataTransfer?.files ?? [])];
      if (!files.length) return;
      drop.preventDefault();
      if (files.length > 1) this.#showProblem(_("Drop one file at a time."));
      else this.#readNew(files[0]);
    };
  }

  /** @param {string | File} list */
  #readNew(list) {
    const { draft } = this.#editor;
    const request = this.#adding.checked ? sources.addedTo(draft) : { overrides: {}, before: [] };
    const adding = request.before.length > 0;
    // Only the latest list can be read again, so its question could never be answered afterwards.
    if (adding && sources.questionOf(draft)) return this.#reading.insist(_("Answer this before you add another list."));
    const losesWork = this.#hasRows && !adding && (draft.edited || draft.source?.before.length);
    if (losesWork && !confirm(_("Replace the rows in the table with this list?"))) return;
    this.#read(list, request, () => this.#showNewList());
  }

  /**
   * @param {Question} question
   * @param {string} value
   */
  #answer({ name, options }, value) {
    const { draft } = this.#editor;
    if (!draft.edited || value !== options[0].value) return this.#override(name, value, () => this.#reading.focus());
    this.#request++;
    this.#showProblem("");
    this.#changeAndShow(sources.withReadingConfirmed(draft));
  }

  /** @param {Draft} draft After a tap on a button that the change takes away. */
  #changeAndShow(draft) {
    this.#editor.change(draft);
    this.#reading.focus();
  }

  /**
   * @param {string} name
   * @param {string} value
   * @param {() => void} [onRead]
   */
  #override(name, value, onRead) {
    const { source, edited } = this.#editor.draft;
    const question = _("Read the list again? The changes that you have made in the table since will be lost.");
    if (!source || !value || (edited && !confirm(question))) return this.draw();
    this.#read(unpacked(source.list), { ...source, overrides: sources.overridden(source, name, value) }, onRead);
  }

  /**
   * @param {string | File} list
   * @param {Request} how
   * @param {() => void} [onRead]
   */
  async #read(list, how, onRead) {
    const request = ++this.#request;
    const { entries } = this.#editor.draft;
    this.#showProblem("");
    byId("editor-status").textContent = _("Reading…");
    const reading = await readList(list, how.overrides);
    const kept = "error" in reading ? "" : await packed(list);
    if (request !== this.#request) return;
    byId("editor-status").textContent = "";
    if ("error" in reading) this.#showProblem(reading.error);
    else if (entries !== this.#editor.draft.entries) this.#showProblem(_("The table changed meanwhile. Try again."));
    else {
      const { draft } = this.#editor;
      // The box is emptied of a list that a file has replaced, which would otherwise count as unread.
      const text = typeof list === "string" || this.#unread ? draft.text : "";
      this.#editor.change(sources.withReading({ ...draft, text }, { ...how, list: kept }, reading));
      const count = reading.entries.length;
      byId("editor-status").textContent = ngettext("{count} row was read.", "{count} rows were read.", count);
      onRead?.();
    }
    this.draw();
  }

  #showNewList() {
    this.#adding.checked = false;
    this.#panel.open = !this.#editor.draft.entries.length;
    this.#reading.fold();
    this.#reading.focus();
  }

  /** @param {string} problem */
  #showProblem(problem) {
    byId("editor-list-problem").textContent = problem;
    byId("editor-status").textContent = "";
    if (!problem) return;
    this.#panel.open = true;
    byId("editor-list-problem").scrollIntoView({ block: "center" });
  }
}

/**
 * A file is stored with the draft, so that its guesses can still be changed after a reload.
 *
 * @param {string | File} list
 * @returns {Promise<List>}
 */
async function packed(list) {
  if (typeof list === "string") return list;
  const bytes = new Uint8Array(await list.arrayBuffer());
  return { name: list.name, bytes: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}

/** @param {List} list */
function unpacked(list) {
  if (typeof list === "string") return list;
  return new File([Uint8Array.from(atob(list.bytes), (byte) => byte.charCodeAt(0))], list.name);
}
