/** @import {RefObject} from "#preact" */

import { useLayoutEffect, useRef, useState } from "#preact";

/**
 * Listens to the window, or to events that reach it, for as long as the component is shown.
 *
 * @param {string} type
 * @param {(event: Event) => unknown} listener
 */
export function useEvent(type, listener) {
  useLayoutEffect(() => {
    addEventListener(type, listener);
    return () => removeEventListener(type, listener);
  });
}

/**
 * What `load` gives, or undefined until it first has. It runs again whenever `key` changes.
 *
 * @template T
 * @param {() => Promise<T>} load
 * @param {unknown} [key]
 */
export function useLoaded(load, key) {
  const [value, setValue] = useState(/** @type {T | undefined} */ (undefined));
  useChange(key, () => {
    let wanted = true;
    load().then((loaded) => wanted && setValue(loaded));
    return () => (wanted = false);
  });
  return value;
}

/**
 * Runs an effect once the component is first drawn, and again whenever `key` changes. It may return its own undoing.
 *
 * @param {unknown} key
 * @param {() => unknown} effect
 */
export function useChange(key, effect) {
  useLayoutEffect(() => {
    const undo = effect();
    return () => void (typeof undo === "function" && undo());
    // eslint-disable-next-line react-hooks/exhaustive-deps -- The key alone says when.
  }, [key]);
}

/** A count that rises each time the person comes back to the page, by the Back button or from another tab. */
export function useVisits() {
  const [visits, setVisits] = useState(0);
  useEvent("visibilitychange", () => document.hidden || setVisits(visits + 1));
  return visits;
}

/** A link that differs only in its secret, after `#`, doesn't load the page again by itself. */
export function useReloadOnNewSecret() {
  useEvent("hashchange", () => location.reload());
}

/** As `useReloadOnNewSecret`, for a page that the Back button's copy would also show out of date. */
export function useReloadWhenStale() {
  useEvent("pageshow", (event) => /** @type {PageTransitionEvent} */ (event).persisted && location.reload());
  useReloadOnNewSecret();
}

/**
 * A ref for a heading that takes the focus when it appears, so that a screen reader starts there.
 *
 * @param {unknown} [key] It takes the focus again when this changes.
 * @returns {RefObject<HTMLHeadingElement | null>}
 */
export function useFocused(key) {
  const heading = useRef(/** @type {HTMLHeadingElement | null} */ (null));
  useChange(key, () => afterDrawing(() => heading.current?.focus({ preventScroll: true })));
  return heading;
}

/**
 * Runs once the changes made so far are on the page. Preact draws them in a microtask, which was queued before this one.
 *
 * @param {() => unknown} run
 */
export function afterDrawing(run) {
  queueMicrotask(run);
}

/** @param {Record<string, unknown>} names Each is included if its value is truthy. */
export function classes(names) {
  return Object.keys(names)
    .filter((name) => names[name])
    .join(" ");
}

/**
 * Runs `ask` at once, and then after each pause for as long as the component is shown, but not while the tab is hidden.
 *
 * @param {number} ms
 * @param {(wanted: () => boolean) => Promise<unknown>} ask It is told whether its answer is still wanted.
 * @param {unknown} [key] It starts again when this changes.
 */
export function usePolling(ms, ask, key) {
  useChange(`${key} ${useVisits()}`, () => {
    let wanted = true;
    (async () => {
      while (wanted) {
        if (!document.hidden) await ask(() => wanted);
        await new Promise((resolve) => setTimeout(resolve, ms));
      }
    })();
    return () => (wanted = false);
  });
}
