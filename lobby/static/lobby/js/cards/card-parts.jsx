/**
 * What every upright card is made of. It is an SVG of 100 by 140, as wide as its container. It is hidden from screen
 * readers, so its container must label it.
 *
 * @import {ComponentChildren} from "#preact"
 */

/** Preact's types have `translate` only as the boolean property of HTML elements. */
const UNTRANSLATED = /** @type {object} */ ({ translate: "no" });

/** @param {{kind: string, lang?: string, children: ComponentChildren}} props `kind` is its classes in css/cards. */
export function CardSvg({ kind, lang, children }) {
  return (
    <svg class={`card ${kind}`} viewBox="0 0 100 140" aria-hidden="true" lang={lang || undefined} {...UNTRANSLATED}>
      <rect class="paper" x={0.5} y={0.5} width={99} height={139} rx={9} />
      {/tint/.test(kind) && <rect class="backdrop" x={5} y={5} width={90} height={130} rx={6} />}
      {children}
    </svg>
  );
}

/**
 * @param {string} symbol The id of a symbol in templates/art.
 * @param {number} x
 * @param {number} y
 * @param {number} width
 */
export function art(symbol, x, y, width, height = width) {
  return <use href={`#${symbol}`} x={x} y={y} width={width} height={height} />;
}

/** @param {{suit: string}} props The suit in a card's corner, for a face that has no suit of its own. */
export function SuitMark({ suit }) {
  return (
    <g class={`suit-${suit}`}>
      <circle class="disc" cx={21} cy={21} r={18} />
      {art(`suit-${suit}`, 8, 8, 26)}
    </g>
  );
}

export function CardBack() {
  return <CardSvg kind="back">{art("card-back", 0, 0, 100, 140)}</CardSvg>;
}
