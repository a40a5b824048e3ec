/** @import {Deck, Room} from "../net/protocol.js" */

import { deckOf } from "../room/room-model.js";
import { anyOf, splitAtWords } from "./terms.js";

/**
 * A sentence in which a deck's words, and a room's names, are kept from a browser's page translation, since they must
 * look the same wherever they appear. A word also has its language, for a screen reader.
 *
 * @param {{text: string} & ({room: Room} | {deck?: Deck})} props
 */
export function Sentence({ text, ...source }) {
  const room = "room" in source ? source.room : null;
  const deck = "room" in source ? deckOf(source.room) : (source.deck ?? { faces: "cards" });
  const people = room ? [...room.seats, ...room.watchers, ...room.absent, ...(room.game?.players ?? [])] : [];
  // Splitting gives three parts for each match: the text before it, the character that sets it apart, and the name.
  const anyName = new RegExp(`(^|\\P{L})(${anyOf(people.map(({ name }) => name))})(?!\\p{L})`, "u");
  const withNames = (/** @type {string} */ part) =>
    people.length
      ? part.split(anyName).map((piece, place) => (place % 3 === 2 ? <span translate={false}>{piece}</span> : piece))
      : part;
  return splitAtWords(text, deck).map(({ text, word }) =>
    word ? (
      <span class="term" translate={false} lang={word.language || undefined}>
        {text}
      </span>
    ) : (
      withNames(text)
    ),
  );
}
