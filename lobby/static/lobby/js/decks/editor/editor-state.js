/**
 * The deck editor's state. It holds the draft, stores it at every change, has the server check it, and saves it.
 *
 * @import {Contents, Failure, Problem} from "../deck-api.js"
 * @import {Cell, Draft, Position} from "./draft.js"
 * @import {Saving} from "./saving.js"
 *
 * @typedef {object} Subject What is being edited.
 * @property {string} slot Names the place where its draft is stored.
 * @property {Contents & {version?: number}} [deck] What the draft begins as.
 * @property {{id: string, key: string}} [replaces] The deck to save over. Without one a new deck is made.
 *
 * @typedef {"text" | "read" | "status" | "question" | "sides" | "how" | "long" | "name" | "width" | "count" | "add" | "undo"
 *   | "save" | "uploads" | `${"language" | "remove"} ${number}` | `${"cell" | "card" | "form"} ${number} ${number}`
 *   | `sentence ${number} ${string}`} Control One that can be gone to.
 *
 * @typedef {{name: "emoji" | "sentence"} | {name: "cell" | "voice", at: Position}} OpenDialog
 */

import { signal } from "#preact";
import { afterDrawing } from "../../shared/hooks.js";
import { _ } from "../../shared/i18n.js";
import { checkDeck } from "../deck-api.js";
import { copyName } from "../deck-text.js";
import { ownNames } from "../own-decks.js";
import * as drafts from "./draft.js";
import { ListReader } from "./list-reader.js";
import { Uploads } from "./media/uploads.js";
import { saveDeck } from "./saving.js";
import { withGap } from "./sentence/phrases.js";
import { storedDraft } from "./stored-drafts.js";

const CHECK_DELAY_MS = 600;

/** @type {Map<string, EditorState>} The latest in each slot. */
const opened = new Map();

export class EditorState {
  dialog = signal(/** @type {OpenDialog | null} */ (null));
  /** The drafts before each change that Undo can take back. */
  earlier = signal(/** @type {Draft[]} */ ([]));
  problems = signal(/** @type {(Problem & {control: Control})[]} */ ([]));
  /** For each side of each row, what a typed quiz accepts, with the cell itself first. */
  accepted = signal(/** @type {string[][][]} */ ([]));
  failure = signal(/** @type {Failure | null} */ (null));
  saving = signal(false);
  /** @type {Map<Control, HTMLElement | null>} */
  #controls = new Map();
  #triedToSave = false;
  #checkTimer = 0;
  #draft;
  #onSaved;

  /**
   * @param {Subject} subject
   * @param {(id: string) => unknown} onSaved
   */
  constructor(subject, onSaved) {
    const unsaved = storedDraft(subject.slot).get();
    this.subject = subject;
    this.restored = Boolean(unsaved);
    this.#onSaved = onSaved;
    this.#draft = signal(unsaved ?? drafts.draftOf(subject.deck));
    this.reader = new ListReader(this);
    this.uploads = new Uploads(this);
    opened.set(subject.slot, this);
    this.#check();
  }

  /**
   * An editor that was closed goes on uploading into its draft. A second one in its slot would be written over.
   *
   * @param {Subject} subject
   * @param {(id: string) => unknown} onSaved
   */
  static open(subject, onSaved) {
    const earlier = opened.get(subject.slot);
    if (!earlier?.uploads.busy) return new EditorState(subject, onSaved);
    [earlier.#onSaved, earlier.dialog.value] = [onSaved, null];
    return earlier;
  }

  get draft() {
    return this.#draft.value;
  }

  /** @param {Control} control Its attributes, which mark it if it has a problem. */
  attributesOf(control) {
    const problem = this.problems.value.findIndex((each) => each.control === control && control !== "add");
    const ref = (/** @type {HTMLElement | null} */ element) => void this.#controls.set(control, element);
    return { ref, ...(problem >= 0 && { "aria-invalid": true, "aria-describedby": `editor-problem-${problem}` }) };
  }

  /** @param {Control[]} controls The first that is there gets the focus. */
  goTo(...controls) {
    afterDrawing(() => {
      const element = controls.map((control) => this.#controls.get(control)).find(Boolean);
      if (element?.matches("input")) element.closest("details")?.setAttribute("open", "");
      element?.focus({ preventScroll: true });
      element?.scrollIntoView({ block: element.matches("input, select, button") ? "nearest" : "start" });
    });
  }

  /** @param {Control} control One with a problem, which may be in a dialog. */
  goToProblem(control) {
    const [kind, row, column] = control.split(" ");
    if (kind === "sentence" || kind === "form") this.dialog.value = { name: "sentence" };
    if (kind === "card") this.dialog.value = { name: "cell", at: { row: Number(row), column: Number(column) } };
    else this.goTo(control);
  }

  /** @param {Draft} draft After typing. Undo would lose what was typed, so it is no longer offered. */
  type(draft) {
    this.#keep(draft, [], CHECK_DELAY_MS);
  }

  /** @param {Draft} draft After a change that Undo can take back. */
  change(draft) {
    this.#keep(draft, [...this.earlier.value, this.draft], 0);
  }

  /** @param {(cell: Cell) => Cell} change Completes an earlier change, so it is made in what Undo brings back too. */
  amend(change) {
    const amended = (/** @type {Draft} */ draft) => drafts.withEachCell(draft, change);
    this.#keep(amended(this.draft), this.earlier.value.map(amended), CHECK_DELAY_MS);
  }

  undo() {
    const [{ version, token, unconfirmed }, earlier] = [this.draft, this.earlier.value];
    this.#keep({ ...(earlier.at(-1) ?? this.draft), version, token, unconfirmed }, earlier.slice(0, -1), 0);
    this.goTo("undo", "save", "text");
  }

  /** @param {number} count */
  addRows(count) {
    const first = drafts.tableOf(this.draft).length;
    this.change(drafts.withBlankRows(this.draft, count));
    this.goTo(`cell ${first} 0`);
  }

  /** The deck that couldn't be replaced may still be listed, under the same name. */
  async saveAsNew() {
    if (this.saving.value) return;
    this.saving.value = true;
    const taken = this.draft.token ? [] : await ownNames(); // A retry keeps the name that its first try had.
    this.saving.value = false;
    if (taken.includes(this.draft.name)) this.type({ ...this.draft, name: copyName(this.draft.name, taken) });
    await this.save(undefined);
  }

  /** @param {Subject["replaces"]} replaces */
  async save(replaces) {
    if (this.saving.value || !this.reader.confirm()) return;
    this.saving.value = true;
    if (await this.uploads.confirm()) await this.#send(replaces);
    this.saving.value = false;
  }

  /** @param {Subject["replaces"]} replaces */
  async #send(replaces) {
    const [contents, stored] = [drafts.contentsOf(this.draft), storedDraft(this.subject.slot)];
    // In place, since a new draft would make a check that is under way drop its answer.
    const remember = (/** @type {Partial<Saving>} */ change) => stored.set(Object.assign(this.draft, change));
    this.#triedToSave = true;
    const saved = await saveDeck(contents, this.draft, remember, replaces);
    if ("error" in saved) {
      this.failure.value = saved.problems ? null : saved;
      this.#showProblems(saved.problems ?? []);
      if (saved.problems) this.goToProblem(this.problems.value[0].control);
    } else {
      stored.set(null);
      await this.#onSaved(saved.id);
    }
  }

  /**
   * @param {Draft} draft
   * @param {Draft[]} earlier
   * @param {number} checkDelay
   */
  #keep(draft, earlier, checkDelay) {
    [this.#draft.value, this.earlier.value] = [draft, earlier];
    storedDraft(this.subject.slot).setSoon(draft);
    clearTimeout(this.#checkTimer);
    this.#checkTimer = setTimeout(() => this.#check(), checkDelay);
  }

  /** Rows that are still being typed would be all problems, so they are left alone until a save is tried. */
  async #check() {
    const { draft } = this;
    const answer = await (!draft.choosing && draft.entries.length ? checkDeck(drafts.contentsOf(draft)) : null);
    if (draft !== this.draft) return;
    const problems = ((this.#triedToSave || draft.source || this.subject.deck) && answer?.problems) || [];
    this.#showProblems(problems.filter(({ code }) => this.#triedToSave || code !== "no_name"));
    this.accepted.value = answer && "accepted" in answer ? answer.accepted : [];
  }

  /** @param {Problem[]} problems */
  #showProblems(problems) {
    const table = drafts.tableOf(this.draft);
    this.problems.value = problems.map((problem) => {
      const row = problem.row ?? 0;
      const unnamed = problem.code === "empty_cell" ? (table[row - 1]?.findIndex(drafts.needsName) ?? -1) : -1;
      if (unnamed < 0) return { ...problem, control: controlOf(problem, this.draft) };
      const text = _("Row {row}: its picture needs a name, which is said aloud and can be hidden.", { row });
      return { ...problem, text, control: `cell ${row - 1} ${unnamed}` };
    });
  }
}

/**
 * The control with which a problem is mended. Of two cells that repeat, it is the later.
 *
 * @type {(problem: Problem, draft: Draft) => Control}
 */
function controlOf({ code, row, word }, draft) {
  if (code === "no_name" || code === "name_too_long") return "name";
  if (code === "bad_language") return `language ${draft.languages.indexOf(word)}`;
  if (code === "bad_columns") return "width";
  if (code === "bad_question" || code === "sentence_too_long") return sentenceControl(code, word, draft);
  const [table, filled] = [drafts.tableOf(draft), drafts.contentsOf(draft).entries.length];
  if (!row) return filled < table.length ? `cell ${filled} 0` : "add";
  const cells = table[row - 1]?.map(({ text }) => tidied(text)) ?? [];
  const repeatsMember = code === "repeated" && cells.slice(1).filter((cell) => cell === word).length > 1;
  const column = repeatsMember ? cells.lastIndexOf(word) : cells.indexOf(code === "empty_cell" ? "" : word);
  const kind = code === "form_too_long" ? "form" : code === "bad_media" ? "card" : "cell";
  return `${kind} ${row - 1} ${Math.max(column, 0)}`;
}

/** @type {(code: string, word: string, draft: Draft) => Control} */
function sentenceControl(code, word, { sentences }) {
  const parts = /** @type {const} */ (["question", "yes", "no"]).slice(0, code === "bad_question" ? 1 : 3);
  for (const [side, sentence] of sentences.entries())
    for (const part of parts)
      if (sentence && withGap(tidied(sentence[part] ?? "")) === withGap(word)) return `sentence ${side} ${part}`;
  return "sentence 0 question";
}

/** @param {string} text As the server names it in a problem. */
function tidied(text) {
  return text.trim().replace(/\s+/g, " ").normalize();
}
