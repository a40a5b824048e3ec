/**
 * A list that is too long for a deck, with a checkbox for each row. It is drawn a page at a time, since thousands of
 * rows would freeze a phone.
 *
 * @import {Draft} from "../state/deck-draft.js"
 */

import { byId, draw, h } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { FEWEST_ENTRIES, MOST_ENTRIES, range, withChosen } from "../state/deck-draft.js";
import { numberOf } from "../state/deck-source.js";

const PAGE_ROWS = 50;

export class DeckLongList {
  #pages = byId("editor-page", HTMLSelectElement);
  #wholePage = byId("editor-whole-page", HTMLInputElement);
  #list = byId("editor-long-rows");
  #page = 0;
  /** @type {number | null} The row that was ticked last, where a range would begin. */
  #rangeStart = null;
  /** @type {string[][] | undefined} */
  #entries;
  #editor;

  /** @param {{draft: Draft, change(draft: Draft): void}} editor */
  constructor(editor) {
    this.#editor = editor;
    this.#pages.onchange = () => this.#turnTo(this.#pages.selectedIndex);
    this.#wholePage.onchange = () => this.#choose(this.#places, this.#wholePage.checked);
    this.#list.onchange = ({ target }) => {
      const { value, checked } = /** @type {HTMLInputElement} */ (target);
      this.#choose([Number(value)], checked, checked ? Number(value) : null);
    };
    byId("editor-previous-page").onclick = () => this.#step(-1);
    byId("editor-next-page").onclick = () => this.#step(1);
    byId("editor-choose-none").onclick = () => {
      this.#choose(editor.draft.chosen ?? [], false);
      this.#wholePage.focus();
    };
    byId("editor-choose-rows").onclick = () => this.open();
    byId("editor-use-rows").onclick = () => this.#close();
  }

  /** The places of the rows on this page. */
  get #places() {
    const start = this.#page * PAGE_ROWS;
    return range(start, Math.min(start + PAGE_ROWS, this.#editor.draft.entries.length));
  }

  open() {
    const { draft } = this.#editor;
    this.#editor.change({ ...draft, chosen: draft.chosen ?? range(0, draft.entries.length), choosing: true });
    goTo(byId("editor-long-title"));
  }

  draw() {
    const { entries, chosen, choosing } = this.#editor.draft;
    byId("editor-long").hidden = byId("editor-use-rows").hidden = byId("editor-chosen").hidden = !choosing;
    byId("editor-choose-rows").hidden = !chosen && entries.length <= MOST_ENTRIES;
    byId("editor-long-problem").textContent = "";
    if (!choosing) return void (this.#entries = undefined);
    if (entries !== this.#entries) this.#startAgain();
    const [ticked, places] = [new Set(chosen), this.#places];
    byId("editor-choose-none").hidden = !ticked.size;
    draw(byId("editor-chosen"), ngettext("{count} chosen", "{count} chosen", ticked.size));
    byId("editor-chosen").classList.toggle("too-many", ticked.size > MOST_ENTRIES);
    this.#pages.selectedIndex = this.#page;
    byId("editor-previous-page").hidden = this.#page === 0;
    byId("editor-next-page").hidden = this.#page === this.#pages.length - 1;
    this.#wholePage.checked = places.every((place) => ticked.has(place));
    this.#wholePage.indeterminate = !this.#wholePage.checked && places.some((place) => ticked.has(place));
    const rows = places.map((place) => this.#row(place));
    draw(this.#list, rows);
    for (const box of this.#list.querySelectorAll("input")) box.checked = ticked.has(Number(box.value));
  }

  #startAgain() {
    const { entries, chosen } = this.#editor.draft;
    [this.#entries, this.#rangeStart, this.#page] = [entries, null, Math.floor((chosen?.[0] ?? 0) / PAGE_ROWS)];
    const pages = range(0, Math.ceil(entries.length / PAGE_ROWS)).map((page) => {
      const [start, end] = [page * PAGE_ROWS, Math.min((page + 1) * PAGE_ROWS, entries.length)];
      return new Option(`${this.#number(start)}–${this.#number(end - 1)}: ${entries[start][0]}…`);
    });
    this.#pages.replaceChildren(...pages);
  }

  /** @param {number} place */
  #number(place) {
    return numberOf(this.#editor.draft, place);
  }

  /** @param {number} place */
  #row(place) {
    const { entries, languages } = this.#editor.draft;
    const cells = entries[place].map((cell, column) => {
      const lang = languages[entries[place].length === 2 ? column : 0] || null;
      return h("bdi", { lang }, `${cell} `);
    });
    const box = h("input", { type: "checkbox", value: place });
    const label = h(
      "label.choice",
      {},
      box,
      h("small", {}, `${this.#number(place)} `),
      h("span", { translate: "no" }, cells),
    );
    return h("li", { "data-key": place }, label, this.#rangeButton(place));
  }

  /**
   * Each row that could end a range has one.
   *
   * @param {number} end
   */
  #rangeButton(end) {
    const start = this.#rangeStart;
    if (start === null || end <= start || end - start >= MOST_ENTRIES) return null;
    const onclick = () => {
      this.#choose(range(start, end + 1), true);
      this.#list.querySelectorAll("input")[end % PAGE_ROWS].focus({ preventScroll: true });
    };
    const name = _("To here: rows {first} to {last}", { first: this.#number(start), last: this.#number(end) });
    return h("button.link", { type: "button", "aria-label": name, onclick }, _("To here"));
  }

  /**
   * @param {number[]} places
   * @param {boolean} wanted
   * @param {number | null} [rangeStart]
   */
  #choose(places, wanted, rangeStart = null) {
    this.#rangeStart = rangeStart;
    this.#editor.change(withChosen(this.#editor.draft, places, wanted));
  }

  /** @param {number} page */
  #turnTo(page) {
    this.#page = page;
    this.draw();
  }

  /** @param {number} pages */
  #step(pages) {
    this.#turnTo(this.#page + pages);
    // Not the menu of pages, which an iPhone would open.
    goTo(this.#wholePage, this.#pages);
  }

  /** Fewer rows than a deck needs are let through, since more can be typed in the table. */
  #close() {
    const { draft } = this.#editor;
    const count = draft.chosen?.length ?? 0;
    if (!count || count > MOST_ENTRIES) {
      const limits = { least: FEWEST_ENTRIES, most: MOST_ENTRIES };
      byId("editor-long-problem").textContent = _("Choose {least} to {most} rows.", limits);
      return;
    }
    this.#editor.change({ ...draft, choosing: false });
    goTo(byId("editor-count"), byId("editor-deck", HTMLElement));
  }
}

/**
 * @param {HTMLElement} focused
 * @param {HTMLElement} [top] What to scroll to.
 */
function goTo(focused, top = focused) {
  focused.focus({ preventScroll: true });
  top.scrollIntoView();
}
