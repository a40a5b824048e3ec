/**
 * Where the editor takes a list, and what it then says of how the list was read.
 *
 * @import {Guess} from "../deck-api.js"
 * @import {EditorState} from "./editor-state.js"
 */

import { useMemo } from "#preact";
import { Checkbox, Select } from "../../shared/fields.jsx";
import { _, ngettext } from "../../shared/i18n.js";
import { Button, Problem } from "../../shared/parts.jsx";
import { site } from "../../shared/site.js";
import { preferences } from "../../shared/storage.js";
import { FEWEST_ENTRIES } from "./draft.js";
import { FileButton } from "./media/file-button.jsx";
import { pastedFiles, takeFiles } from "./media/take-files.js";
import { mayBeBackwards, questionOf, withAddedRowsSwapped } from "./source.js";

const MOST_NOTES_UNFOLDED = 3;

/** @param {{editor: EditorState}} props */
export function ListPanel({ editor }) {
  const { reader, draft } = editor;
  const empty = !draft.entries.length;
  function startBlank() {
    reader.open.value = false;
    editor.addRows(FEWEST_ENTRIES);
  }
  return (
    <details
      id="editor-list"
      class="panel more"
      open={empty || reader.open.value}
      onToggle={({ currentTarget }) => (reader.open.value = currentTarget.open)}
    >
      <summary>{_("Paste a list or choose a file")}</summary>
      <div class="rows">
        <label class="field">
          {_("Your list")}
          <textarea
            id="editor-text"
            {...editor.attributesOf("text")}
            rows={6}
            dir="auto"
            translate={false}
            spellcheck={false}
            autoCapitalize="off"
            autocomplete="off"
            aria-describedby="editor-help"
            placeholder={[_("dog, perro"), _("cat, gato")].join("\n")}
            value={draft.text}
            onInput={({ currentTarget }) => editor.type({ ...draft, text: currentTarget.value })}
            // The box has the pasted text only after the event.
            onPaste={(paste) => reader.hasRows || pastedFiles(paste).length || setTimeout(() => reader.readText())}
          />
        </label>
        <p id="editor-help" class="quiet">
          {_(
            "6 to 200 rows. A row is a word; or two sides, such as a word and its translation; or a family and its four members. A file can be CSV, TSV, text, xlsx, xls or ods, and can be dropped here.",
          )}{" "}
          {site.uploads && _("So can pictures, or a deck that you downloaded.")}
        </p>
        {reader.hasRows && (
          <Checkbox
            label={_("Add it to the rows in the table")}
            checked={reader.adding.value}
            onChange={(on) => (reader.adding.value = on)}
          />
        )}
        <Problem id="editor-list-problem" text={reader.problem.value} />
        <div class="buttons">
          <Button
            kind="primary sea"
            words={_("Read the list")}
            {...editor.attributesOf("read")}
            onClick={() => reader.readText()}
          />
          <FileButton
            id="editor-file"
            words={_("Choose a file")}
            multiple
            onFiles={(files) => takeFiles(editor, files)}
          />
          {empty && <Button words={_("Start with empty rows")} onClick={startBlank} />}
          {empty && preferences.words.get() && (
            <Button
              kind="link"
              words={_("Use the words that you last pasted in a room")}
              onClick={() => reader.paste(preferences.words.get())}
            />
          )}
        </div>
      </div>
    </details>
  );
}

/** @param {{editor: EditorState}} props */
export function Reading({ editor }) {
  const { reader, draft } = editor;
  const [{ source }, question] = [draft, questionOf(draft)];
  const notes = source?.reading.notes;
  // A long list may have thousands.
  const noteItems = useMemo(
    () => (
      <>
        {notes?.map(({ text }) => (
          <li>{text}</li>
        ))}
      </>
    ),
    [notes],
  );
  return (
    <>
      <p id="editor-status" class="quiet" role="status">
        {reader.status.value}
      </p>
      {question && (
        <div
          id="editor-question"
          {...editor.attributesOf("question")}
          class="panel"
          role="group"
          tabIndex={-1}
          aria-labelledby="editor-question-text"
          aria-describedby="editor-urgency"
        >
          <h2 id="editor-question-text">{question.text}</h2>
          <Problem id="editor-urgency" text={reader.urgency.value} />
          <div id="editor-answers" class="buttons">
            {question.options.map(({ value, label }) => (
              <button class="plain" onClick={() => reader.answer(question, value)}>
                <bdi>{label}</bdi>
              </button>
            ))}
          </div>
        </div>
      )}
      {(source?.swapped || mayBeBackwards(draft)) && (
        <p class="warning with-action" tabIndex={-1} {...editor.attributesOf("sides")}>
          <span>
            {source?.swapped
              ? _("The list has its languages the other way round, so its sides were swapped to match the deck.")
              : _("The deck had no languages set. Check that the added rows are the same way round as the others.")}
          </span>
          {!source?.swapped && (
            <Button
              kind="link"
              words={_("Swap the added rows' sides")}
              onClick={() => [editor.change(withAddedRowsSwapped(draft)), reader.showOutcome()]}
            />
          )}
        </p>
      )}
      {source && notes && (
        <div id="editor-reading" class="panel">
          {notes.length > 0 && (
            <details open={notes.length <= MOST_NOTES_UNFOLDED}>
              <summary id="editor-notes-title">
                {ngettext(
                  "{count} thing was left out or changed",
                  "{count} things were left out or changed",
                  notes.length,
                )}
              </summary>
              <div class="warning">
                <ul id="editor-notes" tabIndex={0} aria-labelledby="editor-notes-title">
                  {noteItems}
                </ul>
                <small>{_("Rows are numbered as in the original.")}</small>
              </div>
            </details>
          )}
          <details key="how">
            <summary {...editor.attributesOf("how")}>
              {_("How the list was read")}{" "}
              {typeof source.list === "object" && (
                <small>
                  <bdi translate={false}>{source.list.name}</bdi>
                </small>
              )}
            </summary>
            <div id="editor-guesses">
              {source.reading.guesses.map((guess) => (
                <GuessField key={guess.name} {...guess} onChange={(value) => reader.override(guess.name, value)} />
              ))}
            </div>
          </details>
        </div>
      )}
    </>
  );
}

/** @param {Guess & {onChange: (value: string) => unknown}} props */
function GuessField({ label, value, multiple, options, onChange }) {
  if (!multiple)
    return (
      <Select
        label={label}
        value={value}
        options={options.map((each) => [each.value, each.label])}
        onChange={onChange}
      />
    );
  const ticked = value.split(",");
  /** @type {(changed: string, on: boolean) => string} */
  const valueWith = (changed, on) =>
    options
      .map((each) => each.value)
      .filter((each) => (each === changed ? on : ticked.includes(each)))
      .join(",");
  return (
    <fieldset>
      <legend>{label}</legend>
      {options.map((each) => (
        <Checkbox
          label={<bdi>{each.label}</bdi>}
          checked={ticked.includes(each.value)}
          onChange={(on) => onChange(valueWith(each.value, on))}
        />
      ))}
    </fieldset>
  );
}
