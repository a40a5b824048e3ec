/**
 * What moves during a step: copies of cards that cross the table, and the splash over the pond.
 *
 * @import {RoomView} from "../room/room-view.js"
 *
 * @typedef {NonNullable<RoomView["step"]["value"]>} Step
 * @typedef {{name: string, part: "hand" | "books", rank?: string} | null} Place Null is the pond.
 * @typedef {{card?: string, from: Place, to: Place, start: number, length: number}} Flight Times are shares of the step's.
 */

import { useRef } from "#preact";
import { CardBack } from "../cards/card-parts.jsx";
import { CardFace } from "../cards/cards.jsx";
import { Avatar } from "../people/badges.jsx";
import { deckOf, seatOf } from "../room/room-model.js";
import { useRoom } from "../room/room-view.js";
import { useChange } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { Miss } from "./miss.jsx";

const DEAL_ROUNDS = 3;
const SPARKS = 10;

export function Splash() {
  const step = useRoom().view.step.value;
  const words = { miss: <Miss game={step?.room.game ?? null} />, last_round: _("Last round") }[
    /** @type {string} */ (step?.kind)
  ];
  return (
    <div id="splashes" style={{ "--ms": `${step?.ms ?? 0}ms` }} aria-hidden="true">
      {words && (
        <div key={step} class="splash">
          <span>{words}</span>
        </div>
      )}
      {step?.event.type === "booked" && <Book key={step} room={step.room} {...step.event} />}
    </div>
  );
}

/** @param {{room: Step["room"], name: string, rank: string}} props With reduced motion it is still shown, but at rest. */
function Book({ room, name, rank }) {
  // Which two suits made a pair isn't public.
  const suits = room.game?.rules.book_size === 2 ? ["", ""] : [..."CDSH"];
  return (
    <div class="new-book">
      {Array.from({ length: SPARKS }, (_unused, nth) => (
        <i style={{ "--turn": nth / SPARKS }} />
      ))}
      {suits.map((suit, nth) => (
        <b style={{ "--place": nth - (suits.length - 1) / 2 }}>
          <CardFace card={rank + suit} deck={deckOf(room)} />
        </b>
      ))}
      <Avatar of={seatOf(room, name)} />
    </div>
  );
}

export function Flights() {
  const step = useRoom().view.step.value;
  const layer = useRef(/** @type {HTMLDivElement | null} */ (null));
  const flights = step && !matchMedia("(prefers-reduced-motion: reduce)").matches ? flightsOf(step) : [];
  useChange(step, () =>
    flights.forEach(({ from, to, start, length }, nth) => {
      const [here, there] = [from, to].map((place) => centreOf(place, layer.current?.parentElement));
      const path = [
        { transform: `${here} scale(.6) rotate(-14deg)`, opacity: 0 },
        { transform: `${here} scale(1.1) rotate(-8deg)`, opacity: 1, offset: 0.2, easing: "ease-in-out" },
        { transform: `${there} scale(1) rotate(5deg)`, opacity: 1, offset: 0.88 },
        { transform: `${there} scale(.7)`, opacity: 0 },
      ];
      layer.current?.children[nth].animate(path, {
        delay: start * (step?.ms ?? 0),
        duration: length * (step?.ms ?? 0),
      });
    }),
  );
  return (
    <div ref={layer} id="flying-cards" aria-hidden="true">
      {step &&
        flights.map(({ card }, nth) => (
          <div key={`${step.event.seq} ${nth}`} class="flying-card">
            {card ? <CardFace card={card} deck={deckOf(step.room)} /> : <CardBack />}
          </div>
        ))}
    </div>
  );
}

/** @type {(step: Step) => Flight[]} */
function flightsOf({ kind, event }) {
  /** @type {(name: string, card?: string) => Place} */
  const hand = (name, card) => ({ name, part: "hand", rank: card?.[0] });
  /** @type {(count: number, length: number, route: (nth: number) => Omit<Flight, "start" | "length">) => Flight[]} */
  const inTurn = (count, length, route) =>
    Array.from({ length: count }, (_unused, nth) => ({ ...route(nth), length, start: ((1 - length) * nth) / count }));
  if (event.type === "started") {
    const { players } = event;
    return inTurn(DEAL_ROUNDS * players.length, 0.5, (nth) => ({
      from: null,
      to: hand(players[nth % players.length]),
    }));
  }
  if (event.type === "asked" && kind === "catch") {
    const { rank: card, target, asker } = event;
    return inTurn(event.caught, 0.75, () => ({ card, from: hand(target, card), to: hand(asker, card) }));
  }
  if (event.type === "drew")
    return inTurn(event.count, 0.85, (nth) => ({
      card: event.cards[nth],
      from: null,
      to: hand(event.name, event.cards[nth]),
    }));
  return event.type === "booked"
    ? [{ card: event.rank, from: null, to: { name: event.name, part: "books" }, start: 0.7, length: 0.3 }]
    : [];
}

/**
 * The transform that centres a card on a place.
 *
 * @param {Place} place
 * @param {Element | null} [table]
 */
function centreOf(place, table) {
  const seat = place && table?.querySelector(`[data-seat="${CSS.escape(place.name)}"]`);
  const hand =
    seat?.querySelector(".portrait") ??
    table?.querySelector(`[data-rank="${place?.rank}"]`) ??
    table?.querySelector("#hand");
  const element = !place ? table?.querySelector("#pond") : place.part === "hand" ? hand : seat?.querySelector(".books");
  const { x = 0, y = 0, width = 0, height = 0 } = element?.getBoundingClientRect() ?? {};
  return `translate(${x + width / 2}px, ${y + height / 2}px) translate(-50%, -50%)`;
}
