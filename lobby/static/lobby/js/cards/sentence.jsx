/**
 * @import {Deck, Room} from "../net/protocol.js"
 * @import {Term} from "./terms.js"
 */

import { deckOf } from "../room/room-model.js";
import { appearance } from "./media.js";
import { Picture } from "./picture.jsx";
import { quoted } from "./rank-names.js";
import { anyName, splitAtTerms } from "./terms.js";

/**
 * A sentence in which a deck's terms, and a room's names, are kept from a browser's page translation, since they must
 * look the same wherever they appear. A term also has its language, for a screen reader, and its picture.
 *
 * @param {{text: string, unseen?: boolean, room?: Room | null, deck?: Deck}} props `unseen`: it is only for screen
 *   readers, and so has no pictures.
 */
export function Sentence({ text, unseen, room, deck = room ? deckOf(room) : { faces: "cards" } }) {
  const people = room ? [...room.seats, ...room.watchers, ...room.absent, ...(room.game?.players ?? [])] : [];
  // Splitting gives three parts for each match: the text before it, the character that sets it apart, and the name.
  const named = anyName(people.map(({ name }) => name));
  const withNames = (/** @type {string} */ part) =>
    people.length
      ? part.split(named).map((piece, place) => (place % 3 === 2 ? <span translate={false}>{piece}</span> : piece))
      : part;
  return splitAtTerms(text, deck).map(({ text, term }) =>
    term ? (
      <span class="term" translate={false} lang={term.language || undefined} dir={term.direction}>
        {unseen ? quoted(term.line ?? term.word?.text ?? "") : illustrated(term)}
      </span>
    ) : (
      withNames(text)
    ),
  );
}

/** @param {Term} term A question has its word even if the card hides it, since it is there to be said. */
function illustrated({ word, line = "" }) {
  if (!word) return quoted(line);
  const { picture, emoji, label } = appearance(word);
  if (line) return [quoted(line), (picture || !line.includes(emoji)) && <Picture cell={word} decorative />];
  if (!label && (picture || word.hide_word)) return <Picture cell={word} />;
  return picture ? [quoted(label), <Picture cell={word} decorative />] : quoted(word.text);
}
