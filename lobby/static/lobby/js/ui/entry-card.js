/** Draws an entry of a word deck as an upright card, for any page that extends base.html. */

import { svg } from "../lib/dom.js";
import { isFamily, splitCell } from "../text/cells.js";
import { RANKS, SUITS } from "../text/rank-names.js";
import { backdrop, cardSvg, suitMark } from "./card-parts.js";
import { fittedText } from "./fitted-text.js";

const TEXT_WIDTH = 80;

/**
 * A card for an entry of any kind. It is an SVG of 5 by 7 that is as wide as its container, and is hidden from screen
 * readers, so its container must label it. Cells may be empty, as they are while a deck is being edited.
 *
 *     entryCard(["dog", "perro"], ["en", "es"], { side: 1 })
 *     entryCard(["Pets", "🐶 Dog", "🐱 Cat", "🐰 Rabbit", "🐹 Hamster"], ["en"], { suit: "D", place: 4 })
 *
 * @param {string[]} entry A word; two sides; or a category and its four members.
 * @param {string[]} languages The deck's: a tag for each side, or "" for the page's language.
 * @param {object} [options]
 * @param {number} [options.side] Of a two-sided entry: 0 or 1.
 * @param {string} [options.suit] One of `SUITS`. It chooses a family's member, and is marked in the corner of any other
 *   card. Without it, a family's card shows the category alone.
 * @param {number} [options.place] The entry's place in its deck, which chooses the card's colour. A second side has no
 *   colour, so that it can't be matched to its first without reading it.
 */
export function entryCard(entry, languages, { side = 0, suit, place = 0 } = {}) {
  const face =
    suit && isFamily(entry)
      ? familyMember(entry, SUITS.indexOf(suit))
      : [suit ? cell(entry[side] ?? "", 84, 86) : cell(entry[side] ?? "", 70, 112), ...(suit ? [suitMark(suit)] : [])];
  const card = cardSvg(side ? "untinted" : `tint-${place % RANKS.length}`, backdrop(), ...face);
  if (languages[side]) card.setAttribute("lang", languages[side]);
  return card;
}

/**
 * A two-sided entry with its first side above its second, for a printed card, which nothing can read out.
 *
 * @param {string[]} entry
 * @param {string[]} languages
 * @param {number} place
 */
export function bothSidesCard(entry, languages, place) {
  const [first, second] = entry.map((text, side) =>
    svg("g", { lang: languages[side] || null }, cell(text, side ? 102 : 38, 58)),
  );
  const divider = svg("path", { class: "divider", d: "M14 70h72" });
  return cardSvg(`tint-${place % RANKS.length}`, backdrop(), first, divider, second);
}

/**
 * The category, then the member, and then the family's other members in a list.
 *
 * @param {string[]} entry
 * @param {number} which
 */
function familyMember([category, ...members], which) {
  const line = (/** @type {string} */ text, /** @type {number} */ y, /** @type {number} */ height) =>
    fittedText(text, { x: 50, y, width: TEXT_WIDTH, height, largest: height * 0.7 });
  const others = members.filter((_member, at) => at !== which);
  return [
    svg("path", { class: "band", d: "M5 26V11a6 6 0 0 1 6-6h78a6 6 0 0 1 6 6v15z" }),
    svg("g", { class: "category" }, line(category, 16, 19)),
    cell(members[which], 60, 62),
    svg("path", { class: "divider", d: "M14 94h72" }),
    svg("g", { class: "others" }, ...others.map((other, row) => line(other, 102.5 + row * 12.5, 12.5))),
  ];
}

/**
 * A cell's emoji, drawn large, above its label.
 *
 * @param {string} text
 * @param {number} y The middle of the space for it.
 * @param {number} height
 */
function cell(text, y, height) {
  const { emoji, label } = splitCell(text);
  const emojiHeight = emoji ? height * (label ? 0.64 : 1) : 0;
  const labelHeight = height - emojiHeight;
  const box = { x: 50, width: TEXT_WIDTH };
  const emojiBox = { ...box, y: y - labelHeight / 2, height: emojiHeight, largest: 64 };
  const labelBox = { ...box, y: y + emojiHeight / 2, height: labelHeight, largest: emoji ? height / 5 : height / 2.1 };
  return svg(
    "g",
    { class: "word" },
    emoji && svg("g", { class: "emoji" }, fittedText(emoji, emojiBox, { breakAnywhere: true })),
    label && fittedText(label, labelBox),
  );
}
