/**
 * The sets of cards that show a deck's entries.
 *
 * @import {Cell} from "../net/protocol.js"
 */

import { isFamily, languageOf, nameOf } from "../cards/cells.js";
import { EntryCard } from "../cards/entry-card.jsx";
import { SUITS } from "../cards/rank-names.js";
import { HearButton } from "../narration/hear-button.jsx";
import { _ } from "../shared/i18n.js";

/** @param {{entry: Cell[], languages: string[], place: number}} props A word's card, one for each side, or a family's four. */
function cardsOf(props) {
  if (isFamily(props.entry)) return SUITS.map((suit) => <EntryCard {...props} suit={suit} />);
  return props.entry.map((_cell, side) => <EntryCard {...props} side={side} />);
}

/** @param {{id: string, entries: Cell[][], languages: string[]}} props A tap on a card plays its recording. */
export function Entries({ id, entries, languages }) {
  return (
    <ul id={id} class="entries" translate={false}>
      {entries.map((entry, place) => (
        <li>
          {entry.map(({ text }, column) => (
            <span class="visually-hidden" lang={languageOf(entry, languages, column)}>
              {column ? `, ${text}` : text}
            </span>
          ))}
          {cardsOf({ entry, languages, place }).map((card, nth) => {
            const column = isFamily(entry) ? nth + 1 : nth;
            const [text, { sound }] = [nameOf(entry[column]), entry[column]];
            const parts = sound ? [{ text, sound, language: languageOf(entry, languages, column) ?? "" }] : [];
            return (
              <HearButton parts={parts} label={_("Hear “{word}”", { word: text })}>
                {card}
              </HearButton>
            );
          })}
        </li>
      ))}
    </ul>
  );
}
