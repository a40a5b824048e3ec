/** An entry of a word deck as an upright card, with its text shrunk to fit. Cells may be empty, as in the editor. */

import { CardSvg, SuitMark } from "./card-parts.jsx";
import { graphemes, isFamily, splitCell } from "./cells.js";
import { RANKS, SUITS } from "./rank-names.js";
import { LINE_HEIGHT, fitted } from "./text-layout.js";

const TEXT_WIDTH = 80;

/**
 * @param {object} props
 * @param {string[]} props.entry A word; two sides; or a category and its four members.
 * @param {string[]} [props.languages] The deck's: a tag for each side, or "" for the page's language.
 * @param {number} [props.side] Of a two-sided entry: 0 or 1.
 * @param {string} [props.suit] It chooses a family's member, and is marked in the corner of any other card. Without
 *   it, a family's card shows the category alone.
 * @param {number} [props.place] The entry's place in its deck, which chooses the card's colour. A second side has no
 *   colour, so that it can't be matched to its first without reading it.
 */
export function EntryCard({ entry, languages = [], side = 0, suit, place = 0 }) {
  const text = entry[side] ?? "";
  return (
    <CardSvg kind={side ? "untinted" : `tint-${place % RANKS.length}`} lang={languages[side]}>
      {!suit
        ? cell(text, 70, 112)
        : isFamily(entry)
          ? familyMember(entry, SUITS.indexOf(suit))
          : [cell(text, 84, 86), <SuitMark suit={suit} />]}
    </CardSvg>
  );
}

/** @param {{entry: string[], languages: string[], place: number}} props For a printed card, which nothing can read out. */
export function BothSidesCard({ entry, languages, place }) {
  return (
    <CardSvg kind={`tint-${place % RANKS.length}`}>
      {entry.map((text, side) => (
        <g lang={languages[side] || undefined}>{cell(text, side ? 102 : 38, 58)}</g>
      ))}
      <path class="divider" d="M14 70h72" />
    </CardSvg>
  );
}

/**
 * The category, then the member, and then the family's other members in a list.
 *
 * @param {string[]} entry
 * @param {number} which
 */
function familyMember([category, ...members], which) {
  const others = members.filter((_member, at) => at !== which);
  return (
    <>
      <path class="band" d="M5 26V11a6 6 0 0 1 6-6h78a6 6 0 0 1 6 6v15z" />
      <g class="category">{lines(category, 16, 19)}</g>
      {cell(members[which], 60, 62)}
      <path class="divider" d="M14 94h72" />
      <g class="others">{others.map((other, row) => lines(other, 102.5 + row * 12.5, 12.5))}</g>
    </>
  );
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
  return (
    <g class="word">
      {emoji && <g class="emoji">{lines(graphemes(emoji), y - labelHeight / 2, emojiHeight, 64)}</g>}
      {label && lines(label, y + emojiHeight / 2, labelHeight, height / (emoji ? 5 : 2.1))}
    </g>
  );
}

/**
 * @param {string | string[]} text
 * @param {number} y The middle of the space for it.
 * @param {number} height
 */
function lines(text, y, height, largest = height * 0.7) {
  const { size, lines } = fitted(text, TEXT_WIDTH, height, largest);
  const firstBaseline = y + size * (0.35 - ((lines.length - 1) * LINE_HEIGHT) / 2);
  return lines.map((line, row) => (
    <text x={50} y={firstBaseline + row * size * LINE_HEIGHT} font-size={size}>
      {line}
    </text>
  ));
}
