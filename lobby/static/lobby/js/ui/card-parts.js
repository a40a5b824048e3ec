/** What every upright card is made of. It is an SVG of 100 by 140, as wide as its container. */

import { svg } from "../lib/dom.js";

/**
 * @param {string} kind Its classes in css/cards.css.
 * @param {Element[]} parts
 */
export function cardSvg(kind, ...parts) {
  const paper = svg("rect", { class: "paper", x: 0.5, y: 0.5, width: 99, height: 139, rx: 9 });
  return svg(
    "svg",
    { class: `card ${kind}`, viewBox: "0 0 100 140", "aria-hidden": "true", translate: "no" },
    paper,
    parts,
  );
}

export function backdrop() {
  return svg("rect", { class: "backdrop", x: 5, y: 5, width: 90, height: 130, rx: 6 });
}

/**
 * @param {string} symbol The id of a symbol in templates/art.
 * @param {number} x
 * @param {number} y
 * @param {number} width
 * @param {number} [height]
 */
export function use(symbol, x, y, width, height = width) {
  return svg("use", { href: `#${symbol}`, x, y, width, height });
}

/**
 * The suit in a card's corner, for a face that has no suit of its own.
 *
 * @param {string} suit
 */
export function suitMark(suit) {
  return svg(
    "g",
    { class: `suit-${suit}` },
    svg("circle", { class: "disc", cx: 21, cy: 21, r: 18 }),
    use(`suit-${suit}`, 8, 8, 26),
  );
}
