/** @import {Playback} from "./replay-steps.js" */

import { CardBack } from "../cards/card-parts.jsx";
import { CardStack, RankRow, byRank } from "../cards/cards.jsx";
import { HAND_SIDE, asksForCards, rankName } from "../cards/rank-names.js";
import { Sentence } from "../cards/sentence.jsx";
import { bookCount, cardCount } from "../narration/event-text.js";
import { LEVELS } from "../people/animals.js";
import { _, list } from "../shared/i18n.js";
import { Name, Tag } from "../shared/parts.jsx";
import { askIn, hasStandIn } from "./replay-text.js";

/** @param {{game: Playback, seat: number, at: number, faceUp: boolean}} props One player's cards and books at a step. */
export function ReplayHand({ game, seat, at, faceUp }) {
  const [{ name, level, left }, { deck }, step] = [game.players[seat], game, game.steps[at]];
  const [cards, books, ask] = [step.hands[seat], step.books[seat], askIn(step)];
  const names = (/** @type {string[]} */ wanted) => list(wanted.map((each) => rankName(each, deck, HAND_SIDE)));
  const unseen = (/** @type {string} */ text) => (
    <span class="visually-hidden">
      <Sentence text={text} deck={deck} unseen />
    </span>
  );
  const groups = byRank(cards).map(([rank, group]) => (
    <span
      key={rank}
      class="pile"
      data-wanted={(name === ask?.asker && rank === ask.rank[0]) || null}
      style={{ "--count": group.length }}
    >
      <CardStack cards={group} deck={deck} />
      {group.length > 1 && (
        <span class="count" aria-hidden="true">
          ×{group.length}
        </span>
      )}
      {unseen(asksForCards(deck) ? `${names(group)}.` : `${names([rank])}: ${group.length}.`)}
    </span>
  ));
  return (
    <li data-colour={seat} data-role={name === ask?.asker ? "asker" : name === ask?.target ? "target" : null}>
      <div class="player">
        <span class="swatch" />
        <Name name={name} />
        {level && <Tag icon="bot" words={LEVELS[level]} />}
        {hasStandIn(game, seat, at) && <Tag icon="bot" words={_("Computer standing in")} />}
        {left && at === game.steps.length - 1 && <Tag words={_("Left")} />}
      </div>
      <div class="laid">
        <RankRow ranks={books} deck={deck} />
        <b>{bookCount(books.length)}</b>
        {unseen(names(books))}
      </div>
      <div class="held">
        {faceUp
          ? groups
          : [
              unseen(cardCount(cards.length)),
              cards.map(() => (
                <span class="hidden-card">
                  <CardBack />
                </span>
              )),
            ]}
      </div>
    </li>
  );
}
