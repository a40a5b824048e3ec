/**
 * A list that is too long for a deck, with a checkbox for each row. It is drawn a page at a time, since thousands of
 * rows would freeze a phone.
 *
 * @import {EditorState} from "./editor-state.js"
 */

import { useState } from "#preact";
import { Checkbox, Select, numbers } from "../../shared/fields.jsx";
import { _, isolate } from "../../shared/i18n.js";
import { Button } from "../../shared/parts.jsx";
import { languageOf } from "../../cards/cells.js";
import { MOST_ENTRIES, range, withChosen } from "./draft.js";
import { numberOf } from "./source.js";

const PAGE_ROWS = 50;

/** @param {{editor: EditorState}} props */
export function LongList({ editor }) {
  const { draft } = editor;
  const [{ entries, languages }, ticked] = [draft, new Set(draft.chosen)];
  const pages = range(0, Math.ceil(entries.length / PAGE_ROWS));
  const [wantedPage, setPage] = useState(Math.floor((draft.chosen?.[0] ?? 0) / PAGE_ROWS));
  const page = Math.min(wantedPage, pages.length - 1);
  // The row that was ticked last, where a range would begin.
  const [start, setStart] = useState(Infinity);
  const placesOn = (/** @type {number} */ page) =>
    range(page * PAGE_ROWS, Math.min((page + 1) * PAGE_ROWS, entries.length));
  const number = (/** @type {number} */ place) => numberOf(draft, place);
  const pageName = (/** @type {number} */ page) =>
    `${number(page * PAGE_ROWS)}–${number(placesOn(page).at(-1) ?? 0)}: ${isolate(entries[page * PAGE_ROWS][0].text)}…`;
  /** @type {(places: number[], wanted: boolean) => void} */
  function choose(places, wanted) {
    setStart(wanted && places.length === 1 ? places[0] : Infinity);
    editor.change(withChosen(draft, places, wanted));
  }
  const turn = (/** @type {number} */ by) => [setPage(page + by), editor.goTo("long")];
  const places = placesOn(page);
  const whole = places.every((place) => ticked.has(place));
  return (
    <section id="editor-long" class="panel" aria-labelledby="editor-long-title">
      <h2 id="editor-long-title" tabIndex={-1} {...editor.attributesOf("long")}>
        {_("Choose the deck's rows")}
      </h2>
      <p class="quiet">
        {_("A deck can have 200. For a range, tick its first row, then press “To here” on its last.")}
      </p>
      <Select
        id="editor-page"
        label={_("Page")}
        translate={false}
        value={page}
        options={numbers(pages, pageName)}
        onChange={setPage}
      />
      <header>
        <Checkbox
          label={_("The whole page")}
          checked={whole}
          indeterminate={!whole && places.some((place) => ticked.has(place))}
          onChange={(on) => choose(places, on)}
        />
        {ticked.size > 0 && (
          <Button
            kind="link"
            words={_("Untick all")}
            onClick={() => [choose([...ticked], false), editor.goTo("long")]}
          />
        )}
      </header>
      <ul id="editor-long-rows" aria-labelledby="editor-long-title" translate={false}>
        {places.map((place) => {
          const cells = entries[place].map(({ text }, column) => (
            <bdi lang={languageOf(entries[place], languages, column)}>{text} </bdi>
          ));
          const toHere = (/** @type {{currentTarget: Element}} */ { currentTarget }) => [
            currentTarget.parentElement?.querySelector("input")?.focus(),
            choose(range(start, place + 1), true),
          ];
          return (
            <li key={place}>
              <Checkbox
                label={[<small>{number(place)} </small>, cells]}
                checked={ticked.has(place)}
                onChange={(on) => choose([place], on)}
              />
              {place > start && place - start < MOST_ENTRIES && (
                <Button
                  kind="link"
                  words={_("To here")}
                  aria-label={_("To here: rows {first} to {last}", { first: number(start), last: number(place) })}
                  onClick={toHere}
                />
              )}
            </li>
          );
        })}
      </ul>
      <div class="buttons">
        {page > 0 && <Button words={_("Previous page")} onClick={() => turn(-1)} />}
        {page < pages.length - 1 && <Button words={_("Next page")} onClick={() => turn(1)} />}
      </div>
    </section>
  );
}
