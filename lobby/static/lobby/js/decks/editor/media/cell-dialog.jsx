/**
 * One word's picture and voice. Each change is made at once, and Undo takes it back.
 *
 * @import {Medium, Position} from "../draft.js"
 * @import {EditorState} from "../editor-state.js"
 *
 * @typedef {{editor: EditorState, at: Position}} Subject
 */

import { useRef, useState } from "#preact";
import { languageOf, splitCell } from "../../../cards/cells.js";
import { mediaUrl } from "../../../cards/media.js";
import { Dialog } from "../../../shared/dialog.jsx";
import { Checkbox, TextField } from "../../../shared/fields.jsx";
import { useChange, useEvent } from "../../../shared/hooks.js";
import { _ } from "../../../shared/i18n.js";
import { Button, IconButton, Problem } from "../../../shared/parts.jsx";
import { site } from "../../../shared/site.js";
import { columnNames } from "../../deck-text.js";
import { CellCard } from "../cell-card.jsx";
import * as drafts from "../draft.js";
import { FileButton } from "./file-button.jsx";
import { PICTURES, SOUNDS } from "./file-kinds.js";
import { MOST_SECONDS, Recorder, whyNoMicrophone } from "./recorder.js";

/** @param {Subject & {name: "cell" | "voice"}} props The second leaves the picture out, for going through every word. */
export function CellDialog({ editor, at, name }) {
  const [recorder] = useState(() => new Recorder());
  useChange(recorder, () => () => recorder.cancel());
  useEvent("visibilitychange", () => document.hidden && recorder.stop());
  const { draft } = editor;
  const entry = drafts.tableOf(draft)[at.row];
  const cell = entry[at.column];
  const [previous, next] = [-1, 1].map((step) => neighbour(editor, at, step));

  function keep() {
    const take = recorder.take.value;
    recorder.take.value = null;
    if (take) editor.uploads.add([{ file: new File([take], cell.text || "?", take), medium: "sound", cells: [at] }]);
  }
  /** @param {Position} [to] Going on keeps the recording, even one that hasn't been stopped. */
  async function leave(to) {
    await recorder.stop();
    close();
    if (to) editor.dialog.value = { name, at: to };
  }
  function close() {
    recorder.cancel();
    keep();
    editor.dialog.value = null;
  }
  const title = _("Row {row}: {column}", { row: at.row + 1, column: columnNames(entry.length)[at.column] });
  return (
    <Dialog name="cell" title={title} onClose={close}>
      <div id="cell-word" translate={false}>
        <CellCard entry={entry} languages={draft.languages} {...at} />
        <TextField
          label={drafts.has(cell, "picture") ? _("The picture's name") : _("Word")}
          placeholder={drafts.needsName(cell) ? _("Name this picture") : ""}
          lang={languageOf(entry, draft.languages, at.column)}
          autoCapitalize="off"
          value={cell.text}
          onChange={(text) => editor.type(drafts.withCell(editor.draft, at.row, at.column, text))}
        />
      </div>
      {name === "cell" && <PictureFields editor={editor} at={at} />}
      {(site.uploads || cell.sound) && <VoiceFields editor={editor} at={at} recorder={recorder} keep={keep} />}
      <footer>
        <IconButton icon="back" label={_("Previous word")} disabled={!previous} onClick={() => leave(previous)} />
        <Button words={_("Next word")} disabled={!next} onClick={() => leave(next)} />
        <Button kind="primary" words={_("Done")} onClick={() => leave()} />
      </footer>
    </Dialog>
  );
}

/**
 * A two-sided deck is gone through down one side, which is all in one language.
 *
 * @type {(editor: EditorState, at: Position, step: number) => Position | undefined}
 */
function neighbour({ draft }, { row, column }, step) {
  const table = drafts.tableOf(draft);
  const width = table[0].length;
  const place = row * width + column + step * (width === 2 ? 2 : 1);
  return table[Math.floor(place / width)] && { row: Math.floor(place / width), column: place % width };
}

/** @param {Subject} props */
function PictureFields({ editor, at }) {
  const cell = drafts.cellAt(editor.draft, at);
  const [hasPicture, { emoji, label }] = [drafts.has(cell, "picture"), splitCell(cell.text)];
  const add = (/** @type {File[]} */ [file]) => editor.uploads.add([{ file, medium: "picture", cells: [at] }]);
  // Only where a file input can open the camera.
  const hasCamera = "capture" in HTMLInputElement.prototype;
  return (
    <fieldset>
      <legend>{_("Picture")}</legend>
      <div class="buttons">
        {site.uploads && (
          <FileButton
            id="cell-picture"
            words={hasPicture ? _("Replace the picture") : _("Choose a picture")}
            accept={PICTURES}
            onFiles={add}
          />
        )}
        {site.uploads && hasCamera && (
          <FileButton id="cell-photo" words={_("Take a photo")} accept="image/*" capture="environment" onFiles={add} />
        )}
        {hasPicture && <Button words={_("Remove the picture")} onClick={() => editor.uploads.remove(at, "picture")} />}
      </div>
      <UploadState editor={editor} at={at} medium="picture" />
      {hasPicture || (emoji && label) ? (
        <Checkbox
          label={_("Hide the word on the card")}
          about={_("It is still said aloud, and read by screen readers.")}
          checked={Boolean(cell.hide_word)}
          onChange={(on) => editor.change(drafts.withDetails(editor.draft, at, { hide_word: on }))}
        />
      ) : (
        <p class="quiet">
          {site.uploads ? _("Or drop or paste one here.") : _("An emoji before the word is drawn large.")}
        </p>
      )}
    </fieldset>
  );
}

/** @param {Subject & {recorder: Recorder, keep: () => void}} props */
function VoiceFields({ editor, at, recorder, keep }) {
  const cell = drafts.cellAt(editor.draft, at);
  const [state, take, whyNot] = [recorder.state.value, recorder.take.value, whyNoMicrophone()];
  const heard = take ?? editor.uploads.of(cell, "sound")?.file ?? cell.sound;
  const recording = state === "recording";
  const [listen, unplayable] = usePlayer(state === "idle" ? heard : undefined);
  /** @param {File[]} files */
  function add([file]) {
    recorder.take.value = null;
    editor.uploads.add([{ file, medium: "sound", cells: [at] }]);
  }
  return (
    <fieldset>
      <legend>{_("Voice")}</legend>
      {site.uploads && whyNot && <p class="quiet">{whyNot}</p>}
      <div class="buttons">
        {site.uploads && !whyNot && (
          <Button
            id="cell-record"
            kind={recording ? "primary" : "plain"}
            icon={recording ? "stop" : "microphone"}
            words={recording ? _("Stop") : heard ? _("Record again") : _("Record")}
            onClick={() => (recording ? recorder.stop() : recorder.start())}
          />
        )}
        {!recording && heard && <Button icon="play" words={_("Listen")} onClick={listen} />}
        {take && <Button kind="primary sea" words={_("Keep")} onClick={keep} />}
        {take && <Button words={_("Discard")} onClick={() => (recorder.take.value = null)} />}
        {!recording && !take && site.uploads && (
          <FileButton id="cell-sound" words={_("Choose a sound file")} accept={SOUNDS} onFiles={add} />
        )}
        {!recording && !take && drafts.has(cell, "sound") && (
          <Button words={_("Remove the sound")} onClick={() => editor.uploads.remove(at, "sound")} />
        )}
        {recording && <progress value={recorder.seconds.value} max={MOST_SECONDS} aria-label={_("Seconds recorded")} />}
      </div>
      <p class="quiet" role="status">
        {state === "asking" && _("Allow the microphone, if your browser asks.")}
        {recording && _("Say the word. Recording stops after ten seconds.")}
      </p>
      <Problem
        id="cell-microphone"
        text={recorder.problem.value || (unplayable && _("This browser couldn't play the sound."))}
      />
      <UploadState editor={editor} at={at} medium="sound" />
    </fieldset>
  );
}

/**
 * @param {Blob | string | undefined} sound A recording, a file or a media id. It falls silent when this changes.
 * @returns {[play: () => void, failed: boolean]}
 */
function usePlayer(sound) {
  const player = useRef(/** @type {HTMLAudioElement | null} */ (null));
  const [failed, setFailed] = useState(/** @type {unknown} */ (null));
  useChange(sound, () => {
    if (!sound) return undefined;
    const url = typeof sound === "string" ? mediaUrl(sound) : URL.createObjectURL(sound);
    const audio = (player.current = Object.assign(new Audio(), { preload: "none", src: url }));
    return () => [audio.pause(), URL.revokeObjectURL(url)];
  });
  function play() {
    setFailed(null);
    player.current?.load();
    player.current?.play().catch(({ name }) => name !== "AbortError" && setFailed(sound));
  }
  return [play, failed === sound];
}

/** @param {Subject & {medium: Medium}} props */
function UploadState({ editor, at, medium }) {
  const upload = editor.uploads.of(drafts.cellAt(editor.draft, at), medium);
  return (
    <>
      <p class="quiet" role="status">
        {upload && !upload.error && _("Uploading…")}
      </p>
      <Problem id={`cell-${medium}-problem`} text={upload?.error} />
      {upload?.error && upload.file && <Button words={_("Try again")} onClick={() => editor.uploads.retry()} />}
    </>
  );
}
