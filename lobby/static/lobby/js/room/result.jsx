/**
 * How a game ended.
 *
 * @import {Cell, Result as GameResult} from "../net/protocol.js"
 */

import { RankRow } from "../cards/cards.jsx";
import { nameOf } from "../cards/cells.js";
import { PICTURES, entryFor } from "../cards/rank-names.js";
import { Sentence } from "../cards/sentence.jsx";
import { Word } from "../cards/word-tiles.jsx";
import { RESTORED, bookCount, endingText, winnerText } from "../narration/event-text.js";
import { HearButton } from "../narration/hear-button.jsx";
import { Avatar } from "../people/badges.jsx";
import { PractiseButton } from "../practice/seats.jsx";
import { Opener } from "../shared/dialog.jsx";
import { useFocused } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { Art, Icon, Link, Name, Tag } from "../shared/parts.jsx";
import { DealDialog } from "./deal-dialog.jsx";
import { lineUp } from "./line-up.js";
import { dealtName, hasPond } from "./room-model.js";
import { useRoom } from "./room-view.js";

/** @param {{result: GameResult}} props */
export function Result({ result }) {
  const { room } = useRoom();
  const verdict = useFocused(result.salt);
  const [{ game }, you] = [room, dealtName(room)];
  if (!game) return null;
  const players = game.players
    .map((player, seat) => ({
      ...player,
      animal: lineUp.get().animals[seat],
      won: result.winners.includes(player.name),
    }))
    .sort((a, b) => Number(b.won) - Number(a.won) || b.books.length - a.books.length);
  const celebrating = you ? result.winners.includes(you) : result.winners.length > 0;
  const languages = game.word_deck?.languages ?? [];
  // An entrant's own screen lists the words of the whole tournament.
  const missed = room.tournament ? [] : game.missed.map((rank) => ({ cells: entryFor(rank, game) ?? [], languages }));
  return (
    <section id="result" class="felt">
      <div id="winners">
        {celebrating && <Confetti />}
        {players.map(
          ({ won, animal }) =>
            won && (
              <span>
                <Icon name="crown" />
                <Avatar of={animal} />
              </span>
            ),
        )}
      </div>
      <h2 ref={verdict} id="verdict" tabIndex={-1}>
        <Sentence text={winnerText(result.winners, you)} room={room} />
      </h2>
      <p>
        {endingText(result.reason, hasPond(game))} {game.restored && RESTORED}
      </p>
      <ol id="standings">
        {players.map(({ name, books, animal, won }) => (
          <li key={name} class="member" data-winner={won || null}>
            <Avatar of={animal} />
            <span class="about">
              <Name name={name} />
            </span>
            {result.leavers.includes(name) && <Tag words={_("Left")} />}
            <b class="score">
              {won && <Icon name="trophy" />}
              {bookCount(books.length)}
            </b>
            <RankRow ranks={books} deck={game} />
          </li>
        ))}
      </ol>
      <MissedWords id="missed-words" words={missed} />
    </section>
  );
}

/** The sea's creatures leap out from behind the winner, and stay where they land. */
function Confetti() {
  return (
    <div class="confetti">
      {PICTURES.slice(0, 10).map(([picture], nth) => (
        <span style={{ "--side": nth % 2 ? 1 : -1, "--nth": nth >> 1 }}>
          <Art symbol={`picture-${picture}`} />
        </span>
      ))}
    </div>
  );
}

/** @param {{result: GameResult}} props */
export function ResultLinks({ result }) {
  return (
    <p id="result-links" class="buttons">
      {result.replay && <Link words={_("Watch the replay")} to={`/g/${result.replay}`} id="replay" target="_blank" />}
      <Opener words={_("Check the deal")} kind="plain" dialog={<DealDialog />} />
    </p>
  );
}

/** @param {{id: string, words: {cells?: Cell[], languages: string[]}[]}} props Those answered wrongly in a quiz. */
export function MissedWords({ id, words }) {
  if (!words.length) return null;
  return (
    <section id={id} class="panel missed-words">
      <h2>{_("Words to practise")}</h2>
      <dl>
        {words.map(({ cells = [], languages }) => {
          const [shown, answer] = cells.map((cell, side) => ({ ...cell, language: languages[side] }));
          return (
            <div>
              <dt>
                <Word word={shown} />
              </dt>
              <dd>
                <Word word={answer} />
                <HearButton
                  parts={[{ ...answer, text: nameOf(answer) }]}
                  label={_("Hear “{word}”", { word: nameOf(answer) })}
                />
              </dd>
            </div>
          );
        })}
      </dl>
      <PractiseButton />
    </section>
  );
}
