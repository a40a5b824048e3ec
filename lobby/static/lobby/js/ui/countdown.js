/** Countdowns on the server's clock. They are hidden from screen readers, which would read out every tick. */

import { h } from "../lib/dom.js";

const TICK_MS = 250;
const URGENT_SECONDS = 10;
let serverNow = Date.now;

/** @param {() => number} clock */
export function setServerClock(clock) {
  serverNow = clock;
}

/** @param {number} deadline In server milliseconds. */
export function msUntil(deadline) {
  return deadline - serverNow();
}

/**
 * Rounded down, and as of the next tick, so that the player always has at least the time shown.
 *
 * @param {number} deadline
 * @param {number} now
 */
export function secondsLeft(deadline, now) {
  return Math.max(0, Math.floor((deadline - now - TICK_MS) / 1000));
}

/** @param {number} deadline In server milliseconds. */
export function countdown(deadline) {
  return tick(h("span.countdown", { "data-deadline": deadline, "aria-hidden": "true" }));
}

/** @param {number} seconds */
export function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export function startTicking() {
  setInterval(() => document.querySelectorAll("[data-deadline]").forEach(tick), TICK_MS);
}

/** @param {Element} element */
function tick(element) {
  const seconds = secondsLeft(Number(element.getAttribute("data-deadline")), serverNow());
  const text = minutesAndSeconds(seconds);
  if (element.textContent !== text) element.textContent = text;
  element.classList.toggle("urgent", seconds < URGENT_SECONDS);
  return element;
}
