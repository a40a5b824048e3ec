/**
 * The deck editor's table: a row of text fields for each entry, with its cards.
 *
 * @import {Problem} from "../net/deck-api.js"
 *
 * @typedef {object} Handlers
 * @property {(row: number, column: number, text: string) => void} onType
 * @property {(row: number) => void} onRemove
 * @property {() => void} onAdd
 * @property {(text: string) => void} onPasteList
 */

import { byId, draw, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { columnNames } from "../text/deck-text.js";
import { entryCards } from "./deck-cards.js";

export class DeckRows {
  #table = byId("editor-table", HTMLTableElement);
  #body = this.#table.tBodies[0];
  /** @type {string[][]} */
  #entries = [];
  /** @type {string[]} */
  #languages = [];
  #width = 0;
  #handlers;

  /** @param {Handlers} handlers */
  constructor(handlers) {
    this.#handlers = handlers;
    const show = byId("editor-accepted", HTMLInputElement);
    show.onchange = () => this.#table.classList.toggle("with-accepted", show.checked);
  }

  /**
   * Redraws only the rows that differ, so that typing stays quick in a long deck.
   *
   * @param {string[][]} entries
   * @param {string[]} languages
   */
  draw(entries, languages) {
    const width = entries[0]?.length ?? 0;
    if (width !== this.#width) this.#startAgain(width);
    const sameLanguages = String(languages) === String(this.#languages);
    const shown = [...entries];
    while (this.#body.rows.length > shown.length) this.#body.deleteRow(-1);
    shown.forEach((entry, place) => {
      if (sameLanguages && entry === this.#entries[place]) return;
      const row = this.#body.rows[place] ?? numbered(this.#body.appendChild(this.#blankRow(width)), place);
      row.querySelectorAll("input").forEach((field, column) => {
        if (field.value !== entry[column]) field.value = entry[column];
        field.lang = languages[width === 2 ? column : 0] ?? "";
      });
      row.cells[width + 1].replaceChildren(...entryCards(entry, languages, place));
    });
    [this.#entries, this.#languages] = [shown, languages];
  }

  /** @param {string[][][]} accepted For each side of each row, what a typed quiz accepts, with the cell itself first. */
  showAccepted(accepted) {
    [...this.#body.rows].forEach((row, place) =>
      row.querySelectorAll(".accepted").forEach((line, side) => {
        const forms = accepted[place]?.[side]?.slice(1) ?? [];
        const words = forms.map((form) => [" ", h("bdi.tag", { lang: this.#languages[side] || null }, form)]);
        draw(line, forms.length > 0 && [_("Also:"), ...words]);
      }),
    );
    byId("editor-accepted-choice").hidden = !this.#body.querySelector(".accepted:not(:empty)");
  }

  /** @param {number} row Taking it out here spares `draw` from redrawing every row below it. */
  remove(row) {
    this.#body.deleteRow(row);
    this.#entries.splice(row, 1);
    [...this.#body.rows].forEach((each, place) => place >= row && numbered(each, place));
  }

  /** @param {number} row */
  removeButton(row) {
    return this.#body.rows[row]?.querySelector("button");
  }

  /**
   * @param {number} row
   * @param {number} [column]
   */
  field(row, column = 0) {
    return this.#body.rows.item(row)?.querySelectorAll("input")[column];
  }

  /**
   * The field that must be changed to mend a problem. Of two that repeat, it is the later.
   *
   * @param {Problem} problem
   */
  fieldOf({ code, row, word }) {
    if (!row) return undefined;
    const cells = this.#entries[row - 1]?.map((cell) => cell.trim().replace(/\s+/g, " ").normalize()) ?? [];
    const repeatsMember = code === "repeated" && cells.slice(1).filter((cell) => cell === word).length > 1;
    const column = repeatsMember ? cells.lastIndexOf(word) : cells.indexOf(code === "empty_cell" ? "" : word);
    return this.field(row - 1, Math.max(column, 0));
  }

  /** @param {number} width */
  #startAgain(width) {
    const names = width ? [_("Row"), ...columnNames(width), _("Cards")] : [];
    const headings = names.map((name) => h("th", { scope: "col", role: "columnheader" }, name));
    const last = h("th", { scope: "col", role: "columnheader" }, h("span.visually-hidden", {}, _("Remove")));
    draw(byId("editor-headings"), headings, last);
    this.#table.dataset.cells = width > 2 ? "family" : String(width);
    this.#body.replaceChildren();
    [this.#entries, this.#width] = [[], width];
  }

  /**
   * The roles are spelt out because Safari drops a table's own once its rows are laid out as grids.
   *
   * @param {number} width
   */
  #blankRow(width) {
    const row = document.createElement("tr");
    const fields = columnNames(width).map((name, column) => {
      const field = /** @type {HTMLInputElement} */ (
        h("input", { placeholder: name, dir: "auto", autocapitalize: "off", enterkeyhint: "next" })
      );
      field.oninput = () => this.#handlers.onType(row.sectionRowIndex, column, field.value);
      field.onkeydown = (key) => this.#moveOnEnter(key, row.sectionRowIndex, column);
      field.onpaste = (paste) => this.#divertList(paste);
      return h("td.cell", { role: "cell" }, field, h("small.accepted"));
    });
    const onclick = () => this.#handlers.onRemove(row.sectionRowIndex);
    row.setAttribute("role", "row");
    row.append(
      h("th", { scope: "row", role: "rowheader" }),
      ...fields,
      h("td.entry-cards", { role: "cell" }),
      h("td.remove", { role: "cell" }, h("button.round", { type: "button", onclick }, icon("close"))),
    );
    return row;
  }

  /**
   * @param {KeyboardEvent} key
   * @param {number} row
   * @param {number} column
   */
  #moveOnEnter(key, row, column) {
    if (key.key !== "Enter" || key.isComposing) return;
    key.preventDefault();
    const next = this.field(row, column + 1) ?? this.field(row + 1);
    if (next) next.focus();
    else this.#handlers.onAdd();
  }

  /** @param {ClipboardEvent} paste A text field would run a list's rows and columns together. */
  #divertList(paste) {
    const text = paste.clipboardData?.getData("text/plain") ?? "";
    if (!/[\t\n\r]/.test(text.trim())) return;
    paste.preventDefault();
    this.#handlers.onPasteList(text);
  }
}

/**
 * @param {HTMLTableRowElement} element
 * @param {number} place
 */
function numbered(element, place) {
  const row = place + 1;
  element.cells[0].textContent = String(row);
  for (const field of element.querySelectorAll("input"))
    field.setAttribute("aria-label", _("Row {row}: {column}", { row, column: field.placeholder }));
  element.querySelector("button")?.setAttribute("aria-label", _("Remove row {row}", { row }));
  return element;
}
