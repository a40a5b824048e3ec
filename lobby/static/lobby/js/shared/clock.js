/** The server's clock, as far as a connection knows it. */

export const TICK_MS = 250;
export const clock = { now: Date.now };

/**
 * Rounded down, and as of the next tick, so that the player always has at least the time shown.
 *
 * @param {number} deadline
 * @param {number} now
 */
export function secondsLeft(deadline, now) {
  return Math.max(0, Math.floor((deadline - now - TICK_MS) / 1000));
}

/** @param {number} seconds */
export function minutesAndSeconds(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}
