/**
 * The deck's question and replies for each side, and the form that each word takes in the question. Changes are made
 * as they are typed.
 *
 * @import {EditorState} from "../editor-state.js"
 *
 * @typedef {{editor: EditorState, side: number}} Side
 */

import { useState } from "#preact";
import { nameOf } from "../../../cards/cells.js";
import { Dialog } from "../../../shared/dialog.jsx";
import { TextField } from "../../../shared/fields.jsx";
import { _ } from "../../../shared/i18n.js";
import { Button, More, Problem, Tag } from "../../../shared/parts.jsx";
import { sideNames } from "../../deck-text.js";
import * as drafts from "../draft.js";
import { LanguageField } from "../language-field.jsx";
import { usualSentence, withGap } from "./phrases.js";

/** @param {{editor: EditorState}} props */
export function SentenceDialog({ editor }) {
  const close = () => (editor.dialog.value = null);
  // The second side is the one that is asked, unless a room turns the deck round.
  const sides = drafts.sidesOf(editor.draft).reverse();
  return (
    <Dialog name="sentence" title={_("Question and replies")} onClose={close}>
      <p class="quiet">{_("Asks are shown and spoken in these words, in place of each player's own language.")}</p>
      {sides.map((side) => (
        <SideFields editor={editor} side={side} />
      ))}
      <footer>
        <Button kind="primary" words={_("Done")} onClick={close} />
      </footer>
    </Dialog>
  );
}

/** @param {Side} props */
function SideFields({ editor, side }) {
  const { draft } = editor;
  const [table, lang] = [drafts.tableOf(draft), draft.languages[side] || undefined];
  // Kept while the dialog is open, or the field would vanish as soon as it was set.
  const [unset] = useState(!lang);
  const sentence = draft.sentences[side] ?? { question: "", yes: "", no: "" };
  const usual = usualSentence(lang ?? "");
  const labels = { question: _("Question"), yes: _("Reply for yes"), no: _("Reply for no") };
  const parts = /** @type {(keyof labels)[]} */ (Object.keys(labels));
  const isUsual = parts.every((part) => sentence[part] === usual?.[part]);
  const [written, twoSided] = [parts.some((part) => sentence[part]), drafts.sidesOf(draft).length === 2];
  const question = withGap(sentence.question);
  const words = table
    .flatMap((cells, row) => cells.map((cell, column) => ({ cell, row, column, word: nameOf(cell).trim() })))
    .filter(({ word, column }) => word && (!twoSided || column === side));
  const ask = (/** @type {(typeof words)[number]} */ { cell, word }) =>
    question.replace("{}", () => cell.form?.trim() || word);
  const problem = editor.problems.value.find(({ control }) => control.startsWith(`sentence ${side}`));
  const hasGap = question.split("{}").length === 2;
  return (
    <fieldset>
      {twoSided && <legend>{sideNames(draft.languages, drafts.wordsOf(table[0] ?? []))[side]}</legend>}
      {twoSided && !side && <p class="quiet">{_("For games in which the second side is in your hand.")}</p>}
      {unset && <LanguageField editor={editor} side={side} />}
      {usual && (
        <p class="usual">
          {!isUsual && (
            <Button
              words={_("Use “{question}”", { question: usual.question.replace("{}", "…") })}
              onClick={() => [
                editor.change(drafts.withSentence(draft, side, usual)),
                editor.goTo(`sentence ${side} question`),
              ]}
            />
          )}
          <Tag words={_("Model-written")} />
        </p>
      )}
      {parts.map((part) => (
        <TextField
          label={labels[part]}
          {...editor.attributesOf(`sentence ${side} ${part}`)}
          lang={lang}
          value={sentence[part] ?? ""}
          onChange={(text) => editor.type(drafts.withSentence(editor.draft, side, { ...sentence, [part]: text }))}
        />
      ))}
      <Problem id={`sentence-problem-${side}`} text={problem?.text} />
      {!hasGap && !problem && <p class="quiet">{_("Put {} in the question where the word goes.")}</p>}
      {hasGap && words.length > 0 && (
        <p class="ask-preview" dir="auto" lang={lang} translate={false}>
          {ask(words[0])}
        </p>
      )}
      {hasGap && (
        <More label={_("Each word's form in the question")}>
          <p class="quiet">{_("Only if it differs from the card, as “a dog” does from “dog”.")}</p>
          {words.map((each) => (
            <div translate={false} lang={lang}>
              <TextField
                label={each.word}
                {...editor.attributesOf(`form ${each.row} ${each.column}`)}
                placeholder={each.word}
                autoCapitalize="off"
                value={each.cell.form ?? ""}
                onChange={(form) => editor.type(drafts.withForm(editor.draft, each, form))}
              />
              <p class="quiet" dir="auto">
                {ask(each)}
              </p>
            </div>
          ))}
        </More>
      )}
      {written && (
        <Button
          kind="link"
          words={_("Remove the question and replies")}
          onClick={() => [
            editor.change(drafts.withSentence(draft, side, null)),
            editor.goTo(`sentence ${side} question`),
          ]}
        />
      )}
    </fieldset>
  );
}
