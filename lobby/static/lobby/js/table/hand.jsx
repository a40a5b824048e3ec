/**
 * The viewer's cards, and the line above them that says what to do.
 *
 * @import {Game} from "../net/protocol.js"
 * @import {Choice} from "./choice.js"
 *
 * @typedef {{game: Game, choice: Choice}} Props
 */

import { CardFace, CardStack, byRank, hasWideCards } from "../cards/cards.jsx";
import { appearance } from "../cards/media.js";
import {
  ASKED_SIDE,
  HAND_SIDE,
  SUITS,
  asksForCards,
  isDeckOfFamilies,
  rankName,
  wordFor,
} from "../cards/rank-names.js";
import { Sentence } from "../cards/sentence.jsx";
import { questionFor } from "../cards/terms.js";
import { narrowLines, widthInEms } from "../cards/text-layout.js";
import { WordTile } from "../cards/word-tiles.jsx";
import { cardCount, outOfCardsText } from "../narration/event-text.js";
import { useRoom } from "../room/room-view.js";
import { Countdown } from "../shared/countdown.jsx";
import { classes } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { Icon } from "../shared/parts.jsx";
import { Holders, Labelled } from "./seats.jsx";

const MOST_GROUPS_IN_A_NARROW_ROW = 5;
/** A hand of so few families, with such short names, can be drawn larger on a phone. */
const [MOST_LARGE_FAMILIES, WIDEST_LARGE_FAMILY_EMS] = [6, 6];
/** So many pictures fit a phone in two rows of four. More are in rows of five. */
const MOST_LARGE_PICTURES = 8;
/** What a tile adds to the width of its word, and the least width of a word, on a screen with room to spare. */
const [TILE_MARGIN_EMS, LEAST_WORD_EMS] = [1.6, 3.6];

/** @param {Props} props */
export function Hand({ game, choice }) {
  const { room } = useRoom();
  const [groups, wide, families] = [byRank(game.hand), hasWideCards(game), isDeckOfFamilies(game)];
  const faces = groups.map(([rank]) => appearance(wordFor(rank, game, HAND_SIDE) ?? { text: "" }));
  const widths = faces.map(({ label }) => (wide ? Math.max(LEAST_WORD_EMS, ...narrowLines(label).map(widthInEms)) : 0));
  const kinds = classes({
    wordy: wide,
    pictured: wide && !families && faces.some(({ picture, emoji }) => picture || emoji),
    roomy: families && groups.length <= MOST_LARGE_FAMILIES && Math.max(...widths) <= WIDEST_LARGE_FAMILY_EMS,
    crowded: !wide && groups.length > MOST_GROUPS_IN_A_NARROW_ROW,
  });
  const style = {
    "--columns": Math.max(4, Math.ceil(groups.length / 2)),
    "--groups": groups.length,
    "--across": groups.length > MOST_LARGE_PICTURES ? 5 : 4,
    "--ems": widths.reduce((sum, each) => sum + each + TILE_MARGIN_EMS, 1),
  };
  return (
    <div id="hand" class={kinds} style={style} role="group" aria-label={_("Your cards")} aria-describedby="prompt">
      {groups.map(([rank, cards]) => (
        <button key={rank} class="group" data-rank={rank} style={{ "--count": cards.length }} {...choice.inHand(rank)}>
          <Labelled game={game} facts={[rankName(rank, game, HAND_SIDE), cardCount(cards.length)]}>
            <CardStack cards={cards} deck={game} />
            {cards.length > 1 && !asksForCards(game) && !families && <span class="count">×{cards.length}</span>}
            <Holders game={game} wanted={rank} />
          </Labelled>
        </button>
      ))}
      {outOfCardsText(room) && <p class="out-of-cards">{outOfCardsText(room)}</p>}
    </div>
  );
}

/** @param {Props} props The four cards of the open family. A hand may lack 39 cards, which a phone can't show at once. */
export function Family({ game, choice }) {
  const { view, room } = useRoom();
  // The cards may cover the caption, so they are put away while an ask by the viewer, or of them, is shown.
  if (!choice.family || view.cue.value || (game.active === room.you && !choice.open)) return null;
  return (
    <div id="family" role="group" aria-label={_("Cards to ask for")}>
      {SUITS.map((suit) => choice.family + suit).map((card) => {
        const held = game.hand.includes(card);
        return (
          <button key={card} data-held={held || null} {...choice.selects("rank", card)}>
            <Labelled game={game} facts={[rankName(card, game, HAND_SIDE), held && _("in your hand")]}>
              {wordFor(card, game) ? <WordTile wanted={card} deck={game} /> : <CardFace card={card} deck={game} />}
              <span class="count">{held ? <Icon name="tick" /> : "?"}</span>
              <Holders game={game} wanted={card} />
            </Labelled>
          </button>
        );
      })}
    </div>
  );
}

/** @param {Props} props */
export function Prompt({ game, choice }) {
  const { view, room } = useRoom();
  const [{ rank, target }, cue] = [choice, view.cue.value];
  function words() {
    if (view.paused) return _("Paused");
    if (choice.fumbled) return _("Look again!");
    if (cue?.event.type === "asked") {
      const wanted = cue.event.rank;
      return questionFor(wanted, game)?.name ?? _("Do you have {cards}?", { cards: rankName(wanted, game) });
    }
    if (cue) return _("Tap the pond!");
    if (choice.asking) return _("Asking…");
    if (!choice.open)
      return game.active && game.active !== room.you ? _("{name}'s turn", { name: game.active }) : _("One moment…");
    // In a quiz the other side is the answer.
    const side = game.quiz === "off" ? ASKED_SIDE : HAND_SIDE;
    const question = rank && side === ASKED_SIDE && questionFor(rank, game);
    if (question) return _("Pick a player, and say {question}", { question: question.name });
    // A member's family is open on the table, and naming it would take a second line on a phone.
    const member = rank?.[1] && isDeckOfFamilies(game) && wordFor(rank, game);
    if (rank) return _("Who has {cards}? Pick a player.", { cards: member ? member.name : rankName(rank, game, side) });
    if (choice.family) return _("Pick a card that you don't have.");
    if (target) return _("Ask {name} for what? Pick a card.", { name: target });
    return isDeckOfFamilies(game) ? _("Your turn! Pick a family.") : _("Your turn! Pick a card.");
  }
  return (
    <p id="prompt">
      <span>
        <Sentence text={words()} room={room} />
      </span>
      {game.deadline && <Countdown deadline={game.deadline} />}
    </p>
  );
}
