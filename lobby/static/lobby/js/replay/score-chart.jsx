/** A step chart of each seat's books, ask by ask. Time runs in the page's direction, as it does on the slider. */

import { _ } from "../shared/i18n.js";

const [WIDTH, HEIGHT] = [320, 170];
const [TOP, BOTTOM] = [12, 146];
const ACROSS = { ltr: { labels: 15, start: 22, end: 310 }, rtl: { labels: 305, start: 298, end: 10 } };
const APART = 2.2;
const MOST_GRID_LINES = 7;

/** @param {{scores: number[][], at: number}} props For each seat, its books at each step; and the step to mark. */
export function ScoreChart({ scores, at }) {
  const { labels, start, end } = document.dir === "rtl" ? ACROSS.rtl : ACROSS.ltr;
  const last = scores[0].length - 1;
  const most = Math.max(1, ...scores.map((books) => books[last]));
  const x = (/** @type {number} */ step) => start + ((end - start) * step) / Math.max(1, last);
  const y = (/** @type {number} */ books) => BOTTOM - ((BOTTOM - TOP) * books) / most;
  const marked = [...Array(most + 1).keys()].filter((books) => books % Math.ceil(most / MOST_GRID_LINES) === 0);
  return (
    <svg id="chart" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={_("Books over time")}>
      {marked.map((books) => [
        <path class="grid" d={`M${start} ${y(books)}H${end}`} />,
        <text x={labels} y={y(books) + 4} text-anchor="end">
          {books}
        </text>,
      ])}
      <text x={start} y={HEIGHT - 3}>
        {_("The deal")}
      </text>
      <text x={end} y={HEIGHT - 3} text-anchor="end">
        {_("Ask {number}", { number: last })}
      </text>
      <path class="cursor" d={`M${x(at)} ${TOP - 8}V${BOTTOM + 8}`} />
      {scores.map((books, seat) => {
        const nudge = (seat - (scores.length - 1) / 2) * APART; // So that level scores don't hide each other.
        const rises = books.map((count, step) => (count > books[step - 1] ? `H${x(step)}V${y(count) + nudge}` : ""));
        return (
          <path class="score-line" data-colour={seat} d={`M${start} ${y(books[0]) + nudge}${rises.join("")}H${end}`} />
        );
      })}
    </svg>
  );
}
