/**
 * Uploads an editor's pictures and sounds, a few at a time. A cell holds its upload's key meanwhile, and then its id.
 *
 * @import {Cell, Draft, Medium, Position} from "../draft.js"
 * @import {EditorState} from "../editor-state.js"
 *
 * @typedef {object} Upload One that is waiting, running or has failed.
 * @property {string} key
 * @property {Medium} medium
 * @property {string} name
 * @property {File} [file] Without one it can't be tried again.
 * @property {string} [error]
 */

import { signal } from "#preact";
import { _, ngettext } from "../../../shared/i18n.js";
import { uploadMedia } from "../../deck-api.js";
import { cellAt, tableOf, withDetails } from "../draft.js";
import { newToken } from "../saving.js";

const AT_ONCE = 3;
const MEDIA = /** @type {const} */ (["picture", "sound"]);
/** The statuses that refuse the file itself, so that sending it again is no use. */
const UNREADABLE = 400;
const REFUSALS = [UNREADABLE, 413, 415];

export class Uploads {
  /** How many have ended, either way, since none was waiting. */
  ended = signal(0);
  /** How many of those were added. */
  added = signal(0);
  /** Of the files that were last given together: media that match no word, and files that aren't media. */
  leftOut = signal({ unmatched: /** @type {File[]} */ ([]), others: /** @type {File[]} */ ([]) });
  #all = signal(/** @type {Upload[]} */ ([]));
  /** @type {Set<Upload>} */
  #running = new Set();
  /** @type {(() => void) | undefined} */
  #onIdle;
  #editor;

  /** @param {EditorState} editor Its stored draft may await files that went with the page. */
  constructor(editor) {
    this.#editor = editor;
    const error = _("The page was closed before this was uploaded. Add it again.");
    this.#all.value = editor.draft.entries
      .flat()
      .flatMap(({ text, awaits }) =>
        MEDIA.flatMap((medium) => (awaits?.[medium] ? [{ key: awaits[medium], medium, name: text, error }] : [])),
      );
  }

  get waiting() {
    return this.#all.value.filter(({ error }) => !error);
  }

  /** Those that a cell in the table is still without. */
  get failed() {
    const cells = tableOf(this.#editor.draft).flat();
    return this.#all.value.filter(
      ({ key, medium, error }) => error && cells.some(({ awaits }) => awaits?.[medium] === key),
    );
  }

  get busy() {
    return this.waiting.length > 0;
  }

  /** @type {(cell: Cell, medium: Medium) => Upload | undefined} */
  of(cell, medium) {
    const key = cell.awaits?.[medium];
    return key ? this.#all.value.find((upload) => upload.key === key) : undefined;
  }

  /** @param {Cell} cell */
  waitsFor(cell) {
    return MEDIA.map((medium) => this.of(cell, medium)).some((upload) => upload && !upload.error);
  }

  /**
   * @param {{file: File, medium: Medium, cells: Position[]}[]} placements
   * @param {Draft} [draft] One with new rows for them, so that a single Undo takes back both.
   */
  add(placements, draft = this.#editor.draft) {
    if (!placements.length) return;
    const uploads = placements.map(({ file, medium, cells }) => {
      const key = newToken();
      for (const at of cells) {
        const { awaits } = cellAt(draft, at);
        draft = withDetails(draft, at, { awaits: { ...awaits, [medium]: key } });
      }
      return { key, medium, name: file.name, file };
    });
    this.#editor.change(draft);
    this.#queue(uploads);
  }

  /** @type {(at: Position, medium: Medium) => void} */
  remove(at, medium) {
    const { draft } = this.#editor;
    const awaits = { ...cellAt(draft, at).awaits, [medium]: undefined };
    const shown = medium === "picture" && { hide_word: false };
    this.#editor.change(withDetails(draft, at, { [medium]: "", awaits, ...shown }));
  }

  retry() {
    this.#queue(this.failed.filter(({ file }) => file).map((upload) => ({ ...upload, error: "" })));
  }

  stop() {
    const error = _("The upload was stopped.");
    this.#running.clear();
    this.#all.value = this.#all.value.map((upload) => (upload.error ? upload : { ...upload, error }));
    this.#next();
  }

  /** Forgets what failed or was left out. */
  dismiss() {
    const { failed } = this;
    if (failed.length) this.#settle(failed, "");
    [this.leftOut.value, this.added.value] = [{ unmatched: [], others: [] }, 0];
  }

  /** @returns {Promise<boolean>} Once none is waiting, whether to save the deck. */
  async confirm() {
    if (this.busy) await new Promise((resolve) => (this.#onIdle = () => resolve(null)));
    const { length } = this.failed;
    const question = ngettext(
      "{count} file wasn't uploaded. Save the deck without it?",
      "{count} files weren't uploaded. Save the deck without them?",
      length,
    );
    if (!length || confirm(question)) return true;
    this.#editor.goTo("uploads");
    return false;
  }

  /** @param {Upload[]} uploads */
  #queue(uploads) {
    if (!this.busy) this.ended.value = this.added.value = 0;
    const others = this.#all.value.filter(({ key }) => !uploads.some((upload) => upload.key === key));
    this.#all.value = [...others, ...uploads];
    this.#next();
  }

  #next() {
    for (const upload of this.waiting)
      if (upload.file && this.#running.size < AT_ONCE && !this.#running.has(upload)) this.#send(upload, upload.file);
    if (!this.busy) this.#onIdle?.();
  }

  /** @type {(upload: Upload, file: File) => Promise<void>} */
  async #send(upload, file) {
    this.#running.add(upload);
    const answer = await uploadMedia(file);
    if (!this.#running.delete(upload)) return;
    this.ended.value++;
    if ("error" in answer) this.#fail(upload, answer.error, answer.status);
    // The server goes by a file's contents, and its name may have said otherwise.
    else if (answer.id.endsWith(".mp3") !== (upload.medium === "sound"))
      this.#fail(upload, _("This file isn't the kind that its name says."), UNREADABLE);
    else {
      this.#settle([upload], answer.id);
      this.added.value++;
    }
    this.#next();
  }

  /** @type {(upload: Upload, error: string, status: number) => void} */
  #fail(upload, error, status) {
    const file = REFUSALS.includes(status) ? undefined : upload.file;
    this.#all.value = this.#all.value.map((each) => (each === upload ? { ...upload, error, file } : each));
  }

  /** @type {(uploads: Upload[], id: string) => void} With no id, their cells keep what they had. */
  #settle(uploads, id) {
    this.#all.value = this.#all.value.filter((upload) => !uploads.includes(upload));
    this.#editor.amend((cell) => {
      for (const { key, medium } of uploads)
        if (cell.awaits?.[medium] === key)
          cell = { ...cell, [medium]: id || cell[medium], awaits: { ...cell.awaits, [medium]: undefined } };
      return cell;
    });
  }
}
