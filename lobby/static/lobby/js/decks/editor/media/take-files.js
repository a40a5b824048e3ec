/**
 * Decides what to do with the files that are chosen, dropped or pasted in the editor.
 *
 * @import {Position} from "../draft.js"
 * @import {EditorState} from "../editor-state.js"
 */

import { isFamily } from "../../../cards/cells.js";
import { _ } from "../../../shared/i18n.js";
import { showNotice } from "../../../shared/notices.jsx";
import { site } from "../../../shared/site.js";
import * as drafts from "../draft.js";
import { isDeckFile, isList, mediumOf } from "./file-kinds.js";
import { matchNames, onFirstSides, wordFor } from "./file-names.js";

/** What macOS and Windows leave in a folder, unseen by its owner. */
const SYSTEM_FILE = /^(\.|thumbs\.db$|desktop\.ini$)/i;

/**
 * @param {EditorState} editor
 * @param {File[]} files
 * @param {Position} [position] The cell that they were dropped on, or pasted in.
 */
export async function takeFiles(editor, files, position) {
  const { reader, uploads } = editor;
  const [media, dialog] = [files.filter(mediumOf), editor.dialog.value];
  if (!files.length) return;
  if (editor.saving.value) return showNotice(_("Wait until the deck is saved."), "problem");
  if (media.length && !site.uploads)
    return showNotice(_("This server doesn't take pictures or sounds. A word can still have an emoji."), "problem");
  const at = dialog && "at" in dialog ? dialog.at : position;
  const medium = mediumOf(files[0]);
  if (at && medium && files.length === 1) return uploads.add([{ file: files[0], medium, cells: [at] }]);

  editor.dialog.value = null;
  if (!media.length) {
    if (files.length > 1) return reader.showProblem(_("Drop one list at a time."));
    return isDeckFile(files[0]) ? reader.readDeck(files[0]) : reader.readNew(files[0]);
  }
  // A folder may hold a list and its pictures.
  const lists = files.filter(isList);
  const list = !reader.hasRows && lists.length === 1 ? lists[0] : null;
  if (list) await reader.readNew(list);
  if (list && !reader.hasRows) return;
  if (editor.draft.choosing) return showNotice(_("Choose the deck's rows first, then add their pictures."), "problem");
  const others = files.filter((file) => !mediumOf(file) && file !== list && !SYSTEM_FILE.test(file.name));
  media.sort((a, b) => a.name.localeCompare(b.name, undefined, { numeric: true }));
  const startsDeck = !reader.hasRows && media.some((file) => mediumOf(file) === "picture");
  const unmatched = startsDeck ? addAsRows(editor, media) : addByName(editor, media);
  uploads.leftOut.value = { unmatched, others };
  if (unmatched.length || others.length) editor.goTo("uploads");
}

/**
 * Gives each picture a new row, with its file's name for a word.
 *
 * @param {EditorState} editor
 * @param {File[]} files
 * @returns {File[]} Those for which there was no room, and sounds that match no word.
 */
export function addAsRows(editor, files) {
  const { draft, reader } = editor;
  const first = drafts.withoutLastBlanks(drafts.tableOf(draft)).length;
  const pictures = files
    .filter((file) => mediumOf(file) === "picture")
    .slice(0, Math.max(drafts.MOST_ENTRIES - first, 0));
  const words = pictures.map(({ name }) => wordFor(name));
  let longer = drafts.withBlankRows(draft, Math.max(first + pictures.length - drafts.tableOf(draft).length, 0));
  if (!draft.entries.length) longer = drafts.withWidth(longer, 1);
  // A family's first cell is its category.
  const column = isFamily(longer.entries[0]) ? 1 : 0;
  for (const [step, word] of words.entries()) longer = drafts.withCell(longer, first + step, column, word);
  editor.uploads.add(
    pictures.map((file, step) => ({ file, medium: "picture", cells: [{ row: first + step, column }] })),
    longer,
  );
  if (!draft.text.trim()) reader.open.value = false;
  const unnamed = words.indexOf("");
  editor.goTo(unnamed < 0 ? "count" : `cell ${first + unnamed} ${column}`);
  const rest = files.filter((file) => !pictures.includes(file));
  const sounds = rest.filter((file) => mediumOf(file) === "sound");
  return [...rest.filter((file) => !sounds.includes(file)), ...addByName(editor, sounds)];
}

/** @type {(editor: EditorState, files: File[]) => File[]} Returns those that match no word. */
function addByName(editor, files) {
  const table = drafts.tableOf(editor.draft);
  const placements = /** @type {const} */ (["picture", "sound"]).flatMap((medium) => {
    const ofMedium = files.filter((file) => mediumOf(file) === medium);
    const named = matchNames(
      ofMedium.map(({ name }) => name),
      table.map(drafts.wordsOf),
    );
    const matches = medium === "picture" ? onFirstSides(named, table) : named;
    return ofMedium.map((file, place) => ({ file, medium, cells: matches[place] }));
  });
  editor.uploads.add(placements.filter(({ cells }) => cells.length));
  return placements.filter(({ cells }) => !cells.length).map(({ file }) => file);
}

/**
 * Spreadsheets and word processors copy a picture of the text beside the text, which is what is wanted. Files and web
 * pictures may come with their names or addresses as text.
 *
 * @param {ClipboardEvent} paste
 */
export function pastedFiles({ clipboardData }) {
  const files = [...(clipboardData?.files ?? [])];
  const lines =
    clipboardData
      ?.getData("text/plain")
      .normalize()
      .match(/[^\r\n]+/g) ?? [];
  const isName = (/** @type {string} */ line) =>
    /^(https?|file|data):/.test(line) || files.some(({ name }) => line.endsWith(name.normalize()));
  return lines.every(isName) ? files : [];
}
