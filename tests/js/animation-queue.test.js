import assert from "node:assert/strict";
import { test } from "node:test";

import { AnimationQueue, MAX_MOVES_BEHIND } from "../../lobby/static/lobby/js/table/animation-queue.js";
import { secondsLeft } from "../../lobby/static/lobby/js/shared/clock.js";
import { frames } from "./sample-frames.js";

/** Time stops after these, or a cue that waits for good would never let a test go on. */
const MOST_WAITS = 100;
const settled = () => new Promise(setImmediate);

/** Queues the frames as if they had arrived together. */
function play(names, pace = 1, speechInProgress = () => null, pictures = null) {
  const log = [];
  const [waits, cues, waitedBefore] = [[], [], {}];
  const queue = new AnimationQueue({
    begin: ({ name }, { hurried }) => log.push(`begin ${name}${hurried ? " in a hurry" : ""}`),
    byHand: ({ byHand }) => byHand,
    cue: ({ kind }) => new Promise((done) => [cues.push(done), log.push(`cue ${kind}`)]),
    speechInProgress: () => speechInProgress(log),
    picturesLoading: () => pictures,
    animate: ({ kind }) => [log.push(kind), (waitedBefore[kind] ??= waits.reduce((sum, ms) => sum + ms, 0))],
    show: ({ name }, finished) => log.push(`${finished ? "finish" : "show"} ${name}`),
    pace: () => pace,
    wait: (ms) => (waits.push(ms) < MOST_WAITS ? Promise.resolve() : new Promise(() => {})),
  });
  const add = (name) => queue.add({ name, ...frames[name].Update });
  names.forEach(add);
  return { log, waits, waitedBefore, cues, queue, add };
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

test("a deal waits for its pictures, and nothing else does", async () => {
  let come;
  const { log } = play(["caught", "started"], 1, undefined, new Promise((resolve) => (come = resolve)));
  await settled();
  assert.equal(log.at(-1), "finish caught");
  come();
  await settled();
  assert.equal(log.at(-1), "finish started");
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

/** Plays one sample frame to the player who asks in it, or to the one who is asked. */
async function playTo(role, name, { pace = 1, alone = false, next, entry, game = {}, ...changes } = {}) {
  const { room, events } = frames[name].Update;
  const you = events.find(({ type }) => type === "asked")[role];
  const seats = room.seats.map((seat) => ({ ...seat, kind: alone && seat.name !== you ? "bot" : "human" }));
  const seat = room.game.players.findIndex((player) => player.name === you);
  const table = play([], pace);
  const own = { ...room.game, seat, word_deck: entry && { entries: [entry] }, ...game };
  table.queue.add({ name, events, room: { ...room, you, seats, game: own, ...changes } });
  if (next) table.add(next);
  await settled();
  return { ...table, you, cuesShown: table.log.filter((entry) => entry.startsWith("cue")) };
}

test("with a two-sided deck, only the player who is asked gets time to look before the answer", async () => {
  const entry = ["dog", "perro"];
  const asked = await playTo("target", "caught", { entry });
  assert.deepEqual(asked.log.slice(0, 5), ["begin caught", "ask", "cue look", "begin caught", "catch"]);
  const onTheClock = await playTo("target", "caught", { entry, game: { active: asked.you, deadline: 1 } });
  assert.ok(onTheClock.waitedBefore.catch < asked.waitedBefore.catch);
  for (const [role, how] of [
    ["asker", { entry }],
    ["target", { entry: ["dog"] }],
    ["target", { entry, pace: 0 }],
  ])
    assert.deepEqual((await playTo(role, "caught", how)).cuesShown, []);
});

test("alone with the computer, a move waits for as long as it takes to reply, or to fish", async () => {
  for (const [role, cue, next] of [
    ["target", "cue reply", "miss"],
    ["asker", "cue fish", "draw"],
  ]) {
    const { log, waits, cues } = await playTo(role, "missed", { byHand: true, alone: true });
    assert.deepEqual([log.at(-1), waits.length], [cue, MOST_WAITS]);
    cues[0]();
    await settled();
    assert.equal(log.at(-1), next);
  }
});

test("a cue goes on by itself if a person, a clock or a tournament is waiting", async () => {
  const clock = { ...frames.missed.Update.room.settings, turn_seconds: 30 };
  for (const waiting of [{}, { alone: true, settings: clock }, { alone: true, tournament: "k7m2p" }]) {
    const { log, cuesShown } = await playTo("target", "missed", { byHand: true, ...waiting });
    assert.deepEqual([cuesShown, log.at(-1)], [["cue reply"], "finish missed"]);
  }
});

test("a cue is cut short once the others have gone on to a later ask", async () => {
  const waitedAtTheCue = async (next) => (await playTo("target", "missed", { byHand: true, next })).waitedBefore.miss;
  assert.ok((await waitedAtTheCue("caught")) < (await waitedAtTheCue()) / 4);
});

test("clearing gives back the events that hadn't been shown", () => {
  const events = ["caught", "missed"].flatMap((name) => frames[name].Update.events);
  assert.deepEqual(play(["caught", "missed"]).queue.clear(), events);
});
