import assert from "node:assert/strict";
import { test } from "node:test";

import { AnimationQueue, MAX_MOVES_BEHIND } from "../../lobby/static/lobby/js/ui/animation-queue.js";
import { secondsLeft } from "../../lobby/static/lobby/js/ui/countdown.js";
import { frames } from "./sample-frames.js";

const settled = () => new Promise(setImmediate);

/** Queues the frames as if they had arrived together. */
function play(names, pace = 1, speechInProgress = () => null) {
  const log = [];
  const waits = [];
  const queue = new AnimationQueue({
    begin: ({ name }, hurried) => log.push(`begin ${name}${hurried ? " in a hurry" : ""}`),
    question: () => log.push("question"),
    speechInProgress: () => speechInProgress(log),
    animate: ({ kind }) => log.push(kind),
    show: ({ name }, finished) => log.push(`${finished ? "finish" : "show"} ${name}`),
    pace: () => pace,
    wait: async (ms) => waits.push(ms),
  });
  const add = (name) => queue.add({ name, ...frames[name].Update });
  names.forEach(add);
  return { log, waits, queue, add };
}

test("moves that arrive together are shown one by one, each answer after its question", async () => {
  const { log } = play(["caught", "said", "missed"]);
  assert.deepEqual(log, ["begin caught", "ask"]);
  await settled();
  assert.deepEqual(log, [
    ...["begin caught", "ask", "catch", "show caught", "finish caught"],
    ...["begin said", "finish said"],
    ...["begin missed", "ask", "miss", "draw", "show missed", "finish missed"],
  ]);
});

test("the table hurries when it is behind, and skips when it is far behind, but announces every move", async () => {
  const [alone, behind, swamped] = [1, 3, MAX_MOVES_BEHIND + 5].map((count) => play(Array(count).fill("caught")));
  await settled();
  assert.ok(behind.waits[1] < alone.waits[1]);
  assert.ok(swamped.waits.length < 2 * (MAX_MOVES_BEHIND + 5));
  assert.equal(swamped.log.filter((entry) => entry.startsWith("begin caught")).length, MAX_MOVES_BEHIND + 5);
});

test("with no pace nothing is waited for, and the last snapshot is still shown last", async () => {
  const { log, waits } = play(["started", "caught", "missed"], 0);
  await settled();
  assert.deepEqual([waits, log.at(-1)], [[], "finish missed"]);
});

test("an update that was cleared is never shown over a newer snapshot", async () => {
  const { log, queue, add } = play(["caught", "missed"]);
  queue.clear();
  add("said");
  await settled();
  assert.deepEqual(log, ["begin caught", "ask", "begin said", "finish said"]);
});

test("a move waits until the one before has been spoken, though that one is shown at once", async () => {
  let finishSpeaking;
  const speech = new Promise((resolve) => (finishSpeaking = resolve));
  const { log } = play(["caught", "missed"], 1, (told) => (told.length ? speech : null));
  await settled();
  assert.equal(log.at(-1), "finish caught");
  finishSpeaking();
  await settled();
  assert.equal(log.at(-1), "finish missed");
});

test("once the server skips to the end, no move of that game is animated or spoken", async () => {
  const { log, waits, queue, add } = play(["caught", "missed"], 1, (told) => told.length && new Promise(() => {}));
  const { room } = frames.missed.Update;
  queue.add({ name: "skip", events: [], room: { ...room, game: { ...room.game, skipping: true } } });
  add("caught");
  await settled();
  assert.equal(waits.length, 1);
  assert.ok(log.includes("begin missed in a hurry"));
  assert.deepEqual(log.slice(-5), ["begin caught in a hurry", "ask", "catch", "show caught", "finish caught"]);
});

test("a countdown never shows more time than there is, even just before its next tick", () => {
  for (let left = -500; left < 3000; left += 50) {
    const shown = secondsLeft(10_000 + left, 10_000) * 1000;
    assert.ok(shown <= Math.max(0, left - 250) && shown >= 0 && shown > left - 1300, `${left} ms left`);
  }
});

test("with a two-sided deck, only the player who is asked gets time to look before the answer", async () => {
  const { room, events } = frames.caught.Update;
  const { asker, target } = events.find(({ type }) => type === "asked");
  async function shown(you, entry, { pace = 1, ...game } = {}) {
    const { log, waits, queue } = play([], pace);
    const snapshot = { ...room, you, game: { ...room.game, word_deck: { entries: [entry] }, ...game } };
    queue.add({ name: "caught", events, room: snapshot });
    await settled();
    return { first: log[0], wait: waits[0] };
  }
  const [pair, word] = [["dog", "perro"], ["dog"]];
  const asked = await shown(target, pair);
  assert.equal(asked.first, "question");
  assert.ok((await shown(target, pair, { active: target, deadline: 1 })).wait < asked.wait);
  for (const other of [await shown(asker, pair), await shown(target, word), await shown(target, pair, { pace: 0 })])
    assert.equal(other.first, "begin caught");
});
