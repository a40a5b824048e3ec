/**
 * How far the editor's uploads are, and which files didn't reach a card.
 *
 * @import {EditorState} from "../editor-state.js"
 */

import { _, ngettext } from "../../../shared/i18n.js";
import { Button } from "../../../shared/parts.jsx";
import { MOST_ENTRIES, tableOf, withoutLastBlanks } from "../draft.js";
import { mediumOf } from "./file-kinds.js";
import { addAsRows } from "./take-files.js";

/** @param {{editor: EditorState}} props It is beside the Save button, which is always in sight. */
export function UploadProgress({ editor }) {
  const { uploads } = editor;
  const [ended, added, failed] = [uploads.ended.value, uploads.added.value, uploads.failed.length];
  const total = ended + uploads.waiting.length;
  return (
    <div id="editor-progress" class="with-action">
      <span role="status">
        {uploads.busy
          ? editor.saving.value
            ? _("The deck will be saved after its uploads.")
            : _("Uploading…")
          : added > 0 && ngettext("{count} file was added.", "{count} files were added.", added)}
      </span>
      {uploads.busy && (
        <>
          <progress value={ended} max={total} aria-label={_("Uploading…")} />
          <span>{_("{ended} of {total}", { ended, total })}</span>
          <Button kind="link" words={_("Stop")} onClick={() => uploads.stop()} />
        </>
      )}
      {!uploads.busy && failed > 0 && (
        <Button
          kind="link"
          words={ngettext("{count} file wasn't uploaded", "{count} files weren't uploaded", failed)}
          onClick={() => editor.goTo("uploads")}
        />
      )}
    </div>
  );
}

/** @param {{editor: EditorState}} props */
export function UploadReport({ editor }) {
  const { uploads, draft } = editor;
  const [{ failed }, { unmatched, others }] = [uploads, uploads.leftOut.value];
  if (!failed.length && !unmatched.length && !others.length) return null;
  const hasRoom = withoutLastBlanks(tableOf(draft)).length < MOST_ENTRIES && !draft.choosing;
  const disabled = editor.saving.value;
  const addRows = () => (uploads.leftOut.value = { unmatched: addAsRows(editor, unmatched), others });
  return (
    <section id="editor-uploads" class="panel" tabIndex={-1} {...editor.attributesOf("uploads")}>
      <h2>{_("Files that weren't added")}</h2>
      {[...new Set(failed.map(({ error }) => error ?? ""))].map((why) => (
        <Files why={why} files={failed.filter(({ error }) => error === why)} />
      ))}
      <Files why={_("No word has this name, or another file was a closer match.")} files={unmatched} />
      <Files why={_("This isn't a picture or a sound.")} files={others} />
      <div class="buttons">
        {failed.some(({ file }) => file) && (
          <Button words={_("Try again")} disabled={disabled} onClick={() => uploads.retry()} />
        )}
        {hasRoom && unmatched.some((file) => mediumOf(file) === "picture") && (
          <Button words={_("Add the pictures as new rows")} disabled={disabled} onClick={addRows} />
        )}
        <Button
          words={_("Dismiss")}
          disabled={disabled}
          onClick={() => [uploads.dismiss(), editor.goTo("count", "text")]}
        />
      </div>
    </section>
  );
}

/** @param {{why: string, files: {name: string}[]}} props */
function Files({ why, files }) {
  if (!files.length) return null;
  return (
    <div class="warning">
      <p>{why}</p>
      <ul tabIndex={0} aria-label={why} translate={false}>
        {files.map(({ name }) => (
          <li>
            <bdi>{name}</bdi>
          </li>
        ))}
      </ul>
    </div>
  );
}
