/**
 * The deck editor of templates/decks/editor.html, on its own page or in a room's dialog. It holds the draft, stores it
 * at every change, has the server check it, and saves it.
 *
 * @import {Contents, Failure, Problem} from "../net/deck-api.js"
 * @import {Draft} from "../state/deck-draft.js"
 * @import {Saving} from "../state/deck-saving.js"
 *
 * @typedef {object} Subject What is being edited.
 * @property {string} slot Names the place where its draft is stored.
 * @property {Contents & {version?: number}} [deck] What the draft begins as.
 * @property {{id: string, key: string}} [replaces] The deck to save over. Without one a new deck is made.
 */

import { byId, draw, h } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { checkDeck } from "../net/deck-api.js";
import * as drafts from "../state/deck-draft.js";
import { saveDeck } from "../state/deck-saving.js";
import { ownNames, rememberDeck } from "../state/own-decks.js";
import { storedDraft } from "../state/stored-drafts.js";
import { copyName, languageChoices, languageName } from "../text/deck-text.js";
import { DeckLongList } from "./deck-long-list.js";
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
  #longList = new DeckLongList(this);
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
    byId("editor-undo").onclick = () => this.#undo();
    byId("editor-discard").onclick = () => confirm(_("Discard what you haven't saved?")) && this.#discard();
    byId("editor-save").onclick = () => this.#save(this.#subject.replaces);
    byId("editor-save-new").onclick = () => this.#saveAsNew();
  }

  /** @param {Subject} subject */
  open(subject) {
    const unsaved = storedDraft(subject.slot).get();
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
    const { version, token, unconfirmed } = this.draft;
    this.#keep({ ...(this.#earlier.pop() ?? this.draft), version, token, unconfirmed });
    const next = this.draft.choosing ? "editor-use-rows" : "editor-save";
    if (!this.#earlier.length) byId(this.draft.entries.length ? next : "editor-text").focus();
  }

  /**
   * @param {Draft} draft
   * @param {number} [checkDelay]
   */
  #keep(draft, checkDelay = 0) {
    this.draft = draft;
    storedDraft(this.#subject.slot).setSoon(draft);
    this.#draw();
    clearTimeout(this.#checkTimer);
    this.#checkTimer = window.setTimeout(() => this.#check(), checkDelay);
  }

  #discard() {
    storedDraft(this.#subject.slot).set(null);
    this.open(this.#subject);
    (this.draft.entries.length ? this.#name : byId("editor-text")).focus();
  }

  #draw() {
    const { name, languages, entries, chosen, choosing } = this.draft;
    const width = entries[0]?.length;
    byId("editor-deck").hidden = !entries.length || choosing;
    byId("editor-save").hidden = choosing;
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
    byId("editor-count").textContent = chosen
      ? ngettext("{chosen} of {count} row", "{chosen} of {count} rows", entries.length, { chosen: chosen.length })
      : ngettext("{count} row", "{count} rows", entries.length);
    byId("editor-undo").hidden = !this.#earlier.length;
    this.#reader.draw();
    this.#longList.draw();
    if (!choosing) this.#rows.draw(drafts.tableOf(this.draft), languages);
  }

  /** @param {number} count */
  #addRows(count) {
    const first = drafts.tableOf(this.draft).length;
    this.change(drafts.withBlankRows(this.draft, count));
    this.#rows.field(first)?.focus();
  }

  /** @param {number} row */
  #removeRow(row) {
    this.#rows.remove(row);
    this.change(drafts.withoutRow(this.draft, row));
    (this.#rows.removeButton(row) ?? this.#rows.removeButton(row - 1) ?? byId("editor-undo", HTMLButtonElement)).focus({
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
    const contents = drafts.contentsOf(draft);
    const wanted = !draft.choosing && (this.#triedToSave || draft.source || this.#subject.deck);
    const answer = !draft.choosing && draft.entries.length ? await checkDeck(contents) : null;
    if (draft !== this.draft) return;
    const problems = (wanted && answer?.problems) || [];
    this.#showProblems(problems.filter(({ code }) => this.#triedToSave || code !== "no_name"));
    this.#rows.showAccepted(answer && "accepted" in answer ? answer.accepted : []);
  }

  /** The deck that couldn't be replaced may still be listed, under the same name. */
  async #saveAsNew() {
    if (this.#saving) return;
    this.#setSaving(true);
    const taken = this.draft.token ? [] : await ownNames(); // A retry keeps the name that its first try had.
    this.#setSaving(false);
    if (taken.includes(this.draft.name)) this.type({ ...this.draft, name: copyName(this.draft.name, taken) });
    await this.#save(undefined);
  }

  /** @param {Subject["replaces"]} replaces */
  async #save(replaces) {
    if (this.#saving || !this.#reader.confirm()) return;
    if (this.draft.choosing) return this.#longList.open();
    const [contents, { slot }] = [drafts.contentsOf(this.draft), this.#subject];
    const remember = (/** @type {Partial<Saving>} */ change) => {
      // In place, since a new draft would make a check that is under way drop its answer.
      // A room's dialog may have been closed meanwhile, and opened on another deck.
      if (slot === this.#subject.slot) storedDraft(slot).set(Object.assign(this.draft, change));
    };
    this.#triedToSave = true;
    this.#setSaving(true);
    const saved = await saveDeck(contents, this.draft, remember, replaces);
    if ("error" in saved) {
      this.#showFailure(saved.problems ? null : saved);
      this.#showProblems(saved.problems ?? []);
      if (saved.problems) this.#goTo(saved.problems[0]);
    } else {
      rememberDeck(saved, contents);
      storedDraft(slot).set(null);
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
