/** Keeps the screen on in a room: a phone that sleeps between turns delays the game, and a TV is never touched. */

let wanted = false;
/** @type {Promise<WakeLockSentinel | null> | undefined} */
let lock;

/** @param {boolean} on */
export function keepAwake(on) {
  if (on === wanted) return;
  wanted = on;
  renew();
}

function renew() {
  lock?.then((held) => held?.release());
  // Plain HTTP has no wake lock, and a phone that is saving its battery refuses one.
  lock = wanted && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => null) : undefined;
}

// The browser takes the lock back whenever the page is hidden.
document.addEventListener("visibilitychange", renew);
