/**
 * The deck editor of templates/decks/editor.html, on its own page or in a room's dialog. It holds the draft, stores it
 * at every change, has the server check it, and saves it.
 *
 * @import {Contents, Failure, Problem} from "../net/deck-api.js"
 * @import {Draft} from "../state/deck-draft.js"
 *
 * @typedef {object} Subject What is being edited.
 * @property {string} slot Names the place where its draft is stored.
 * @property {Contents & {version?: number}} [deck] What the draft begins as.
 * @property {{id: string, key: string}} [replaces] The deck to save over. Without one a new deck is made.
 */

import { byId, draw, h } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { checkDeck, saveDeck } from "../net/deck-api.js";
import * as drafts from "../state/deck-draft.js";
import { rememberDeck } from "../state/own-decks.js";
import { languageChoices, languageName } from "../text/deck-text.js";
import { DeckReader } from "./deck-reader.js";
import { DeckRows } from "./deck-rows.js";

const CHECK_DELAY_MS = 600;
const MOST_PROBLEMS_LISTED = 50;
/** The refusals after which the draft can't replace its deck: a wrong key, a deleted deck, and a later version. */
const CANNOT_REPLACE = [403, 404, 409];
const UNAVAILABLE = 503;

export class DeckEditor {
  draft = drafts.draftOf();
  /** @type {Subject} */
  #subject = { slot: "" };
  /** @type {Draft[]} The drafts before each change that Undo can take back. */
  #earlier = [];
  #name = byId("editor-name", HTMLInputElement);
  #width = byId("editor-width", HTMLSelectElement);
  #languages = ["editor-language-1", "editor-language-2"].map((id) => byId(id, HTMLSelectElement));
  #reader = new DeckReader(this);
  #rows = new DeckRows({
    onType: (row, column, text) => this.type(drafts.withCell(this.draft, row, column, text)),
    onRemove: (row) => this.#removeRow(row),
    onAdd: () => this.#addRows(1),
    onPasteList: (text) => this.#reader.paste(text),
  });
  #triedToSave = false;
  #saving = false;
  #checkTimer = 0;
  #onSaved;

  /** @param {(id: string) => unknown} onSaved */
  constructor(onSaved) {
    this.#onSaved = onSaved;
    this.#name.oninput = () => this.type({ ...this.draft, name: this.#name.value });
    this.#width.onchange = () => this.#changeWidth(Number(this.#width.value));
    for (const select of this.#languages) {
      select.append(...languageChoices().map(([tag, name]) => new Option(name, tag)));
      select.onchange = () => this.type({ ...this.draft, languages: this.#languages.map(({ value }) => value) });
    }
    byId("editor-blank").onclick = () => {
      byId("editor-list", HTMLDetailsElement).open = false;
      this.#addRows(drafts.FEWEST_ENTRIES);
    };
    byId("editor-add").onclick = () => this.#addRows(1);
    byId("editor-swap").onclick = () => this.change(drafts.withSidesSwapped(this.draft));
    byId("editor-trim").onclick = () =>
      this.change(drafts.withEntries(this.draft, this.draft.entries.slice(0, drafts.MOST_ENTRIES)));
    byId("editor-undo").onclick = () => this.#undo();
    byId("editor-discard").onclick = () => confirm(_("Discard what you haven't saved?")) && this.#discard();
    byId("editor-save").onclick = () => this.#save(this.#subject.replaces);
    byId("editor-save-new").onclick = () => this.#save(undefined);
  }

  /** @param {Subject} subject */
  open(subject) {
    const unsaved = drafts.storedDraft(subject.slot).get();
    [this.#subject, this.#earlier, this.#triedToSave] = [subject, [], false];
    this.draft = unsaved ?? drafts.draftOf(subject.deck);
    byId("editor-restored").hidden = !unsaved;
    this.#reader.reset();
    this.#showFailure(null);
    this.#draw();
    this.#check();
    byId("editor").hidden = false; // What was pasted before this script arrived would be overwritten.
  }

  /** @param {Draft} draft After typing. Undo would lose what was typed, so it is no longer offered. */
  type(draft) {
    this.#earlier = [];
    this.#keep(draft, CHECK_DELAY_MS);
  }

  /** @param {Draft} draft After a change that Undo can take back. */
  change(draft) {
    this.#earlier.push(this.draft);
    this.#keep(draft);
  }

  #undo() {
    this.#keep(this.#earlier.pop() ?? this.draft);
    if (!this.#earlier.length) byId(this.draft.entries.length ? "editor-save" : "editor-text").focus();
  }

  /**
   * @param {Draft} draft
   * @param {number} [checkDelay]
   */
  #keep(draft, checkDelay = 0) {
    this.draft = draft;
    drafts.storedDraft(this.#subject.slot).set(draft);
    this.#draw();
    clearTimeout(this.#checkTimer);
    this.#checkTimer = window.setTimeout(() => this.#check(), checkDelay);
  }

  #discard() {
    drafts.storedDraft(this.#subject.slot).set(null);
    this.open(this.#subject);
    (this.draft.entries.length ? this.#name : byId("editor-text")).focus();
  }

  #draw() {
    const { name, languages, entries } = this.draft;
    const width = entries[0]?.length;
    byId("editor-deck").hidden = !entries.length;
    byId("editor-actions").hidden = !entries.length && !this.#earlier.length;
    if (this.#name.value !== name) this.#name.value = name;
    this.#width.value = String(width);
    this.#languages.forEach((select, side) => {
      const tag = languages[side] ?? "";
      if (![...select.options].some(({ value }) => value === tag)) select.add(new Option(languageName(tag), tag));
      select.value = tag;
    });
    byId("editor-language-label").textContent = width === 2 ? _("First side's language") : _("Language");
    for (const part of byId("editor").querySelectorAll("[data-two-sided]")) part.toggleAttribute("hidden", width !== 2);
    byId("editor-count").textContent = ngettext("{count} row", "{count} rows", entries.length);
    byId("editor-trim").hidden = entries.length <= drafts.MOST_ENTRIES;
    byId("editor-undo").hidden = !this.#earlier.length;
    this.#reader.draw();
    this.#rows.draw(entries, languages);
  }

  /** @param {number} count */
  #addRows(count) {
    const first = this.draft.entries.length;
    this.change(drafts.withBlankRows(this.draft, count));
    this.#rows.field(first)?.focus();
  }

  /** @param {number} row */
  #removeRow(row) {
    const rest = this.draft.entries.filter((_entry, place) => place !== row);
    this.#rows.remove(row);
    this.change(drafts.withEntries(this.draft, rest));
    (this.#rows.removeButton(Math.min(row, rest.length - 1)) ?? byId("editor-undo", HTMLButtonElement)).focus({
      preventScroll: true,
    });
  }

  /** @param {number} width */
  #changeWidth(width) {
    const losesText = this.draft.entries.some((entry) => drafts.hasText(entry.slice(width)));
    if (losesText && !confirm(_("That has fewer columns. Remove the words in the others?"))) this.#draw();
    else this.change(drafts.withWidth(this.draft, width));
  }

  /** Rows that are still being typed would be all problems, so they are left alone until a save is tried. */
  async #check() {
    const { draft } = this;
    const wanted = draft.entries.length && (this.#triedToSave || draft.source || this.#subject.deck);
    const answer = wanted ? await checkDeck(drafts.contentsOf(draft)) : { problems: [] };
    if (draft !== this.draft) return;
    this.#showProblems((answer.problems ?? []).filter(({ code }) => this.#triedToSave || code !== "no_name"));
  }

  /** @param {Subject["replaces"]} replaces */
  async #save(replaces) {
    if (this.#saving) return;
    if (this.#reader.unread) return this.#reader.askToRead();
    const [contents, { slot }] = [drafts.contentsOf(this.draft), this.#subject];
    this.#triedToSave = true;
    this.#setSaving(true);
    const saved = await saveDeck(contents, replaces && { ...replaces, version: this.draft.version });
    if ("error" in saved) {
      this.#showFailure(saved.problems ? null : saved);
      this.#showProblems(saved.problems ?? []);
      if (saved.problems) this.#goTo(saved.problems[0]);
    } else {
      rememberDeck(saved, contents);
      drafts.storedDraft(slot).set(null);
      await this.#onSaved(saved.id);
    }
    this.#setSaving(false);
  }

  /** @param {boolean} saving What was typed meanwhile wouldn't be saved, so the fields take none. */
  #setSaving(saving) {
    this.#saving = saving;
    byId("editor-save").ariaDisabled = String(saving);
    for (const field of byId("editor").querySelectorAll("input")) field.readOnly = saving;
  }

  /** @param {Failure | null} failure */
  #showFailure(failure) {
    const kept = failure?.status === UNAVAILABLE ? ` ${_("Your draft is still here.")}` : "";
    byId("editor-failure").textContent = (failure?.error ?? "") + kept;
    const cannotReplace = this.#subject.replaces && CANNOT_REPLACE.includes(failure?.status ?? 0);
    byId("editor-save-new").hidden = !cannotReplace;
  }

  /** @param {Problem[]} problems */
  #showProblems(problems) {
    for (const field of byId("editor").querySelectorAll("[aria-invalid]")) {
      field.removeAttribute("aria-invalid");
      field.removeAttribute("aria-describedby");
    }
    const items = problems.slice(0, MOST_PROBLEMS_LISTED).map((problem, place) => {
      const id = `editor-problem-${place}`;
      this.#controlOf(problem)?.setAttribute("aria-describedby", id);
      return h("li", {}, h("button", { id, type: "button", onclick: () => this.#goTo(problem) }, problem.text));
    });
    for (const problem of problems) this.#controlOf(problem)?.setAttribute("aria-invalid", "true");
    draw(byId("editor-problems"), items);
    const count = ngettext("{count} problem", "{count} problems", problems.length);
    draw(byId("editor-problem-count"), problems.length > 0 && count);
  }

  /** @param {Problem} problem */
  #controlOf(problem) {
    if (problem.code === "no_name" || problem.code === "name_too_long") return this.#name;
    if (problem.code === "bad_language") return this.#languages.find(({ value }) => value === problem.word);
    if (problem.code === "bad_columns") return this.#width;
    return this.#rows.fieldOf(problem);
  }

  /** @param {Problem} problem */
  #goTo(problem) {
    const firstBlank = this.#rows.field(drafts.contentsOf(this.draft).entries.length);
    const control = this.#controlOf(problem) ?? firstBlank ?? byId("editor-add", HTMLButtonElement);
    control.focus({ preventScroll: true });
    control.scrollIntoView({ block: "center" });
  }
}
