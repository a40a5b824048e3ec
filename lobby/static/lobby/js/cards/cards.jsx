/**
 * The cards of any deck: one, a hand's stack of one rank, and a row of small ones.
 *
 * @import {Cell, Deck} from "../net/protocol.js"
 */

import { CardBack, CardSvg, SuitMark, art } from "./card-parts.jsx";
import { splitCell } from "./cells.js";
import { EntryCard } from "./entry-card.jsx";
import { PlayingCard } from "./playing-card.jsx";
import {
  HAND_SIDE,
  PICTURES,
  RANKS,
  asksForCards,
  entryFor,
  hasWords,
  isDeckOfFamilies,
  rankName,
} from "./rank-names.js";
import { widthInEms } from "./text-layout.js";
import { FamilyTile, SuitIcon, WordTile } from "./word-tiles.jsx";

/** Anything wider is too small to read on an upright card in a phone's hand. */
const WIDEST_UPRIGHT_EMS = 2;

/** @param {{card: string, deck?: Deck}} props Such as "7H"; or a rank alone, where the suit isn't known or doesn't matter. */
export function CardFace({ card: [rank, suit], deck = { faces: "cards" } }) {
  const [entry, place] = [entryFor(rank, deck), RANKS.indexOf(rank)];
  const shownSuit = asksForCards(deck) || isDeckOfFamilies(deck) ? suit : undefined;
  if (entry) return <EntryCard entry={entry} languages={deck.word_deck?.languages} suit={shownSuit} place={place} />;
  if (deck.faces !== "pictures") return <PlayingCard rank={rank} suit={suit} />;
  return (
    <CardSvg kind={`tint-${place}`}>
      {art("picture-water", 5, 5, 90, 130)}
      {art(`picture-${PICTURES[place][0]}`, 7, 26, 86)}
      {shownSuit && <SuitMark suit={shownSuit} />}
    </CardSvg>
  );
}

/** @param {{cards: string, faces?: Deck["faces"]}} props Such as "7H 7S". A question mark is a card face down. */
export function ExampleCards({ cards, faces = "cards" }) {
  return cards.split(" ").map((card) => (card === "?" ? <CardBack /> : <CardFace card={card} deck={{ faces }} />));
}

/**
 * Whether a hand of this deck is drawn as tiles, since its words or pictures would be too small on upright cards.
 *
 * @param {Deck} deck
 */
export function hasWideCards(deck) {
  const isWide = (/** @type {Cell} */ { text, picture } = { text: "" }) =>
    picture || widthInEms(text) > WIDEST_UPRIGHT_EMS || Object.values(splitCell(text)).every(Boolean);
  return isDeckOfFamilies(deck) || RANKS.some((rank) => isWide(entryFor(rank, deck)?.[HAND_SIDE]));
}

/**
 * Cards grouped by rank, in the order given.
 *
 * @param {string[]} cards
 * @returns {[rank: string, cards: string[]][]}
 */
export function byRank(cards) {
  const ranks = new Set(cards.map((card) => card[0]));
  return [...ranks].map((rank) => [rank, cards.filter((card) => card[0] === rank)]);
}

/** @param {{cards: string[], deck: Deck}} props The cards of one rank, fanned; or their family's tile. */
export function CardStack({ cards, deck }) {
  if (isDeckOfFamilies(deck)) return <FamilyTile cards={cards} deck={deck} />;
  const wide = hasWideCards(deck);
  return (
    <span class="stack" style={{ "--count": cards.length }} translate={false}>
      {cards.map((card, place) => (
        <span key={card} data-key={card} style={{ "--place": place - (cards.length - 1) / 2 }}>
          {wide ? <WordTile wanted={card[0]} deck={deck} size="narrow" /> : <CardFace card={card} deck={deck} />}
        </span>
      ))}
      {/* A fan hides the suits of all but its top card. */}
      {asksForCards(deck) && (
        <i class="suits">
          {cards.map((card) => (
            <SuitIcon suit={card[1]} />
          ))}
        </i>
      )}
    </span>
  );
}

/** @param {{ranks: string[], deck: Deck}} props A small card for each rank or card: a player's books, say. */
export function RankRow({ ranks, deck }) {
  const words = hasWords(deck);
  return (
    <span class={words ? "word-row" : "rank-row"} translate={false}>
      {/* A tile has no tooltip, since a word that it hides may be a quiz's answer. */}
      {ranks.map((rank) => (
        <span title={words ? undefined : rankName(rank, deck)}>
          {words ? <WordTile wanted={rank} deck={deck} size="small" /> : <CardFace card={rank} deck={deck} />}
        </span>
      ))}
    </span>
  );
}
