/**
 * The deck editor's way in for a list: a paste or a file, which is read again when a question is answered or a guess
 * is changed. A deck file is read here too.
 *
 * @import {Question} from "../deck-api.js"
 * @import {EditorState} from "./editor-state.js"
 * @import {List, Request} from "./source.js"
 */

import { signal } from "#preact";
import { _, ngettext } from "../../shared/i18n.js";
import { readDeckFile, readList } from "../deck-api.js";
import { draftOf, hasMedia, isFilled, wordsOf } from "./draft.js";
import * as sources from "./source.js";

export class ListReader {
  /** The next list goes after the table's rows, and not in their place. */
  adding = signal(false);
  problem = signal("");
  status = signal("");
  /** Why the question can't wait. */
  urgency = signal("");
  /** Counts requests, so that a slow answer never replaces a later one. */
  #request = 0;
  #editor;

  /** @param {EditorState} editor */
  constructor(editor) {
    this.#editor = editor;
    this.open = signal(!editor.draft.entries.length || this.#unread);
  }

  /** Whether the box holds text that isn't in the table. */
  get #unread() {
    const { text, source } = this.#editor.draft;
    return Boolean(text.trim()) && text !== source?.list;
  }

  get hasRows() {
    return this.#editor.draft.entries.some(isFilled);
  }

  /** @returns {boolean} Whether the list is in the table, with no question left. If not, the reader says why. */
  confirm() {
    if (this.#unread) this.#askToRead();
    else if (sources.questionOf(this.#editor.draft)) this.#insist(_("Answer this before you save the deck."));
    else return true;
    return false;
  }

  /** @param {string} text Goes after whatever is waiting in the box. */
  paste(text) {
    const { draft } = this.#editor;
    this.#editor.type({ ...draft, text: this.#unread ? `${draft.text}\n${text}` : text });
    if (!this.hasRows) return this.readText();
    this.adding.value = true;
    this.#askToRead();
  }

  readText() {
    const { text } = this.#editor.draft;
    if (text.trim()) return this.readNew(text);
    this.showProblem(_("Paste or type a list first."));
    this.#editor.goTo("text");
  }

  /** @param {string | File} list */
  async readNew(list) {
    const { draft } = this.#editor;
    const request = this.adding.value ? sources.addedTo(draft) : { overrides: {}, before: [] };
    const adding = request.before.length > 0;
    // Only the latest list can be read again, so its question could never be answered afterwards.
    if (adding && sources.questionOf(draft)) return this.#insist(_("Answer this before you add another list."));
    const hasDetails = draft.entries.flat().some((cell) => hasMedia(cell) || cell.form);
    const losesWork = this.hasRows && !adding && (draft.edited || draft.source?.before.length || hasDetails);
    if (
      (losesWork && !confirm(_("Replace the rows in the table with this list?"))) ||
      !(await this.#read(list, request))
    )
      return;
    this.adding.value = this.open.value = false;
    this.showOutcome();
  }

  /** @param {File} file A whole deck, which takes the draft's place. */
  async readDeck(file) {
    if (this.hasRows && !confirm(_("Replace what is in the editor with the deck in this file?"))) return;
    const request = this.#begin(_("Reading…"));
    const deck = await readDeckFile(file);
    if (request !== this.#request) return;
    if ("error" in deck) return this.showProblem(deck.error);
    const { version, token, unconfirmed, text } = this.#editor.draft;
    this.open.value = this.#unread;
    this.#editor.change({ ...draftOf(deck), version, token, unconfirmed, text: this.#unread ? text : "" });
    this.status.value = ngettext("{count} row was read.", "{count} rows were read.", deck.entries.length);
    this.#editor.goTo("count");
  }

  /**
   * @param {Question} question
   * @param {string} value
   */
  async answer({ name, options }, value) {
    const { draft } = this.#editor;
    if (draft.edited && value === options[0].value) {
      this.#begin("");
      this.#editor.change(sources.withReadingConfirmed(draft));
    } else if (!(await this.override(name, value))) return;
    this.showOutcome();
  }

  /**
   * @param {string} name
   * @param {string} value
   */
  async override(name, value) {
    const { source, edited } = this.#editor.draft;
    const question = _("Read the list again? The changes that you have made in the table since will be lost.");
    if (!source || !value || (edited && !confirm(question))) return false;
    return this.#read(unpacked(source.list), { ...source, overrides: sources.overridden(source, name, value) });
  }

  /** Goes to the first thing that there is to say. */
  showOutcome() {
    this.#editor.goTo("question", "sides", "how");
  }

  /** @param {string} problem */
  showProblem(problem) {
    [this.problem.value, this.status.value, this.open.value] = [problem, "", true];
  }

  #askToRead() {
    this.showProblem(_("This list isn't in the table yet. Read it, or empty the box."));
    this.#editor.goTo("read");
  }

  /** @param {string} urgency */
  #insist(urgency) {
    this.urgency.value = urgency;
    this.showOutcome();
  }

  /** @param {string} status */
  #begin(status) {
    [this.problem.value, this.urgency.value, this.status.value] = ["", "", status];
    return ++this.#request;
  }

  /**
   * @param {string | File} list
   * @param {Request} how
   * @returns {Promise<boolean>} Whether it is now in the table.
   */
  async #read(list, how) {
    const words = () => JSON.stringify(this.#editor.draft.entries.map(wordsOf));
    const [request, wordsBefore] = [this.#begin(_("Reading…")), words()];
    const reading = await readList(list, how.overrides);
    const kept = "error" in reading ? "" : await packed(list);
    const { draft } = this.#editor;
    if (request !== this.#request) return false;
    if ("error" in reading || words() !== wordsBefore) {
      this.showProblem("error" in reading ? reading.error : _("The table changed meanwhile. Try again."));
      return false;
    }
    // The box is emptied of a list that a file has replaced, which would otherwise count as unread.
    const text = typeof list === "string" || this.#unread ? draft.text : "";
    this.#editor.change(sources.withReading({ ...draft, text }, { ...how, list: kept }, reading));
    const [before, after] = [draft, this.#editor.draft].map(({ entries }) => entries.flat().filter(hasMedia).length);
    const lost = ngettext(
      "{count} word with a picture or a sound is no longer in the table. Undo brings it back.",
      "{count} words with a picture or a sound are no longer in the table. Undo brings them back.",
      before - after,
    );
    const read = ngettext("{count} row was read.", "{count} rows were read.", reading.entries.length);
    this.status.value = before > after ? `${read} ${lost}` : read;
    return true;
  }
}

/**
 * A file is stored with the draft, so that its guesses can still be changed after a reload.
 *
 * @type {(list: string | File) => Promise<List>}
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
