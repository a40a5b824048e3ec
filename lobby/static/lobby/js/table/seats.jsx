/**
 * Each player's seat during a game: their avatar, cards and books, and the memory helper's hints.
 *
 * @import {ComponentChildren} from "#preact"
 * @import {Game, Hint, Player} from "../net/protocol.js"
 * @import {Choice} from "./choice.js"
 */

import { CardBack } from "../cards/card-parts.jsx";
import { RankRow } from "../cards/cards.jsx";
import { HAND_SIDE, asksForCards, hasWords, rankName } from "../cards/rank-names.js";
import { Sentence } from "../cards/sentence.jsx";
import { WordTile } from "../cards/word-tiles.jsx";
import { bookCount, cardCount } from "../narration/event-text.js";
import { Avatar, Badges, badgesOf } from "../people/badges.jsx";
import { seatOf } from "../room/room-model.js";
import { useRoom } from "../room/room-view.js";
import { _, list } from "../shared/i18n.js";
import { Button, Name } from "../shared/parts.jsx";
import { usefulPart } from "./hints.js";

const MOST_BACKS_IN_A_FAN = 7;

/** @param {{game: Game, player: Player, choice: Choice}} props */
export function Opponent({ game, player, choice }) {
  const { name, card_count: count } = player;
  const seat = seatOf(useRoom().room, name);
  const known = game.hints.find((each) => each.name === name);
  const hint = known && usefulPart(known, game, choice.wanted);
  const facts = [name, cardCount(count), booksText(game, player), ...badgesOf(seat).map(({ words }) => words)];
  const backs = Math.min(count, MOST_BACKS_IN_A_FAN);
  return (
    <button
      class="opponent"
      data-seat={name}
      data-active={game.active === name || null}
      {...choice.selects("target", name)}
    >
      <Labelled
        game={game}
        facts={[...facts, seat?.present === false && _("Away"), ...hintText(game, asksForCards(game) ? hint : known)]}
      >
        <span class="portrait">
          <span class="fan">
            {Array.from({ length: backs }, (_unused, at) => (
              <span style={{ "--place": at - (backs - 1) / 2 }}>
                <CardBack />
              </span>
            ))}
          </span>
          <Avatar of={seat} />
          <span class="count">{count}</span>
        </span>
        <span class="nameplate" dir="auto" translate={false}>
          {name}
        </span>
        <span class="marks">
          <Badges seat={seat} />
        </span>
        <Books game={game} player={player} />
        {hint && (
          <span class="hints">
            {hint.holds.length > 0 && (
              <span class="hint holds">
                ✓<RankRow ranks={hint.holds} deck={game} />
              </span>
            )}
            {hint.lacks.length > 0 && (
              <span class="hint lacks">
                ✗<RankRow ranks={hint.lacks} deck={game} />
              </span>
            )}
          </span>
        )}
      </Labelled>
    </button>
  );
}

/** @param {{game: Game}} props */
export function OwnSeat({ game }) {
  const { room, send } = useRoom();
  const [player, seat] = [game.players[game.seat ?? -1], seatOf(room, room.you)];
  const queued = room.watchers.some((watcher) => watcher.name === room.you && watcher.queued);
  if (player)
    return (
      <div id="own-seat" data-seat={player.name}>
        <Avatar of={seat} />
        <Name name={player.name} />
        <Badges seat={seat} />
        <Books game={game} player={player} />
      </div>
    );
  return (
    <div id="own-seat">
      <p>{queued ? _("You're watching. You'll be dealt in next game if there's a seat.") : _("You're watching.")}</p>
      {!queued && !room.tournament && (
        <Button words={_("Play in the next game")} onClick={() => send({ JoinLobby: room.code })} />
      )}
    </div>
  );
}

/** @param {{game: Game}} props Every player's books in one flow of words, for when a seat is narrower than a long word. */
export function LaidBooks({ game }) {
  const { room } = useRoom();
  return (
    <div id="laid-books" class="word-row" aria-hidden="true">
      {hasWords(game) &&
        game.players.map(({ name, books }) =>
          books.map((rank, nth) => (
            <span>
              {nth === 0 && <Avatar of={seatOf(room, name)} />}
              <WordTile wanted={rank} deck={game} size="small" />
            </span>
          )),
        )}
    </div>
  );
}

/** @param {{game: Game, wanted: string}} props Who is known to have what the viewer would ask for with this rank or card. */
export function Holders({ game, wanted }) {
  const { room } = useRoom();
  const known = game.hints.map((hint) => usefulPart(hint, game, wanted)).filter(({ holds }) => holds.length);
  // Where an ask is for one card, a bare rank says only that the player has something of that family.
  const sure = known.filter(({ holds }) => !asksForCards(game) || holds.some((held) => held.length > 1));
  if (!known.length) return null;
  return (
    <span class={sure.length ? "holders sure" : "holders"}>
      {sure.length ? "✓" : "?"}
      {(sure.length ? sure : known).map(({ name }) => (
        <Avatar of={seatOf(room, name)} />
      ))}
    </span>
  );
}

/** @param {{game: Game, facts: unknown[], children: ComponentChildren}} props Screen readers get the facts in place of the picture. */
export function Labelled({ game, facts, children }) {
  return (
    <>
      <span class="visually-hidden">
        <Sentence text={facts.filter(Boolean).join(", ")} deck={game} unseen />
      </span>
      <span class="picture" aria-hidden="true">
        {children}
      </span>
    </>
  );
}

/** @param {{game: Game, player: Player}} props The newest comes first, since a narrow seat shows only as many as fit. */
function Books({ game, player }) {
  return (
    <span class="books" role="img" aria-label={booksText(game, player)}>
      <span class="score">{bookCount(player.books.length)}</span>
      <RankRow ranks={[...player.books].reverse()} deck={game} />
    </span>
  );
}

/** @type {(game: Game, ranks: string[]) => string[]} */
const rankNames = (game, ranks) => ranks.map((rank) => rankName(rank, game, HAND_SIDE));

/** @type {(game: Game, player: Player) => string} */
const booksText = (game, { books }) =>
  bookCount(books.length) + (books.length ? ` (${list(rankNames(game, books))})` : "");

/**
 * @param {Game} game
 * @param {Hint} [hint]
 */
function hintText(game, hint) {
  const [ranks, cards] = [1, 2].map((length) => hint?.lacks.filter((wanted) => wanted.length === length) ?? []);
  return [
    hint?.holds.length && _("has {cards}", { cards: rankNames(game, hint.holds) }),
    ranks.length && _("has no {cards}", { cards: rankNames(game, ranks) }),
    cards.length && _("doesn't have {cards}", { cards: rankNames(game, cards) }),
  ];
}
