/**
 * What the deck editor says of how a list was read: a question, whether its sides were swapped, what was left out, and
 * a control for each guess.
 *
 * @import {Guess, Question} from "../net/deck-api.js"
 * @import {Draft} from "../state/deck-draft.js"
 *
 * @typedef {object} Handlers
 * @property {(question: Question, value: string) => void} onAnswer
 * @property {(name: string, value: string) => void} onOverride
 * @property {() => void} onSwapAdded
 */

import { byId, draw, h } from "../lib/dom.js";
import { ngettext } from "../lib/i18n.js";
import { mayBeBackwards, questionOf } from "../state/deck-source.js";

const MOST_NOTES_UNFOLDED = 3;

export class DeckReading {
  /** @type {{text: string}[] | undefined} A long list may have thousands, so they are drawn only when they change. */
  #notes;
  #handlers;

  /** @param {Handlers} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
    byId("editor-swap-added").onclick = handlers.onSwapAdded;
  }

  /** @param {Draft} draft */
  draw(draft) {
    const { source } = draft;
    this.#drawQuestion(questionOf(draft));
    byId("editor-swapped").hidden = !source?.swapped;
    byId("editor-check-sides").hidden = !mayBeBackwards(draft);
    byId("editor-reading").hidden = !source;
    byId("editor-file-name").textContent = typeof source?.list === "object" ? source.list.name : "";
    this.#drawGuesses(source?.reading.guesses ?? []);
    if (source && source.reading.notes !== this.#notes) this.#drawNotes(source.reading.notes);
  }

  fold() {
    byId("editor-how", HTMLDetailsElement).open = false;
  }

  /** Moves to the first thing that there is to say. */
  focus() {
    const parts = ["editor-question", "editor-swapped", "editor-check-sides"].map((id) => byId(id));
    (parts.find(({ hidden }) => !hidden) ?? byId("editor-how-title", HTMLElement)).focus({ preventScroll: true });
    byId("editor-status").scrollIntoView();
  }

  /** @param {string} reason Why the question can't wait. */
  insist(reason) {
    byId("editor-question-reason").textContent = reason;
    this.focus();
  }

  /** @param {Question} [question] */
  #drawQuestion(question) {
    const text = question?.text ?? "";
    byId("editor-question").hidden = !question;
    if (byId("editor-question-text").textContent !== text) byId("editor-question-reason").textContent = "";
    draw(byId("editor-question-text"), text);
    const answers = question?.options.map(({ value, label }) => {
      const onclick = () => this.#handlers.onAnswer(question, value);
      return h("button.plain", { type: "button", onclick }, h("bdi", {}, label));
    });
    draw(byId("editor-answers"), answers);
  }

  /** @param {{text: string}[]} notes */
  #drawNotes(notes) {
    this.#notes = notes;
    const leftOut = byId("editor-left-out", HTMLDetailsElement);
    leftOut.hidden = !notes.length;
    leftOut.open = notes.length <= MOST_NOTES_UNFOLDED;
    byId("editor-notes-title").textContent = ngettext(
      "{count} thing was left out or changed",
      "{count} things were left out or changed",
      notes.length,
    );
    byId("editor-notes").replaceChildren(...notes.map((note) => h("li", {}, note.text)));
  }

  /** @param {Guess[]} guesses */
  #drawGuesses(guesses) {
    const place = byId("editor-guesses");
    draw(place, guesses.map(guessControl));
    guesses.forEach(({ name, value, multiple }, at) => {
      const control = /** @type {HTMLElement} */ (place.children[at]);
      const [select, boxes] = [control.querySelector("select"), [...control.querySelectorAll("input")]];
      if (select) select.value = value;
      for (const box of boxes) box.checked = value.split(",").includes(box.value);
      const ticked = () => boxes.flatMap((box) => (box.checked ? box.value : [])).join(",");
      control.onchange = () => this.#handlers.onOverride(name, multiple ? ticked() : (select?.value ?? ""));
    });
  }
}

/** @param {Guess} guess */
function guessControl({ name, label, multiple, options }) {
  if (!multiple) {
    const choices = options.map((option) => h("option", { value: option.value }, option.label));
    return h("label.field", { "data-key": name }, label, h("select", {}, choices));
  }
  const boxes = options.map((option) =>
    h("label.choice", {}, h("input", { type: "checkbox", value: option.value }), h("bdi", {}, option.label)),
  );
  return h("fieldset", { "data-key": name }, h("legend", {}, label), boxes);
}
