/**
 * Makes the second tap of a double tap do nothing, on every control of the site.
 *
 * A tap is a second tap if it comes soon after another, on the same control or at the same place. The place matters
 * because the first tap may have put something else under the finger: the next row, a dialog, or a new page. The
 * keyboard is never held back, nor are taps from one element marked `data-repeatable` to another.
 */

import { stored } from "./storage.js";

const DOUBLE_TAP_MS = 500;
const FINGER_PX = 30;
/** A form can be sent again after this long, in case its answer was stopped or lost. */
const RESUBMIT_MS = 10_000;

/** @typedef {{at: number, x: number, y: number, repeatable: boolean}} Tap */

/** Stored for the tab, so that the next page knows of it. */
const lastTap = stored("sessionStorage", "tap", /** @type {Tap | null} */ (null));

export function ignoreDoubleTaps() {
  ignoreSecondClicks();
  ignoreSecondSubmits();
}

function ignoreSecondClicks() {
  /** @type {number | null} When the finger or the mouse button went down, until its click comes. */
  let pressedAt = null;
  /** @type {Element | null} */
  let lastControl = null;

  /** @param {MouseEvent} click */
  function check(click) {
    // The keyboard's clicks have no detail. The click that a label passes on to its field has no press of its own.
    if (!click.detail || pressedAt === null || !(click.target instanceof Element)) return;
    const control = click.target.closest("a, button, label, summary");
    const repeatable = Boolean(click.target.closest("[data-repeatable]"));
    const last = lastTap.get();
    if (last && Math.abs(pressedAt - last.at) < DOUBLE_TAP_MS && !(repeatable && last.repeatable)) {
      const samePlace = Math.hypot(click.screenX - last.x, click.screenY - last.y) < FINGER_PX;
      if (samePlace || (control && control === lastControl)) {
        click.preventDefault();
        click.stopImmediatePropagation();
      }
    }
    lastTap.set({ at: timeOf(click), x: click.screenX, y: click.screenY, repeatable });
    [pressedAt, lastControl] = [null, control];
  }

  addEventListener("pointerdown", (press) => (pressedAt = timeOf(press)), { capture: true });
  addEventListener("click", check, { capture: true });
}

/** A slow answer invites another tap, or another Enter, and the browser would then throw the first answer away. */
function ignoreSecondSubmits() {
  let sentAt = -Infinity;
  addEventListener("submit", (submit) => {
    if (submit.defaultPrevented || !(submit.target instanceof HTMLFormElement)) return;
    if (submit.target.getAttribute("method") !== "post") return;
    if (Date.now() - sentAt < RESUBMIT_MS) submit.preventDefault();
    else sentAt = Date.now();
  });
  addEventListener("pagehide", () => (sentAt = -Infinity));
}

/**
 * When an event happened, by a clock that pages share. A busy page handles it later than that.
 *
 * @param {Event} event
 */
function timeOf(event) {
  return Date.now() - (performance.now() - event.timeStamp);
}
