/**
 * The deck that is being edited: its name and languages, and a row of text fields for each entry, with its cards.
 *
 * The table's roles are spelt out because Safari drops its own once its rows are laid out as grids.
 *
 * @import {Option} from "../../shared/fields.jsx"
 * @import {EditorState} from "./editor-state.js"
 */

import { useMemo, useState } from "#preact";
import { Checkbox, Select, TextField, TextInput } from "../../shared/fields.jsx";
import { _, ngettext } from "../../shared/i18n.js";
import { Button, IconButton } from "../../shared/parts.jsx";
import { languageOf } from "../../cards/cells.js";
import { EntryCards } from "../deck-cards.jsx";
import { columnNames, languageChoices, languageName } from "../deck-text.js";
import * as drafts from "./draft.js";

/** @param {{editor: EditorState}} props */
export function DeckTable({ editor }) {
  const { draft } = editor;
  const { entries, chosen, languages } = draft;
  const [width, accepted] = [entries[0].length, editor.accepted.value];
  const [withAccepted, setWithAccepted] = useState(false);
  /** @param {number} wanted */
  function changeWidth(wanted) {
    const losesText = entries.some((entry) => drafts.hasText(entry.slice(wanted)));
    if (!losesText || confirm(_("That has fewer columns. Remove the words in the others?")))
      editor.change(drafts.withWidth(draft, wanted));
  }
  function chooseRows() {
    editor.change({ ...draft, chosen: chosen ?? drafts.range(0, entries.length), choosing: true });
    editor.goTo("long");
  }
  const labels = width === 2 ? [_("First side's language"), _("Second side's language")] : [_("Language")];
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
        {labels.map((label, side) => (
          <LanguageField editor={editor} label={label} side={side} />
        ))}
      </div>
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

/** @param {{editor: EditorState, label: string, side: number}} props */
function LanguageField({ editor, label, side }) {
  const [first = "", second = ""] = editor.draft.languages;
  const tag = side ? second : first;
  const options = useMemo(() => {
    /** @type {Option<string>[]} */
    const known = [["", _("Not set")], ...languageChoices()];
    return known.some(([each]) => each === tag) ? known : known.concat([[tag, languageName(tag)]]);
  }, [tag]);
  const change = (/** @type {string} */ wanted) =>
    editor.type({ ...editor.draft, languages: side ? [first, wanted] : [wanted, second] });
  return (
    <Select
      label={label}
      {...editor.attributesOf(`language ${side}`)}
      value={tag}
      options={options}
      onChange={change}
    />
  );
}

/** @param {{editor: EditorState, entry: string[], place: number, languages: string[], accepted?: string[][]}} props */
function Row({ editor, entry, place, languages, accepted }) {
  const row = place + 1;
  // Fitting words to cards is slow enough to be felt, if every row of a long deck did it at every key.
  const cards = useMemo(
    () => <EntryCards entry={entry.map((text) => ({ text }))} languages={languages} place={place} />,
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
    if (!/[\t\n\r]/.test(text.trim())) return;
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
          <td class="cell" role="cell">
            <TextInput
              {...editor.attributesOf(`cell ${place} ${column}`)}
              aria-label={_("Row {row}: {column}", { row, column: name })}
              placeholder={name}
              lang={lang}
              autoCapitalize="off"
              enterKeyHint="next"
              readOnly={editor.saving.value}
              value={entry[column]}
              onChange={(text) => editor.type(drafts.withCell(editor.draft, place, column, text))}
              onKeyDown={(key) => moveOnEnter(key, column)}
              onPaste={divertList}
            />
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
        {cards}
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
