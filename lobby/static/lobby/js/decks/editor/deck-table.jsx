/**
 * The deck that is being edited: its name and languages, and a row of text fields for each entry, with its cards.
 *
 * The table's roles are spelt out because Safari drops its own once its rows are laid out as grids.
 *
 * @import {Cell} from "./draft.js"
 * @import {EditorState} from "./editor-state.js"
 */

import { useMemo, useState } from "#preact";
import { languageOf } from "../../cards/cells.js";
import { Checkbox, Select, TextField, TextInput } from "../../shared/fields.jsx";
import { _, ngettext } from "../../shared/i18n.js";
import { Button, Icon, IconButton, More } from "../../shared/parts.jsx";
import { site } from "../../shared/site.js";
import { columnNames } from "../deck-text.js";
import { CellCard } from "./cell-card.jsx";
import * as drafts from "./draft.js";
import { LanguageField } from "./language-field.jsx";
import { FileButton } from "./media/file-button.jsx";
import { PICTURES, SOUNDS } from "./media/file-kinds.js";
import { pastedFiles, takeFiles } from "./media/take-files.js";

/** @param {{editor: EditorState}} props */
export function DeckTable({ editor }) {
  const { draft } = editor;
  const { entries, chosen, languages } = draft;
  const [width, accepted] = [entries[0].length, editor.accepted.value];
  const [withAccepted, setWithAccepted] = useState(false);
  /** @param {number} wanted */
  function changeWidth(wanted) {
    const losesText = entries.some((entry) => drafts.isFilled(entry.slice(wanted)));
    if (!losesText || confirm(_("That has fewer columns. Remove the words in the others?")))
      editor.change(drafts.withWidth(draft, wanted));
  }
  function chooseRows() {
    editor.change({ ...draft, chosen: chosen ?? drafts.range(0, entries.length), choosing: true });
    editor.goTo("long");
  }
  return (
    <section id="editor-deck" class="panel">
      <div id="editor-about">
        <TextField
          id="editor-name"
          label={_("Deck's name")}
          {...editor.attributesOf("name")}
          readOnly={editor.saving.value}
          value={draft.name}
          onChange={(name) => editor.type({ ...draft, name })}
        />
        <Select
          label={_("Each row is")}
          {...editor.attributesOf("width")}
          value={width}
          onChange={changeWidth}
          options={[
            [1, _("One word")],
            [2, _("Two sides")],
            [5, _("A family of four")],
          ]}
        />
        {drafts.sidesOf(draft).map((side) => (
          <LanguageField editor={editor} side={side} attributes={editor.attributesOf(`language ${side}`)} />
        ))}
      </div>
      <Extras editor={editor} />
      <header>
        <h2 id="editor-count" tabIndex={-1} {...editor.attributesOf("count")}>
          {chosen
            ? ngettext("{chosen} of {count} row", "{chosen} of {count} rows", entries.length, { chosen: chosen.length })
            : ngettext("{count} row", "{count} rows", entries.length)}
        </h2>
        {(chosen || entries.length > drafts.MOST_ENTRIES) && (
          <Button words={_("Choose other rows")} onClick={chooseRows} />
        )}
        {width === 2 && (
          <Button words={_("Swap sides")} onClick={() => editor.change(drafts.withSidesSwapped(draft))} />
        )}
      </header>
      {accepted.flat().some((forms) => forms.length > 1) && (
        <Checkbox label={_("Show what else a typed quiz accepts")} checked={withAccepted} onChange={setWithAccepted} />
      )}
      <table
        id="editor-table"
        role="table"
        aria-labelledby="editor-count"
        translate={false}
        data-cells={width > 2 ? "family" : width}
      >
        <thead role="rowgroup">
          <tr role="row">
            {[_("Row"), ...columnNames(width), _("Cards"), <span class="visually-hidden">{_("Remove")}</span>].map(
              (name) => (
                <th scope="col" role="columnheader">
                  {name}
                </th>
              ),
            )}
          </tr>
        </thead>
        <tbody role="rowgroup">
          {drafts.tableOf(draft).map((entry, place) => (
            <Row
              editor={editor}
              entry={entry}
              place={place}
              languages={languages}
              accepted={withAccepted ? accepted[place] : undefined}
            />
          ))}
        </tbody>
      </table>
      <Button
        words={_("Add a row")}
        data-repeatable
        {...editor.attributesOf("add")}
        onClick={() => editor.addRows(1)}
      />
      <p class="quiet">
        {_("A language chooses the voice that says its words. An emoji, alone or before a word, is drawn large.")}
      </p>
    </section>
  );
}

/** @param {{editor: EditorState}} props */
function Extras({ editor }) {
  const disabled = editor.saving.value;
  const pictured = drafts
    .tableOf(editor.draft)
    .flat()
    .filter((cell) => drafts.has(cell, "picture"));
  const hidden = pictured.filter((cell) => cell.hide_word).length;
  const hideAll = (/** @type {boolean} */ on) =>
    editor.change(
      drafts.withEachCell(editor.draft, (cell) => (pictured.includes(cell) ? { ...cell, hide_word: on } : cell)),
    );
  /** A two-sided deck's asks say its second side. */
  function record() {
    const table = drafts.tableOf(editor.draft);
    const column = drafts.sidesOf(editor.draft).length - 1;
    const row = table.findIndex((cells) => !drafts.has(cells[column], "sound"));
    editor.dialog.value = { name: "voice", at: { row: Math.max(row, 0), column } };
  }
  return (
    <More id="editor-extras" label={site.uploads ? _("Pictures, voice and sentence") : _("Emoji and sentence")}>
      <div class="buttons">
        {site.uploads && (
          <FileButton
            id="editor-pictures"
            words={_("Add pictures")}
            accept={`${PICTURES},${SOUNDS}`}
            multiple
            disabled={disabled}
            onFiles={(files) => takeFiles(editor, files)}
          />
        )}
        <Button
          words={_("Suggest emoji")}
          disabled={disabled}
          onClick={() => (editor.dialog.value = { name: "emoji" })}
        />
        {site.uploads && (
          <Button
            words={_("Record the words")}
            disabled={disabled || !drafts.tableOf(editor.draft).length}
            onClick={record}
          />
        )}
        <Button
          words={_("Question and replies")}
          disabled={disabled}
          onClick={() => (editor.dialog.value = { name: "sentence" })}
        />
      </div>
      {site.uploads && (
        <p class="quiet">
          {_(
            "Files go to the words that they are named after, such as dog.jpg or dog.mp3. For one word, tap its card.",
          )}
        </p>
      )}
      {pictured.length > 0 && (
        <Checkbox
          label={_("Hide every word that has a picture")}
          checked={hidden === pictured.length}
          indeterminate={hidden > 0 && hidden < pictured.length}
          disabled={disabled}
          onChange={hideAll}
        />
      )}
    </More>
  );
}

/** @param {{editor: EditorState, entry: Cell[], place: number, languages: string[], accepted?: string[][]}} props */
function Row({ editor, entry, place, languages, accepted }) {
  const row = place + 1;
  // Fitting words to cards is slow enough to be felt, if every row of a long deck did it at every key.
  const cards = useMemo(
    () => entry.map((_cell, column) => <CellCard entry={entry} languages={languages} row={place} column={column} />),
    [entry, languages, place],
  );

  /** @type {(key: KeyboardEvent, column: number) => void} */
  function moveOnEnter(key, column) {
    if (key.key !== "Enter" || key.isComposing) return;
    if (column + 1 === entry.length && row === drafts.tableOf(editor.draft).length) editor.addRows(1);
    else editor.goTo(`cell ${place} ${column + 1}`, `cell ${row} 0`);
  }
  /** @param {ClipboardEvent} paste A text field would run a list's rows and columns together. */
  function divertList(paste) {
    const text = paste.clipboardData?.getData("text/plain") ?? "";
    if (!/[\t\n\r]/.test(text.trim()) || pastedFiles(paste).length) return;
    paste.preventDefault();
    editor.reader.paste(text);
  }
  function remove() {
    editor.change(drafts.withoutRow(editor.draft, place));
    editor.goTo(`remove ${place}`, `remove ${place - 1}`, "undo");
  }
  return (
    <tr role="row">
      <th scope="row" role="rowheader">
        {row}
      </th>
      {columnNames(entry.length).map((name, column) => {
        const [lang, others] = [languageOf(entry, languages, column), accepted?.[column]?.slice(1) ?? []];
        return (
          <td class="cell" role="cell" data-position={`${place} ${column}`}>
            <TextInput
              {...editor.attributesOf(`cell ${place} ${column}`)}
              aria-label={_("Row {row}: {column}", { row, column: name })}
              placeholder={drafts.needsName(entry[column]) ? _("Name this picture") : name}
              lang={lang}
              autoCapitalize="off"
              enterKeyHint="next"
              readOnly={editor.saving.value}
              value={entry[column].text}
              onChange={(text) => editor.type(drafts.withCell(editor.draft, place, column, text))}
              onKeyDown={(key) => moveOnEnter(key, column)}
              onPaste={divertList}
            />
            <small class="form quiet" lang={lang} dir="auto">
              {entry[column].form}
            </small>
            <small class="accepted">
              {others.length > 0 && [
                _("Also:"),
                others.map((form) => [
                  " ",
                  <bdi class="tag" lang={lang}>
                    {form}
                  </bdi>,
                ]),
              ]}
            </small>
          </td>
        );
      })}
      <td class="entry-cards" role="cell">
        {columnNames(entry.length).map((name, column) => (
          <button
            type="button"
            data-position={`${place} ${column}`}
            aria-haspopup="dialog"
            disabled={editor.saving.value}
            onClick={() => (editor.dialog.value = { name: "cell", at: { row: place, column } })}
          >
            <span class="visually-hidden">{_("Card of row {row}: {column}", { row, column: name })}</span>
            {cards[column]}
            {editor.uploads.waitsFor(entry[column]) ? (
              <Icon name="more" />
            ) : (
              entry[column].sound && <Icon name="speaker" />
            )}
          </button>
        ))}
      </td>
      <td class="remove" role="cell">
        <IconButton
          icon="close"
          label={_("Remove row {row}", { row })}
          {...editor.attributesOf(`remove ${place}`)}
          onClick={remove}
        />
      </td>
    </tr>
  );
}
