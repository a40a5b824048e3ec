/**
 * Offers an emoji for each word that has one, and no picture yet.
 *
 * @import {EditorState} from "./editor-state.js"
 */

import { useState } from "#preact";
import { languageOf, splitCell } from "../../cards/cells.js";
import { Dialog } from "../../shared/dialog.jsx";
import { Checkbox, Select, numbers } from "../../shared/fields.jsx";
import { useLoaded } from "../../shared/hooks.js";
import { _, ngettext } from "../../shared/i18n.js";
import { Button, Problem } from "../../shared/parts.jsx";
import { suggestEmoji } from "../deck-api.js";
import { sideNames } from "../deck-text.js";
import * as drafts from "./draft.js";
import { LanguageField } from "./language-field.jsx";

/** @param {{editor: EditorState}} props */
export function EmojiDialog({ editor }) {
  const { draft } = editor;
  const [table, sides] = [drafts.tableOf(draft), drafts.sidesOf(draft)];
  const words = { languages: draft.languages, entries: table.map(drafts.wordsOf) };
  const answer = useLoaded(() => suggestEmoji(words), JSON.stringify(words));
  // The same emoji on both sides would give a quiz's answer away.
  const [side, setSide] = useState(0);
  const [declined, setDeclined] = useState(/** @type {string[]} */ ([]));
  const [hidden, setHidden] = useState(false);
  // Kept while the dialog is open, or a field would vanish as soon as it was set.
  const [unset] = useState(sides.filter((each) => !draft.languages[each]));

  const found = answer && "emoji" in answer ? answer.emoji : [];
  const offers = table
    .flatMap((cells, row) =>
      cells.map((cell, column) => ({ cell, row, column, key: `${row} ${column}`, emoji: found[row]?.[column] })),
    )
    .filter(({ cell }) => !cell.picture && !editor.uploads.waitsFor(cell))
    .filter(({ column }) => sides.length === 1 || column === side)
    .filter(({ cell, emoji }) => emoji && cell.text.trim() && !splitCell(cell.text).emoji);
  const accepted = offers.filter(({ key }) => !declined.includes(key));
  const close = () => (editor.dialog.value = null);
  function accept() {
    let changed = draft;
    for (const { cell, emoji, row, column } of accepted)
      changed = drafts.withDetails(
        changed,
        { row, column },
        { text: `${emoji} ${cell.text.trim()}`, hide_word: hidden },
      );
    editor.change(changed);
    close();
  }
  return (
    <Dialog name="emoji" title={_("Suggested emoji")} onClose={close}>
      {unset.map((each) => (
        <LanguageField editor={editor} side={each} />
      ))}
      {sides.length === 2 && (
        <Select
          label={_("Put them on")}
          value={side}
          options={numbers(sides, (each) => sideNames(draft.languages, words.entries[0])[each])}
          onChange={setSide}
        />
      )}
      <Problem id="emoji-problem" text={answer && "error" in answer && answer.error} />
      <p class="quiet" role="status">
        {!answer
          ? _("Looking for emoji…")
          : "emoji" in answer &&
            (offers.length
              ? ngettext("{count} word has an emoji.", "{count} words have an emoji.", offers.length)
              : _("No emoji were found. Check the language: only everyday words in the commonest ones have any."))}
      </p>
      {offers.length > 0 && (
        <div>
          <Checkbox
            label={<b>{_("All of them")}</b>}
            checked={accepted.length === offers.length}
            indeterminate={accepted.length > 0 && accepted.length < offers.length}
            onChange={(on) => setDeclined(on ? [] : offers.map(({ key }) => key))}
          />
          <ul id="emoji-offers" translate={false}>
            {offers.map(({ cell, row, column, key, emoji }) => (
              <li key={key}>
                <Checkbox
                  label={[
                    <span class="offered">{emoji}</span>,
                    " ",
                    <bdi lang={languageOf(table[row], draft.languages, column)}>{cell.text}</bdi>,
                  ]}
                  checked={!declined.includes(key)}
                  onChange={(on) => setDeclined(on ? declined.filter((each) => each !== key) : [...declined, key])}
                />
              </li>
            ))}
          </ul>
          <Checkbox label={_("Hide the words on their cards")} checked={hidden} onChange={setHidden} />
        </div>
      )}
      <footer>
        <Button words={_("Cancel")} onClick={close} />
        <Button
          kind="primary"
          words={ngettext("Add {count} emoji", "Add {count} emoji", accepted.length)}
          disabled={!accepted.length}
          onClick={accept}
        />
      </footer>
    </Dialog>
  );
}
