/**
 * The deck editor, on its own page or in a room's dialog. No field has a maxlength: what is too long is named as a
 * problem, and never cut.
 *
 * @import {Subject} from "./editor-state.js"
 */

import { useState } from "#preact";
import { useEvent } from "../../shared/hooks.js";
import { _, ngettext } from "../../shared/i18n.js";
import { Button, Problem } from "../../shared/parts.jsx";
import { DeckTable } from "./deck-table.jsx";
import { FEWEST_ENTRIES, MOST_ENTRIES, tableOf } from "./draft.js";
import { EditorState } from "./editor-state.js";
import { EmojiDialog } from "./emoji-dialog.jsx";
import { ListPanel, Reading } from "./list-panels.jsx";
import { LongList } from "./long-list.jsx";
import { CellDialog } from "./media/cell-dialog.jsx";
import { pastedFiles, takeFiles } from "./media/take-files.js";
import { UploadProgress, UploadReport } from "./media/upload-report.jsx";
import { SentenceDialog } from "./sentence/sentence-dialog.jsx";
import { storedDraft } from "./stored-drafts.js";

const MOST_PROBLEMS_LISTED = 50;
/** The refusals after which the draft can't replace its deck: a wrong key, a deleted deck, and a later version. */
const CANNOT_REPLACE = [403, 404, 409];
const UNAVAILABLE = 503;

/** @param {{subject: Subject, onSaved: (id: string) => unknown}} props */
export function Editor({ subject, onSaved }) {
  const [editor, setEditor] = useState(() => EditorState.open(subject, onSaved));
  const [dropping, setDropping] = useState(false);
  const { entries, choosing } = editor.draft;
  function discard() {
    if (!confirm(_("Discard what you haven't saved?"))) return;
    editor.uploads.stop();
    storedDraft(subject.slot).set(null);
    const fresh = new EditorState(subject, onSaved);
    setEditor(fresh);
    fresh.goTo("name", "text");
  }
  /** @param {DragEvent} drag */
  function follow(drag) {
    const { types = [], files = [] } = drag.dataTransfer ?? {};
    if (!types.includes("Files")) return;
    drag.preventDefault();
    setDropping(drag.type === "dragover");
    cellAround(drag.target)?.toggleAttribute("data-dropping", drag.type === "dragover");
    if (drag.type === "drop") takeFiles(editor, [...files], positionOf(drag.target));
  }
  // On the window, since a paste goes to the page's body while nothing has the focus.
  useEvent("paste", (paste) => {
    const files = pastedFiles(/** @type {ClipboardEvent} */ (paste));
    if (!files.length) return;
    paste.preventDefault();
    takeFiles(editor, files, positionOf(paste.target));
  });
  useEvent("beforeunload", (leaving) => editor.uploads.busy && leaving.preventDefault());
  const dialog = editor.dialog.value;
  return (
    <div id="editor" class={dropping ? "dropping" : ""} onDragOver={follow} onDragLeave={follow} onDrop={follow}>
      {editor.restored && (
        <p class="warning with-action">
          <span>{_("This is your draft, which isn't saved yet.")}</span>
          <Button kind="link" words={_("Discard it")} onClick={discard} />
        </p>
      )}
      <ListPanel editor={editor} />
      <Reading editor={editor} />
      <UploadReport editor={editor} />
      {choosing ? <LongList editor={editor} /> : entries.length > 0 && <DeckTable editor={editor} />}
      {(entries.length > 0 || editor.earlier.value.length > 0) && <Actions editor={editor} />}
      {dialog?.name === "emoji" && <EmojiDialog editor={editor} />}
      {dialog?.name === "sentence" && <SentenceDialog editor={editor} />}
      {/* A list that was still being read may have replaced the cell. */}
      {dialog && "at" in dialog && tableOf(editor.draft)[dialog.at.row]?.[dialog.at.column] && (
        <CellDialog editor={editor} {...dialog} />
      )}
    </div>
  );
}

/** @param {EventTarget | null} target */
function cellAround(target) {
  return target instanceof Element ? target.closest("[data-position]") : null;
}

/** @param {EventTarget | null} target */
function positionOf(target) {
  const [row, column] = cellAround(target)?.getAttribute("data-position")?.split(" ").map(Number) ?? [];
  return row === undefined ? undefined : { row, column };
}

/** @param {{editor: EditorState}} props */
function Actions({ editor }) {
  const [{ draft, subject }, problems, failure] = [editor, editor.problems.value, editor.failure.value];
  const [refused, setRefused] = useState(/** @type {unknown} */ (null));
  const count = draft.chosen?.length ?? 0;
  // Fewer rows than a deck needs are let through, since more can be typed in the table.
  function takeRows() {
    if (!count || count > MOST_ENTRIES) return setRefused(draft);
    editor.change({ ...draft, choosing: false });
    editor.goTo("count");
  }
  const trouble =
    refused === draft
      ? _("Choose {least} to {most} rows.", { least: FEWEST_ENTRIES, most: MOST_ENTRIES })
      : failure?.error;
  return (
    <div id="editor-actions">
      <ul id="editor-problems" aria-labelledby="editor-tally">
        {problems.slice(0, MOST_PROBLEMS_LISTED).map(({ text, control }, place) => (
          <li>
            <button id={`editor-problem-${place}`} onClick={() => editor.goToProblem(control)}>
              {text}
            </button>
          </li>
        ))}
      </ul>
      <Problem
        id="editor-failure"
        text={failure?.status === UNAVAILABLE ? `${trouble} ${_("Your draft is still here.")}` : trouble}
      />
      <UploadProgress editor={editor} />
      <div class="buttons">
        <b
          id="editor-tally"
          class={!draft.choosing ? "problem" : count > MOST_ENTRIES ? "chosen problem" : "chosen"}
          role="status"
        >
          {draft.choosing
            ? ngettext("{count} chosen", "{count} chosen", count)
            : problems.length > 0 && ngettext("{count} problem", "{count} problems", problems.length)}
        </b>
        {editor.earlier.value.length > 0 && (
          <Button words={_("Undo")} {...editor.attributesOf("undo")} onClick={() => editor.undo()} />
        )}
        {!draft.choosing && subject.replaces && CANNOT_REPLACE.includes(failure?.status ?? 0) && (
          <Button words={_("Save as a new deck")} onClick={() => editor.saveAsNew()} />
        )}
        <Button
          kind="primary"
          words={draft.choosing ? _("Use these rows") : _("Save the deck")}
          {...editor.attributesOf("save")}
          aria-disabled={editor.saving.value}
          onClick={draft.choosing ? takeRows : () => editor.save(subject.replaces)}
        />
      </div>
    </div>
  );
}
