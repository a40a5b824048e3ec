/**
 * A deck as sheets of cards to cut out. A sheet fits both A4 and Letter, so the paper is the print dialog's choice.
 *
 * @import {Option} from "../shared/fields.jsx"
 * @import {SavedDeck} from "./deck-api.js"
 */

import { useState } from "#preact";
import { typedEntries } from "../cards/cells.js";
import { BothSidesCard, EntryCard } from "../cards/entry-card.jsx";
import { loadPictures } from "../cards/media.js";
import { SUITS } from "../cards/rank-names.js";
import { binder } from "../settings/choices.jsx";
import { Checkbox, Select } from "../shared/fields.jsx";
import { useLoaded } from "../shared/hooks.js";
import { _, isolate, ngettext } from "../shared/i18n.js";
import { Button, Problem } from "../shared/parts.jsx";

/** @param {{deck: SavedDeck}} props */
export function PrintPage({ deck }) {
  const [{ kind, languages }, entries] = [deck, typedEntries(deck)];
  // The browser prints whatever has come, and leaves the rest blank.
  const missing = useLoaded(() => loadPictures(entries.flat()));
  const loading = missing === undefined;
  const [chosen, setChosen] = useState({ across: 3, sides: "both", first: 1, last: entries.length, ink: false });
  const bind = binder(chosen, (change) => setChosen({ ...chosen, ...change }));
  const [first, last] = [chosen.first, chosen.last].sort((a, b) => a - b);
  const cards = entries.slice(first - 1, last).flatMap((entry, at) =>
    SUITS.map((suit, copy) => {
      const card = { entry, languages, place: first - 1 + at };
      if (kind !== "two_sided") return <EntryCard {...card} suit={kind === "families" ? suit : undefined} />;
      return chosen.sides === "both" ? (
        <BothSidesCard {...card} />
      ) : (
        <EntryCard {...card} side={Math.floor(copy / 2)} />
      );
    }),
  );
  const perSheet = chosen.across ** 2;
  const sheets = Array.from({ length: Math.ceil(cards.length / perSheet) }, (_unused, nth) =>
    cards.slice(nth * perSheet, (nth + 1) * perSheet),
  );
  /** @type {Option<number>[]} */
  const places = entries.map(([{ text }], at) => [at + 1, `${at + 1}. ${isolate(text)}`]);
  return (
    <>
      <section id="print-options" class="panel screen-only">
        <div>
          <Select
            label={_("Card size")}
            {...bind("across")}
            options={[
              [3, _("Large: 9 to a sheet")],
              [4, _("Small: 16 to a sheet")],
            ]}
          />
          {kind === "two_sided" && (
            <Select
              label={_("Sides")}
              {...bind("sides")}
              options={{ both: _("Both on every card"), split: _("Two cards of each") }}
            />
          )}
          <Select label={_("First entry")} translate={false} {...bind("first")} options={places} />
          <Select label={_("Last entry")} translate={false} {...bind("last")} options={places} />
        </div>
        <Checkbox label={_("Save ink: no coloured backgrounds")} checked={chosen.ink} onChange={bind("ink").onChange} />
        <p>
          <b role="status">
            {ngettext("{cards} cards on {count} sheet.", "{cards} cards on {count} sheets.", sheets.length, {
              cards: cards.length,
            })}
          </b>{" "}
          {_(
            "Each entry has four cards. The sheets fit both A4 and Letter: choose your paper when you print, on one side only, and cut along the lines.",
          )}
        </p>
        <Problem
          id="print-problem"
          text={
            Boolean(missing) &&
            _(
              "Some pictures couldn't be loaded, so their words are printed in their place. Reload the page to try again.",
            )
          }
        />
        <Button
          kind="primary"
          words={loading ? _("Loading the pictures…") : _("Print")}
          disabled={loading}
          onClick={() => print()}
        />
      </section>
      <div id="sheets" class={chosen.ink ? "save-ink" : ""} style={{ "--across": chosen.across }}>
        {sheets.map((sheet, nth) => (
          <div class="print-sheet" role="img" aria-label={_("Sheet {number}", { number: nth + 1 })}>
            {sheet.map((card) => (
              <span>{card}</span>
            ))}
          </div>
        ))}
      </div>
    </>
  );
}
