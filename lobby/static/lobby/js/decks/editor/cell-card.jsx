/** @import {Cell, Position} from "./draft.js" */

import { isFamily } from "../../cards/cells.js";
import { EntryCard } from "../../cards/entry-card.jsx";
import { SUITS } from "../../cards/rank-names.js";

/** @param {{entry: Cell[], languages: string[]} & Position} props A family's first cell has a card with its category alone. */
export function CellCard({ entry, languages, row, column }) {
  const which = isFamily(entry) ? { suit: SUITS[column - 1] } : { side: column };
  return <EntryCard entry={entry} languages={languages} place={row} {...which} />;
}
