/**
 * The deck editor's way in for a list: a paste or a file, the guesses that reading it took, and what it left out.
 *
 * @import {Guess} from "../net/deck-api.js"
 * @import {Draft, List, Source} from "../state/deck-draft.js"
 *
 * @typedef {{draft: Draft, type(draft: Draft): void, change(draft: Draft): void}} Editor
 */

import { byId, draw, h } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { readList } from "../net/deck-api.js";
import { contentsOf, hasText, overridden, withReading } from "../state/deck-draft.js";
import { preferences } from "../state/storage.js";

export class DeckReader {
  #panel = byId("editor-list", HTMLDetailsElement);
  #text = byId("editor-text", HTMLTextAreaElement);
  #file = byId("editor-file", HTMLInputElement);
  #adding = byId("editor-adding", HTMLInputElement);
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
  get unread() {
    const { text, source } = this.#editor.draft;
    return Boolean(text.trim()) && text !== source?.list;
  }

  get #hasRows() {
    return this.#editor.draft.entries.some(hasText);
  }

  reset() {
    this.#request++;
    this.#adding.checked = false;
    this.#panel.open = !this.#editor.draft.entries.length || this.unread;
    this.#showProblem("");
  }

  draw() {
    const { text, source, entries } = this.#editor.draft;
    if (this.#text.value !== text) this.#text.value = text;
    if (!entries.length) this.#panel.open = true;
    byId("editor-blank").hidden = entries.length > 0;
    byId("editor-last-list").hidden = entries.length > 0 || !preferences.words.get();
    byId("editor-adding-choice").hidden = !this.#hasRows;
    const { guesses = [], notes = [] } = source?.reading ?? {};
    byId("editor-reading").hidden = !source;
    byId("editor-file-name").textContent = typeof source?.list === "object" ? source.list.name : "";
    this.#drawGuesses(guesses);
    byId("editor-left-out").hidden = !notes.length;
    draw(
      byId("editor-notes"),
      notes.map((note) => h("li", {}, note.text)),
    );
  }

  /** @param {string} text Goes after whatever is waiting in the box. */
  paste(text) {
    const { draft } = this.#editor;
    this.#editor.type({ ...draft, text: this.unread ? `${draft.text}\n${text}` : text });
    if (!this.#hasRows) return void this.readText();
    this.#adding.checked = true;
    this.askToRead();
  }

  askToRead() {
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
    const before = this.#adding.checked ? contentsOf(draft).entries : [];
    const losesWork = this.#hasRows && !before.length && (draft.edited || draft.source?.before.length);
    if (losesWork && !confirm(_("Replace the rows in the table with this list?"))) return;
    this.#read(list, { overrides: {}, before });
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  #override(name, value) {
    const { source, edited } = this.#editor.draft;
    const question = _("Read the list again? The changes that you have made in the table since will be lost.");
    if (!source || !value || (edited && !confirm(question))) return this.draw();
    this.#read(unpacked(source.list), { overrides: overridden(source, name, value), before: source.before });
  }

  /**
   * @param {string | File} list
   * @param {Pick<Source, "overrides" | "before">} how
   */
  async #read(list, how) {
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
      const isNew = !Object.keys(how.overrides).length;
      const { draft } = this.#editor;
      // The box is emptied of a list that a file has replaced, which would otherwise count as unread.
      const text = typeof list === "string" || this.unread ? draft.text : "";
      this.#editor.change(withReading({ ...draft, text }, { ...how, list: kept }, reading));
      const count = reading.entries.length;
      byId("editor-status").textContent = ngettext("{count} row was read.", "{count} rows were read.", count);
      if (isNew) this.#showReading();
    }
    this.draw();
  }

  #showReading() {
    this.#adding.checked = false;
    this.#panel.open = !this.#editor.draft.entries.length;
    byId("editor-reading-title").focus({ preventScroll: true });
    byId("editor-status").scrollIntoView();
  }

  /** @param {Guess[]} guesses */
  #drawGuesses(guesses) {
    const place = byId("editor-guesses");
    draw(place, guesses.map(guessControl));
    guesses.forEach(({ name, value, multiple }, at) => {
      const control = /** @type {HTMLElement} */ (place.children[at]);
      const [select, boxes] = [control.querySelector("select"), [...control.querySelectorAll("input")]];
      if (select) select.value = value;
      for (const box of boxes) box.checked = value.split(",").includes(box.value);
      const ticked = () => boxes.flatMap((box) => (box.checked ? box.value : [])).join(",");
      control.onchange = () => this.#override(name, multiple ? ticked() : (select?.value ?? ""));
    });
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

/** @param {Guess} guess */
function guessControl({ name, label, multiple, options }) {
  if (!multiple) {
    const choices = options.map((option) => h("option", { value: option.value }, option.label));
    return h("label.field", { "data-key": name }, label, h("select", {}, choices));
  }
  const boxes = options.map((option) =>
    h("label.choice", {}, h("input", { type: "checkbox", value: option.value }), h("bdi", {}, option.label)),
  );
  return h("fieldset", { "data-key": name }, h("legend", {}, label), boxes);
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
