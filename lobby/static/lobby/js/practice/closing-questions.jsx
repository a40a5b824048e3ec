/** After a game of practice, offers the words that were never asked for, one at a time, in the quiz's own dialog. */

import { wordFor } from "../cards/rank-names.js";
import { Word, WordTile } from "../cards/word-tiles.jsx";
import { turnKey } from "../room/room-model.js";
import { useRoom } from "../room/room-view.js";
import { useFocused } from "../shared/hooks.js";
import { _, ngettext } from "../shared/i18n.js";
import { Art, Button, Icon } from "../shared/parts.jsx";
import { openQuestion } from "../table/quiz.jsx";

export function ClosingQuestions() {
  const { view, room } = useRoom();
  const unconfirmed = view.unconfirmed.value;
  const heading = useFocused();
  const [{ game }, left] = [room, room.practice?.questions ?? []];
  if (!game) return null;
  const { answer } = game;
  const justRight = answer?.turn === game.turn && answer.verdict !== "wrong" && answer.rank;
  const count = { count: left.length };
  return (
    <section id="closing-questions" class="panel message">
      <Art kind="mascot" symbol="picture-whale" />
      <h1 ref={heading} tabIndex={-1}>
        {_("Nearly there!")}
      </h1>
      <div role="status" class="rows">
        {justRight && (
          <p key={justRight} class="just-right">
            <Icon name="tick" />
            <span class="visually-hidden">{_("Right!")}</span>
            <WordTile wanted={justRight} deck={game} />
            <Word word={wordFor(justRight, game)} />
          </p>
        )}
        <p>{ngettext("{count} more word to go.", "{count} more words to go.", left.length, count)}</p>
      </div>
      <Button
        kind="primary"
        id="next-word"
        icon="play"
        words={_("Next word")}
        onClick={() => openQuestion.set({ turn: turnKey(room), rank: left[0], target: "" })}
      />
      {unconfirmed && (
        <p>
          <span translate={false}>{_("Is this {name}?", { name: unconfirmed.name })}</span>{" "}
          <Button kind="link" words={_("No, someone else")} onClick={unconfirmed.deny} />
        </p>
      )}
    </section>
  );
}
