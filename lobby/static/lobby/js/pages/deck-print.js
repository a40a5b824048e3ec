/**
 * A deck as sheets of cards to cut out. A sheet fits both A4 and Letter, so the paper is the print dialog's choice.
 *
 * @import {SavedDeck} from "../net/deck-api.js"
 */

import { byId, h } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { playableCards } from "../ui/deck-cards.js";

/** @type {SavedDeck} */
const deck = JSON.parse(byId("deck").textContent ?? "");
const form = byId("print-options", HTMLFormElement);

function drawSheets() {
  const [first, last] = [Number(form.first.value), Number(form.last.value)].sort((a, b) => a - b);
  const across = Number(form.across.value);
  const cards = deck.entries
    .slice(first - 1, last)
    .flatMap((entry, at) => playableCards(entry, deck.languages, first - 1 + at, form.sides.value === "split"));
  const perSheet = across * across;
  const sheets = Array.from({ length: Math.ceil(cards.length / perSheet) }, (_unused, sheet) => {
    const own = cards.slice(sheet * perSheet, (sheet + 1) * perSheet).map((card) => h("span", {}, card));
    const label = _("Sheet {number}", { number: sheet + 1 });
    return h("div.print-sheet", { role: "img", "aria-label": label, "--across": across }, own);
  });
  byId("sheets").replaceChildren(...sheets);
  byId("sheets").classList.toggle("save-ink", form.ink.checked);
  const values = { cards: cards.length };
  byId("sheet-count").textContent = ngettext(
    "{cards} cards on {count} sheet.",
    "{cards} cards on {count} sheets.",
    sheets.length,
    values,
  );
}

form.onchange = drawSheets;
form.onsubmit = (/** @type {SubmitEvent} */ submit) => {
  submit.preventDefault();
  print();
};
drawSheets();
// Words are fitted to their cards by measuring them, which gives another font's widths until this one has come.
document.fonts.load("800 1em Nunito").then(drawSheets);
