import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";

test("the screen is kept awake in a room, again after the page was hidden, and not once the room is left", async () => {
  let held = 0;
  const request = async () => (held++, { release: () => held-- });
  const page = Object.assign(new EventTarget(), { hidden: false });
  Object.defineProperties(globalThis, { document: { value: page }, navigator: { value: { wakeLock: { request } } } });
  const { keepAwake } = await import("../../lobby/static/lobby/js/room/wake-lock.js");
  const turn = (hidden) => Object.assign(page, { hidden }).dispatchEvent(new Event("visibilitychange"));

  const counts = [];
  for (const step of [() => keepAwake(true), () => turn(true), () => turn(false), () => keepAwake(false)]) {
    step();
    await settled();
    counts.push(held);
  }
  assert.deepEqual(counts, [1, 0, 1, 0]);
});
