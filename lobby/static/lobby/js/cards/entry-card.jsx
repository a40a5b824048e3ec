/**
 * An entry of a word deck as an upright card, with its text shrunk to fit. Cells may be empty, as in the editor.
 *
 * @import {Cell} from "../net/protocol.js"
 */

import { CardSvg, SuitMark } from "./card-parts.jsx";
import { graphemes, isFamily } from "./cells.js";
import { appearance, mediaUrl, noteMissing } from "./media.js";
import { RANKS, SUITS } from "./rank-names.js";
import { LINE_HEIGHT, fitted } from "./text-layout.js";

const TEXT_WIDTH = 80;
const PICTURE_WIDTH = 86;
/** The share of a cell's height that is left to its label. */
const LABEL_UNDER = { picture: 0.26, emoji: 0.36 };

/**
 * @param {object} props
 * @param {Cell[]} props.entry A word; two sides; or a category and its four members.
 * @param {string[]} [props.languages] The deck's: a tag for each side, or "" for the page's language.
 * @param {number} [props.side] Of a two-sided entry: 0 or 1.
 * @param {string} [props.suit] It chooses a family's member, and is marked in the corner of any other card. Without
 *   it, a family's card shows the category alone.
 * @param {number} [props.place] The entry's place in its deck, which chooses the card's colour. A second side has no
 *   colour, so that it can't be matched to its first without reading it.
 */
export function EntryCard({ entry, languages = [], side = 0, suit, place = 0 }) {
  const shown = entry[side] ?? { text: "" };
  return (
    <CardSvg kind={side ? "untinted" : `tint-${place % RANKS.length}`} lang={languages[side]}>
      {!suit
        ? face(shown, 70, 112)
        : isFamily(entry)
          ? familyMember(entry, SUITS.indexOf(suit))
          : [face(shown, 84, 86), <SuitMark suit={suit} />]}
    </CardSvg>
  );
}

/** @param {{entry: Cell[], languages: string[], place: number}} props For a printed card, which nothing can read out. */
export function BothSidesCard({ entry, languages, place }) {
  return (
    <CardSvg kind={`tint-${place % RANKS.length}`}>
      {entry.map((cell, side) => (
        <g lang={languages[side] || undefined}>{face(cell, side ? 102 : 38, 58)}</g>
      ))}
      <path class="divider" d="M14 70h72" />
    </CardSvg>
  );
}

/**
 * The category, then the member, and then the family's other members in a list.
 *
 * @param {Cell[]} entry
 * @param {number} which
 */
function familyMember([category, ...members], which) {
  const others = members.filter((_member, at) => at !== which);
  return (
    <>
      <path class="band" d="M5 26V11a6 6 0 0 1 6-6h78a6 6 0 0 1 6 6v15z" />
      <g class="category">{row(category, 16, 19)}</g>
      {face(members[which], 60, 62)}
      <path class="divider" d="M14 94h72" />
      <g class="others">{others.map((other, nth) => row(other, 102.5 + nth * 12.5, 12.5))}</g>
    </>
  );
}

/**
 * A cell's picture or emoji, drawn large, above its label.
 *
 * @param {Cell} cell
 * @param {number} y The middle of the space for it.
 * @param {number} height
 */
function face(cell, y, height) {
  const { picture, emoji, label } = appearance(cell);
  const labelHeight = label ? height * (picture ? LABEL_UNDER.picture : emoji ? LABEL_UNDER.emoji : 1) : 0;
  const [artHeight, artY] = [height - labelHeight, y - labelHeight / 2];
  return (
    <g class="word">
      {picture && image(picture, 50, artY, PICTURE_WIDTH, artHeight)}
      {emoji && <g class="emoji">{lines(graphemes(emoji), artY, artHeight, 64)}</g>}
      {label && lines(label, y + artHeight / 2, labelHeight, height / (artHeight ? 5 : 2.1))}
    </g>
  );
}

/**
 * A cell in one low row: a small picture or emoji, and then its label.
 *
 * @param {Cell} cell
 * @param {number} y The middle of the space for it.
 * @param {number} height
 */
function row(cell, y, height) {
  const { picture, emoji, label } = appearance(cell);
  if (!picture) return lines(`${emoji} ${label}`.trim(), y, height);
  const size = height - 1;
  if (!label) return image(picture, 50, y, size, size);
  return (
    <>
      {image(picture, (100 - TEXT_WIDTH + size) / 2, y, size, size)}
      <g transform={`translate(${height / 2})`}>{lines(label, y, height, undefined, TEXT_WIDTH - height)}</g>
    </>
  );
}

/**
 * @param {string} picture
 * @param {number} x The middle of the space for it.
 * @param {number} y
 * @param {number} width
 * @param {number} height
 */
function image(picture, x, y, width, height) {
  const box = { x: x - width / 2, y: y - height / 2, width, height };
  return <image key={picture} href={mediaUrl(picture)} {...box} onError={() => noteMissing(picture)} />;
}

/**
 * @param {string | string[]} text
 * @param {number} y The middle of the space for it.
 * @param {number} height
 */
function lines(text, y, height, largest = height * 0.7, width = TEXT_WIDTH) {
  const { size, lines } = fitted(text, width, height, largest);
  const firstBaseline = y + size * (0.35 - ((lines.length - 1) * LINE_HEIGHT) / 2);
  return lines.map((line, nth) => (
    <text x={50} y={firstBaseline + nth * size * LINE_HEIGHT} font-size={size}>
      {line}
    </text>
  ));
}
