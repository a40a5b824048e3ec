/**
 * Animates cards moving across the table, with temporary copies drawn above it, and the “Go Fish!” splash.
 *
 * @import {Room} from "../net/protocol.js"
 * @import {AnimationStep} from "./animation-queue.js"
 */

import { byId, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { deckOf, hasPond } from "../state/room-model.js";
import { cardBack, cardFace } from "./cards.js";

const DEAL_ROUNDS = 3;

/**
 * @param {AnimationStep} step
 * @param {Room} room
 * @param {number} ms
 */
export function animate({ kind, event }, room, ms) {
  if (kind === "miss") splash(hasPond(room.game) ? _("Go Fish!") : _("No luck!"), ms * 1.6);
  if (kind === "last_round") splash(_("Last round"), ms);
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const pond = byId("pond");
  const face = (/** @type {string} */ card) => cardFace(card, deckOf(room));

  if (event.type === "started") {
    const seats = Array(DEAL_ROUNDS).fill(event.players).flat();
    seats.forEach((name, nth) => fly(cardBack(), pond, handOf(room, name), ms / 2, ((ms / 2) * nth) / seats.length));
  } else if (event.type === "asked" && kind === "catch") {
    const [from, to] = [event.target, event.asker].map((name) => handOf(room, name, event.rank[0]));
    for (let nth = 0; nth < event.caught; nth++) fly(face(event.rank), from, to, ms * 0.8, nth * ms * 0.1);
  } else if (event.type === "drew") {
    for (let nth = 0; nth < event.count; nth++) {
      const card = event.cards[nth];
      fly(card ? face(card) : cardBack(), pond, handOf(room, event.name, card?.[0]), ms * 0.9, nth * ms * 0.05);
    }
  } else if (event.type === "booked") {
    // Which two suits made a pair isn't public.
    const cards = room.game?.rules.book_size === 2 ? ["", ""] : [..."CDSH"];
    animateBook(
      cards.map((suit) => face(event.rank + suit)),
      room,
      event.name,
      ms,
    );
  }
}

/**
 * @param {Room} room
 * @param {string} name
 */
function seatElement(room, name) {
  const seats = [...byId("opponents").children];
  return name === room.you ? byId("own-seat") : seats.find((seat) => seat.getAttribute("data-seat") === name);
}

/**
 * @param {Room} room
 * @param {string} name
 * @param {string} [rank]
 */
function handOf(room, name, rank) {
  if (name !== room.you) return seatElement(room, name)?.querySelector(".portrait");
  return byId("hand").querySelector(`[data-rank="${rank}"]`) ?? byId("hand");
}

/**
 * @param {Element | null | undefined} element
 * @param {string} [rest] More of the transform.
 */
function centredOn(element, rest = "") {
  const { x, y, width, height } = (element ?? byId("pond")).getBoundingClientRect();
  return `translate(${x + width / 2}px, ${y + height / 2}px) translate(-50%, -50%) ${rest}`;
}

/**
 * @param {HTMLElement} copy
 * @param {Keyframe[]} path
 * @param {KeyframeAnimationOptions} timing
 */
function animateCopy(copy, path, timing) {
  byId("flying-cards").append(copy);
  copy.animate(path, timing).onfinish = () => copy.remove();
}

/**
 * @param {Element} card
 * @param {Element | null | undefined} from
 * @param {Element | null | undefined} to
 * @param {number} duration
 * @param {number} delay
 */
function fly(card, from, to, duration, delay) {
  const path = [
    { transform: centredOn(from, "scale(.6) rotate(-14deg)"), opacity: 0 },
    { transform: centredOn(from, "scale(1.1) rotate(-8deg)"), opacity: 1, offset: 0.2, easing: "ease-in-out" },
    { transform: centredOn(to, "scale(1) rotate(5deg)"), opacity: 1, offset: 0.88 },
    { transform: centredOn(to, "scale(.7)"), opacity: 0 },
  ];
  animateCopy(h("div.flying-card", {}, card), path, { duration, delay });
}

/**
 * Show a book over the pond, then put it on its owner's pile.
 *
 * @param {Element[]} cards
 * @param {Room} room
 * @param {string} name
 * @param {number} duration
 */
function animateBook(cards, room, name, duration) {
  const pile = seatElement(room, name)?.querySelector(".books");
  cards.forEach((card, nth) => {
    const place = nth - (cards.length - 1) / 2;
    const fanned = centredOn(byId("pond"), `translateX(${place * 55}%) rotate(${place * 10}deg) scale(1.3)`);
    const path = [
      { transform: centredOn(handOf(room, name), "scale(.6)"), opacity: 0, easing: "ease-out" },
      { transform: fanned, opacity: 1, offset: 0.25 },
      { transform: fanned, opacity: 1, offset: 0.7, easing: "ease-in" },
      { transform: centredOn(pile, "scale(.3)"), opacity: 0.8 },
    ];
    animateCopy(h("div.flying-card", {}, card), path, { duration });
  });
}

/**
 * @param {string} words
 * @param {number} ms
 */
function splash(words, ms) {
  const banner = h("div.splash", { "--ms": `${ms}ms` }, h("span", {}, words));
  byId("splashes").replaceChildren(banner);
  setTimeout(() => banner.remove(), ms);
}
