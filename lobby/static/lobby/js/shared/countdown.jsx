import { useState } from "#preact";
import { TICK_MS, clock, minutesAndSeconds, secondsLeft } from "./clock.js";
import { classes, useChange } from "./hooks.js";

const URGENT_SECONDS = 10;

/**
 * The server's time. The component is drawn again as it passes.
 *
 * @param {number} everyMs
 */
export function useNow(everyMs) {
  const [, setTick] = useState(0);
  useChange(everyMs, () => {
    const timer = setInterval(() => setTick((tick) => tick + 1), everyMs);
    return () => clearInterval(timer);
  });
  return clock.now();
}

/** @param {{deadline: number}} props It is hidden from screen readers, which would read out every tick. */
export function Countdown({ deadline }) {
  const seconds = secondsLeft(deadline, useNow(TICK_MS));
  return (
    <span class={classes({ countdown: true, urgent: seconds < URGENT_SECONDS })} aria-hidden="true">
      {minutesAndSeconds(seconds)}
    </span>
  );
}
