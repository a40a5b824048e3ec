/**
 * A word deck's cards where the words must be read at a small size: in a hand, among the books, in a hint.
 *
 * An upright card shrinks its word to fit. A tile keeps the size of the text around it, and grows to fit the word.
 *
 * @import {Cell, Deck} from "../net/protocol.js"
 */

import { Art } from "../shared/parts.jsx";
import { appearance } from "./media.js";
import { Picture } from "./picture.jsx";
import { HAND_SIDE, RANKS, SUITS, isDeckOfFamilies, wordFor } from "./rank-names.js";
import { isShort, narrowLines } from "./text-layout.js";

/** @param {{word?: Cell & {language?: string}, narrow?: boolean}} props `narrow`: in lines, so that many fit side by side. */
export function Word({ word = { text: "" }, narrow }) {
  const { picture, emoji, label } = appearance(word);
  const alone = !picture && !emoji;
  return (
    <span class="word" lang={word.language || undefined} dir="auto" translate={false}>
      <Picture cell={word} />
      {!alone && label && " "}
      {label && (
        <span class={alone && isShort(label) ? "label short" : "label"}>
          {narrow ? narrowLines(label).join("\n") : label}
        </span>
      )}
    </span>
  );
}

/**
 * The hand's side of a card, or of a rank. A card's suit is shown too, unless it is a family's member.
 *
 * @param {{wanted: string, deck: Deck, size?: "narrow" | "wide" | "small"}} props The size is for a hand; as wide as
 *   the container; or for a row of books or hints.
 */
export function WordTile({ wanted, deck, size = "wide" }) {
  const [rank, suit] = wanted;
  return (
    <span class={`tile ${size} tint-${RANKS.indexOf(rank)}`}>
      <Word word={wordFor(wanted, deck, HAND_SIDE)} narrow={size === "narrow"} />
      {suit && !isDeckOfFamilies(deck) && <SuitIcon suit={suit} />}
    </span>
  );
}

/** @param {{cards: string[], deck: Deck}} props One family in a hand: its category, and all four members, held or not. */
export function FamilyTile({ cards, deck }) {
  const [[rank]] = cards;
  return (
    <span class={`tile family tint-${RANKS.indexOf(rank)}`}>
      <span class="category">
        <Word word={wordFor(rank, deck)} narrow />
      </span>
      <span class="relatives">
        {SUITS.map((suit) => rank + suit).map((card) => (
          <span class="relative" data-card={card} data-held={cards.includes(card) || null}>
            <Word word={wordFor(card, deck)} />
          </span>
        ))}
      </span>
    </span>
  );
}

/** @param {{suit: string}} props */
export function SuitIcon({ suit }) {
  return <Art kind={`suit suit-${suit}`} symbol={`suit-${suit}`} />;
}
