/** A card of the ordinary deck. */

import { _ } from "../shared/i18n.js";
import { CardSvg, art } from "./card-parts.jsx";

/** @type {Record<string, {sides: number[], middle: number[]}>} The y positions of the suit symbols on each rank. */
const PIPS = {
  2: { sides: [], middle: [36, 104] },
  3: { sides: [], middle: [36, 70, 104] },
  4: { sides: [38, 102], middle: [] },
  5: { sides: [38, 102], middle: [70] },
  6: { sides: [38, 70, 102], middle: [] },
  7: { sides: [38, 70, 102], middle: [54] },
  8: { sides: [38, 70, 102], middle: [54, 86] },
  9: { sides: [36, 59, 81, 104], middle: [70] },
  T: { sides: [36, 59, 81, 104], middle: [47.5, 92.5] },
};

/** The letters are those of the ranks' names: "V D R A" in French. */
const [J, Q, K, A] = _("J Q K A").split(" ");
/** @type {Record<string, string>} */
const INDEXES = { T: "10", J, Q, K, A };

/** @param {{rank: string, suit?: string}} props */
export function PlayingCard({ rank, suit }) {
  const label = INDEXES[rank] ?? rank;
  if (!suit)
    return (
      <CardSvg kind="suitless">
        <text x={50} y={94} class="numeral">
          {label}
        </text>
      </CardSvg>
    );
  const symbol = `suit-${suit}`;
  const court = !(rank in PIPS) && rank !== "A";
  const half = (/** @type {number} */ degrees) => (
    <g transform={`rotate(${degrees} 50 70)`}>
      <text x={15} y={24} class={rank === "T" ? "index narrow" : "index"}>
        {label}
      </text>
      {art(symbol, 9.5, 27.5, 11)}
      {court && [art(`court-${rank}`, 26, 12, 48, 58), art(symbol, 79, 12, 13)]}
    </g>
  );
  return (
    <CardSvg kind={symbol}>
      <g class="full">
        {rank in PIPS && pips(rank, symbol)}
        {rank === "A" && [art("ace-ring", 18, 38, 64), art(symbol, 30, 50, 40)]}
        {court && <rect class="frame" x={26} y={12} width={48} height={116} rx={4} />}
        {[0, 180].map(half)}
      </g>
      <g class="large-print">
        <text x={50} y={66}>
          {label}
        </text>
        {art(symbol, 27, 78, 46)}
      </g>
    </CardSvg>
  );
}

/**
 * @param {string} rank
 * @param {string} symbol
 */
function pips(rank, symbol) {
  const { sides, middle } = PIPS[rank];
  const size = sides.length > 3 ? 17.5 : sides.length ? 19 : 25;
  return [34, 50, 66].flatMap((x) =>
    (x === 50 ? middle : sides).map((y) => (
      <g transform={`rotate(${y > 70 ? 180 : 0} ${x} ${y})`}>{art(symbol, x - size / 2, y - size / 2, size)}</g>
    )),
  );
}
