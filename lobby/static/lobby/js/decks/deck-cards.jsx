/** The sets of cards that show a deck's entries. */

import { isFamily } from "../cards/cells.js";
import { EntryCard } from "../cards/entry-card.jsx";
import { SUITS } from "../cards/rank-names.js";

/** @param {{entry: string[], languages: string[], place: number}} props A word's card, one for each side, or a family's four. */
export function EntryCards(props) {
  if (isFamily(props.entry)) return SUITS.map((suit) => <EntryCard {...props} suit={suit} />);
  return props.entry.map((_cell, side) => <EntryCard {...props} side={side} />);
}

/** @type {(entry: string[], languages: string[], column: number) => string | undefined} */
export const languageOf = (entry, languages, column) => languages[isFamily(entry) ? 0 : column] || undefined;

/** @param {{id: string, entries: string[][], languages: string[]}} props */
export function Entries({ id, entries, languages }) {
  return (
    <ul id={id} class="entries" translate={false}>
      {entries.map((entry, place) => (
        <li>
          {entry.map((cell, column) => (
            <span class="visually-hidden" lang={languageOf(entry, languages, column)}>
              {column ? `, ${cell}` : cell}
            </span>
          ))}
          <EntryCards entry={entry} languages={languages} place={place} />
        </li>
      ))}
    </ul>
  );
}
