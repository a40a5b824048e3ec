/**
 * The question that a player answers to make their ask: what is on the other side of the card?
 *
 * The server grades the answer. If it is right, the ask is made and the turn moves on, which closes the dialog. If it is
 * wrong, the same turn comes back with the verdict, and the dialog shows the right answer for another try.
 *
 * @import {Answer, Game} from "../net/protocol.js"
 *
 * @typedef {{turn: string, rank: string, target: string, typed?: string}} Question `rank` is a card, where the ask is for one.
 *   One that follows a game of practice has no `target`.
 */

import { useRef, useState } from "#preact";
import { RANKS, rankName, wordFor } from "../cards/rank-names.js";
import { Sentence } from "../cards/sentence.jsx";
import { Word, WordTile } from "../cards/word-tiles.jsx";
import { HearButton } from "../narration/hear-button.jsx";
import { spokenParts } from "../narration/spoken-parts.js";
import { turnKey } from "../room/room-model.js";
import { useRoom } from "../room/room-view.js";
import { Countdown } from "../shared/countdown.jsx";
import { Dialog } from "../shared/dialog.jsx";
import { Form, TextInput } from "../shared/fields.jsx";
import { useChange } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { showNotice } from "../shared/notices.jsx";
import { stored } from "../shared/storage.js";
import { choiceFor, choicesFor, isTyped } from "./quiz-choices.js";

/** Stored for the tab, so that a reload comes back to the question. */
export const openQuestion = stored("sessionStorage", "question", /** @type {Question | null} */ (null));

export function Quiz() {
  const { view, room } = useRoom();
  const [{ game }, question] = [room, openQuestion.get()];
  const canAnswer = game?.legal.ranks.length || (question && room.practice?.questions[0] === question.rank);
  const stands = game && canAnswer && question?.turn === turnKey(room);
  useChange(room, () => {
    if (!question || stands || game?.paused) return;
    openQuestion.set(null);
    if (game?.answer?.verdict !== "accent" || question.turn !== turnKey(room, game.answer.turn)) return;
    const reminder = _("Right! Mind the accents: {word}", { word: rankName(game.answer.rank, game) });
    showNotice(<Sentence text={reminder} deck={game} />, "correction");
    view.narrator.announce([reminder], game);
  });
  return stands && question ? <QuizDialog game={game} question={question} /> : null;
}

/** @param {{game: Game, question: Question}} props */
function QuizDialog({ game, question }) {
  const { view, send } = useRoom();
  const [{ sending, tried }, setAttempt] = useState({ sending: false, tried: "" });
  const [card, field] = [
    useRef(/** @type {HTMLParagraphElement | null} */ (null)),
    useRef(/** @type {HTMLInputElement | null} */ (null)),
  ];
  const [[rank], { answer, turn }, typed] = [question.rank, game, question.typed ?? ""];
  const wrong = answer?.verdict === "wrong" && answer.turn === turn && answer.rank === rank;
  useChange(rank, () => (field.current ?? card.current)?.focus());
  const type = (/** @type {string} */ text) =>
    openQuestion.get()?.turn === question.turn && openQuestion.set({ ...question, typed: text });

  /** @param {string} text */
  async function submit(text) {
    // A tap on the button has taken the focus, and a phone would put its keyboard away before a second try.
    field.current?.focus();
    if (sending || !text.trim()) return;
    setAttempt({ sending: true, tried });
    const refused = await send({
      Answer: /** @type {Answer} */ ({
        target_name: question.target,
        rank: question.rank,
        game: game.number,
        turn,
        text,
      }),
    });
    setAttempt({ sending: false, tried: refused ? tried : text });
    if (!refused) type("");
  }
  return (
    <Dialog
      name="quiz"
      title={_("What is on the other side?")}
      describedBy="quiz-card"
      onClose={() => openQuestion.set(null)}
    >
      <div id="quiz-question">
        <p ref={card} id="quiz-card" tabIndex={-1}>
          <WordTile wanted={rank} deck={game} />
        </p>
        {game.deadline && (
          <p id="quiz-clock">
            <Countdown deadline={game.deadline} />
          </p>
        )}
      </div>
      {/* Emptied while an answer is on its way, so that a screen reader hears of a second wrong answer too. */}
      <p id="quiz-verdict" role="alert">
        {wrong && !sending && (
          <span>
            <span>
              <Sentence text={_("Not quite. It is {word}. Try again!", { word: rankName(rank, game) })} deck={game} />
            </span>
            <HearButton parts={spokenParts(rankName(rank, game), game)} />
          </span>
        )}
      </p>
      {!view.live.value && <p id="quiz-offline">{_("Not live. Reconnecting…")}</p>}
      {isTyped(game, rank) ? (
        <Form id="quiz-form" kind="inline" onSubmit={() => submit(typed)}>
          <TextInput
            ref={field}
            id="quiz-text"
            value={typed}
            onChange={type}
            maxLength={200}
            autoCorrect="off"
            autoCapitalize="none"
            spellcheck={false}
            enterKeyHint="go"
            lang={wordFor(rank, game)?.language || undefined}
            inputMode={game.word_deck?.entries.every((entry) => /^\d+$/.test(entry[1])) ? "numeric" : "text"}
            aria-labelledby="quiz-title"
            aria-describedby="quiz-card"
          />
          <button class="plain">{question.target ? _("Ask") : _("Check")}</button>
        </Form>
      ) : (
        <div id="quiz-choices" role="group" aria-labelledby="quiz-title" aria-busy={sending}>
          {choicesFor(game, rank).map((each) => {
            const text = game.word_deck?.entries[RANKS.indexOf(each)][1] ?? "";
            const verdict = wrong && each === rank ? "right" : text === tried ? "wrong" : null;
            return (
              <button key={each} class="plain" data-verdict={verdict} onClick={() => submit(text)}>
                <Word word={choiceFor(game, each)} />
              </button>
            );
          })}
        </div>
      )}
    </Dialog>
  );
}
