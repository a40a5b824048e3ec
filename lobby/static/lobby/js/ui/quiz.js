/**
 * The question that a player answers to make their ask: what is on the other side of the card?
 *
 * The server grades the answer. If it is right, the ask is made and the turn moves on, which closes the dialog. If it is
 * wrong, the same turn comes back with the verdict, and the dialog shows the right answer for another try.
 *
 * @import {Answer, Game, Room, Send} from "../net/protocol.js"
 */

import { byId, draw, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { choicesFor, isTyped } from "../state/quiz-choices.js";
import { turnKey } from "../state/room-model.js";
import { stored } from "../state/storage.js";
import { entryFor, rankName, wordFor } from "../text/rank-names.js";
import { announce } from "./announcements.js";
import { countdown } from "./countdown.js";
import { showCorrection } from "./notices.js";
import { withWords } from "./untranslated.js";
import { wordLabel, wordTile } from "./word-tiles.js";

/**
 * @typedef {object} Question
 * @property {string} turn
 * @property {string} rank A card, where the ask is for one.
 * @property {string} target
 * @property {string} [typed] The answer so far.
 */

/** Stored for the tab, so that a reload comes back to the question. */
const openQuestion = stored("sessionStorage", "question", /** @type {Question | null} */ (null));

export class Quiz {
  #dialog = byId("quiz-dialog", HTMLDialogElement);
  #input = byId("quiz-text", HTMLInputElement);
  /** @type {Room | null} */
  #room = null;
  /** The answer that is on its way to the server. */
  #sending = "";
  /** The latest wrong answer to this question. */
  #tried = "";
  #send;

  /**
   * @param {Send} send
   * @param {() => void} onClosed
   */
  constructor(send, onClosed) {
    this.#send = send;
    this.#dialog.addEventListener("close", () => {
      if (this.#dialog.open) return;
      openQuestion.set(null);
      onClosed();
    });
    this.#input.oninput = () => this.#keepTyped();
    byId("quiz-form").onsubmit = (submit) => {
      submit.preventDefault();
      // A tap on the button has taken the focus, and a phone would put its keyboard away before a second try.
      this.#input.focus();
      if (this.#input.value.trim()) this.#answer(this.#input.value);
    };
  }

  /**
   * Call this from the tap's own handler, or iOS won't show its keyboard.
   *
   * @param {Question} question
   */
  ask(question) {
    openQuestion.set(question);
    [this.#input.value, this.#tried] = [question.typed ?? "", ""];
    this.#draw();
    if (!this.#dialog.open) this.#dialog.showModal();
    (byId("quiz-form").hidden ? byId("quiz-card") : this.#input).focus();
  }

  /** Opens the question again after a reload. */
  resume() {
    const question = openQuestion.get();
    if (question && !this.#dialog.open && this.#room && question.turn === turnKey(this.#room)) this.ask(question);
  }

  /** @param {Room} room As the server has it, however far behind the table is. */
  update(room) {
    const question = openQuestion.get();
    this.#room = room;
    if (!question) return;
    const { game } = room;
    if (game?.legal.ranks.length && question.turn === turnKey(room)) return this.#draw();
    openQuestion.set(null);
    this.#dialog.close();
    if (game?.answer?.verdict !== "accent" || question.turn !== turnKey(room, game.answer.turn)) return;
    const reminder = _("Right! Mind the accents: {word}", { word: rankName(game.answer.rank, game) });
    showCorrection(withWords(reminder, game));
    announce([reminder], game);
  }

  /** @param {string} text */
  async #answer(text) {
    const [question, game] = [openQuestion.get(), this.#room?.game];
    if (this.#sending || !question || !game) return;
    this.#sending = text;
    this.#draw();
    const { target, rank } = question;
    const answer = /** @type {Answer} */ ({ target_name: target, rank, game: game.number, turn: game.turn, text });
    const refused = await this.#send({ Answer: answer });
    this.#sending = "";
    if (!refused) [this.#tried, this.#input.value] = [text, ""];
    this.#keepTyped();
    this.#draw();
  }

  #keepTyped() {
    const question = openQuestion.get();
    if (question) openQuestion.set({ ...question, typed: this.#input.value });
  }

  #draw() {
    const [question, game] = [openQuestion.get(), this.#room?.game];
    if (!question || !game) return;
    const [rank] = question.rank;
    const { answer } = game;
    const wrong = answer?.verdict === "wrong" && answer.turn === game.turn && answer.rank === rank;
    const typed = isTyped(game, rank);
    const correction = _("Not quite. It is {word}. Try again!", { word: rankName(rank, game) });
    draw(byId("quiz-clock"), game.deadline && countdown(game.deadline));
    draw(byId("quiz-card"), wordTile(rank, game));
    // Emptied while an answer is on its way, so that a screen reader hears of a second wrong answer too.
    draw(byId("quiz-verdict"), wrong && !this.#sending && h("span", {}, withWords(correction, game)));
    draw(byId("quiz-choices"), !typed && choicesFor(game, rank).map((each) => this.#choice(game, each, wrong && rank)));
    byId("quiz-form").hidden = !typed;
    this.#input.lang = wordFor(rank, game)?.language || document.documentElement.lang;
    this.#input.inputMode = game.word_deck?.entries.every((entry) => /^\d+$/.test(entry[1])) ? "numeric" : "text";
    this.#dialog.setAttribute("aria-busy", String(Boolean(this.#sending)));
  }

  /**
   * @param {Game} game
   * @param {string} rank
   * @param {string | false} revealed The right answer's rank, once a wrong one has been given.
   */
  #choice(game, rank, revealed) {
    const [word, text] = [wordFor(rank, game), entryFor(rank, game)?.[1] ?? ""];
    const verdict = rank === revealed ? "right" : text === this.#tried && "wrong";
    const attributes = { "data-key": rank, "data-verdict": verdict, onclick: () => this.#answer(text) };
    return h("button.plain", attributes, word && wordLabel(word));
  }
}
