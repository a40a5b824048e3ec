import assert from "node:assert/strict";
import { test } from "node:test";

import { unpack } from "../../lobby/static/lobby/js/replay/replay-steps.js";

const [deal, miss, lucky] = unpack(
  {
    steps: [
      { events: [["booked", 1, "9"]], hands: ["2C KD", ""], books: [[], ["9"]], pond: 1 },
      { events: [["asked", 0, 1, "K", 0]], missed: [1, 0] },
      { events: [["drew", 1, 1, "lucky"]], hands: ["2C KD", "2S"], pond: 0, reason: ["guess"] },
    ],
    catches: [
      [1, "2", "caught", 0],
      [1, "3", "counted"],
    ],
  },
  ["Ana", "Ben"],
);

test("what a step leaves out is as in the step before", () => {
  assert.deepEqual([miss.hands, miss.books, miss.pond], [[["2C", "KD"], []], [[], ["9"]], 1]);
  assert.deepEqual([lucky.hands[1], lucky.books, lucky.pond], [["2S"], [[], ["9"]], 0]);
});

test("events take the protocol's shape", () => {
  assert.deepEqual(
    [deal, miss, lucky].flatMap((step) => step.events),
    [
      { type: "booked", name: "Ben", rank: "9" },
      { type: "asked", asker: "Ana", target: "Ben", rank: "K", caught: 0 },
      { type: "drew", name: "Ben", count: 1, why: "lucky" },
    ],
  );
});

test("missed catches are looked up, and belong to their own step alone", () => {
  assert.deepEqual(miss.missed, [
    { target: 1, rank: "3", fact: { kind: "counted" } },
    { target: 1, rank: "2", fact: { kind: "shown", how: "caught", move: 0 } },
  ]);
  assert.deepEqual([lucky.missed, lucky.reason], [undefined, { kind: "guess" }]);
});
