import assert from "node:assert/strict";
import { describe, test } from "node:test";

import {
  EMPTY,
  MAX_CHAT_LINES,
  MAX_ROUND_ASKS,
  dealtName,
  fold,
  pondHeldBack,
  position,
} from "../../lobby/static/lobby/js/room/room-model.js";
import { CODE, ask, frames, say, update } from "./sample-frames.js";

const OPENING = [frames.welcome, frames.created, frames.benJoined, frames.configured, frames.started];
const GAME = [...OPENING, frames.caught, frames.said, frames.missed];
const DEALT = frames.started.Update.room.seq;

/** Folds these frames in order, and returns the last one's result. */
function after(...received) {
  return received.reduce((result, frame) => fold(Object.freeze(result.model), frame), { model: EMPTY });
}

const numbers = (events) => events.map((event) => event.seq);
const types = (events) => events.map((event) => event.type);
const asks = ({ model }) => model.round.map(({ asker, rank }) => `${asker} ${rank}`);
const lines = ({ model }) => model.chat.map(({ name, text }) => `${name}: ${text}`);

describe("following a room", () => {
  test("each Update replaces the snapshot, and its events are new", () => {
    let model = fold(EMPTY, frames.welcome).model;
    for (const frame of GAME.slice(1)) {
      const result = fold(model, frame);
      assert.equal(result.model.room, frame.Update.room);
      assert.deepEqual([result.events, result.absence, result.resync], [frame.Update.events, null, false]);
      assert.equal(result.model.gone, null);
      model = result.model;
    }
  });

  test("the position is the room and its last event", () => {
    assert.equal(position(EMPTY), null);
    assert.deepEqual(position(after(...GAME).model), { room: CODE, seq: frames.missed.Update.events.at(-1).seq });
  });

  test("a room restored from a backup is followed from where it now is", () => {
    assert.equal(after(...GAME, frames.welcomeBack, frames.started).model.room, frames.started.Update.room);
    assert.equal(
      after(...GAME, frames.welcomeBack, frames.started, frames.caught).model.room,
      frames.caught.Update.room,
    );
  });

  test("answers and pongs change nothing", () => {
    const { model } = after(...GAME);
    for (const frame of [frames.ack, frames.rejected, frames.pong, { Error: "invalid message" }]) {
      assert.deepEqual(fold(model, frame), { model, events: [], absence: null, resync: false });
    }
  });

  test("a newcomer's first event needn't be the room's first", () => {
    const result = after(frames.welcome, update(40, [{ type: "joined", name: "Ana", role: "watcher" }]));
    assert.deepEqual([numbers(result.events), result.resync, result.absence], [[40], false, null]);
  });

  test("an Update with no events and the same number moves a deadline", () => {
    const game = { ...frames.started.Update.room.game, deadline: 5000 };
    const result = after(...OPENING, update(DEALT + 1, [], { room: { game } }));
    assert.equal(result.model.room.seq, DEALT);
    assert.deepEqual([result.model.room.game.deadline, result.events, result.resync], [5000, [], false]);
  });

  test("another room starts afresh, whatever its numbers", () => {
    const result = after(...GAME, update(1, [say("Cy", "Hi")], { room: { code: "other" } }));
    assert.deepEqual(
      [result.model.room.code, lines(result), asks(result), numbers(result.events)],
      ["other", ["Cy: Hi"], [], [1]],
    );
  });
});

describe("events are taken once, in order", () => {
  test("a repeated Update tells nothing twice", () => {
    const result = after(...OPENING, frames.caught, frames.caught, frames.said, frames.said);
    assert.deepEqual(
      [result.events, result.resync, lines(result), asks(result)],
      [[], false, ["Ben: Ouch"], ["Ana 7"]],
    );
  });

  test("of overlapping events only the new ones are taken", () => {
    const said = [say("Ben", "one"), say("Ben", "two"), say("Ben", "three")];
    const result = after(...OPENING, update(DEALT + 1, said.slice(0, 2)), update(DEALT + 1, said));
    assert.deepEqual(numbers(result.events), [DEALT + 3]);
    assert.deepEqual(lines(result), ["Ben: one", "Ben: two", "Ben: three"]);
  });

  test("a late Update doesn't replace a newer snapshot", () => {
    const result = after(...GAME, frames.said);
    assert.deepEqual([result.model, result.events, result.resync], [after(...GAME).model, [], false]);
  });

  for (const [what, frame] of Object.entries({
    "one event before": update(DEALT + 2, [say("Ben", "late")]),
    "one event after": update(DEALT + 1, [say("Ben", "early")], { room: { seq: DEALT + 2 } }),
    "every event": update(DEALT + 2, []),
  })) {
    test(`an Update that skips ${what} is ignored, and a new Hello is asked for`, () => {
      const result = after(...OPENING, frame);
      assert.deepEqual([result.resync, result.events, result.model], [true, [], after(...OPENING).model]);
    });
  }
});

describe("coming back", () => {
  test("missed events are reported as an absence, and later ones are not", () => {
    const result = after(...GAME, frames.welcomeBack, frames.resumed);
    assert.deepEqual(result.absence, { missed: frames.resumed.Update.events, gap: false });
    assert.deepEqual(lines(result), ["Ben: Ouch"]);
    assert.equal(fold(result.model, frames.benLeft).absence, null);
  });

  test("the snapshot and the position stay until the Update comes", () => {
    const result = after(...GAME, frames.welcomeBack);
    assert.deepEqual([result.model.room, result.model.gone, result.events], [frames.missed.Update.room, null, []]);
  });

  test("a reload ends up where a reconnection does", () => {
    const reconnected = after(...GAME, frames.welcomeBack, frames.resumed);
    assert.deepEqual(after(frames.welcomeBack, frames.reloaded).model, reconnected.model);
  });

  test("a reload is told only of its latest absence", () => {
    const [away, back] = ["away", "back"].map((type) => ({ type, name: "Ana" }));
    const history = [
      away,
      ask("Ben", "2"),
      back,
      ask("Ana", "3"),
      away,
      ask("Ben", "4"),
      { ...away, name: "Ben" },
      back,
    ];
    const { absence } = after(frames.welcomeBack, update(1, [...history, { type: "leads", name: "Ana" }]));
    assert.deepEqual([numbers(absence.missed), absence.gap], [[6, 7, 8, 9], false]);
  });

  test("a reload's absence is whole if its start is the oldest event kept", () => {
    const history = [{ type: "away", name: "Ana" }, ask("Ben", "2"), { type: "back", name: "Ana" }];
    assert.equal(after(frames.welcomeBack, update(500, history, { gap: true })).absence.gap, false);
  });

  test("a second tab has missed nothing", () => {
    const earlier = [{ type: "away", name: "Ana" }, ask("Ben", "2"), { type: "back", name: "Ana" }];
    for (const last of [ask("Ana", "3"), { type: "back", name: "Ben" }]) {
      assert.deepEqual(after(frames.welcomeBack, update(1, [...earlier, last])).absence, { missed: [], gap: false });
    }
  });

  test("a reload after a long absence knows that the start of it is lost", () => {
    const { absence } = after(
      frames.welcomeBack,
      update(500, [ask("Ben", "2"), { type: "back", name: "Ana" }], { gap: true }),
    );
    assert.deepEqual([types(absence.missed), absence.gap], [["asked", "back"], true]);
  });

  test("a gap is accepted, keeps the chat and forgets the old round", () => {
    const result = after(...GAME, frames.welcomeBack, update(500, [ask("Ben", "K")], { gap: true }));
    assert.deepEqual([result.resync, result.absence.gap, result.model.room.seq], [false, true, 500]);
    assert.deepEqual([lines(result), asks(result)], [["Ben: Ouch"], ["Ben K"]]);
  });
});

describe("being out of the room", () => {
  const left = (name, why) => ({ type: "left", name, why, stand_in: false });

  test("leaving forgets the room", () => {
    assert.deepEqual(after(...GAME, frames.left).model, { ...EMPTY, gone: "left" });
  });

  for (const [why, events] of Object.entries({
    kicked: [left("Ben", "away"), left("Ana", "kicked")],
    idle: [left("Ben", "left"), { type: "closed", why: "idle" }],
    unknown: [],
  })) {
    test(`the reason can be ${why}`, () => {
      assert.equal(after(...GAME, update(50, events, { room: null })).model.gone, why);
    });
  }

  test("a repeat of the last Update keeps its reason", () => {
    assert.equal(after(...GAME, frames.left, frames.left).model.gone, "left");
  });

  test("a Welcome with no room means that it went while we were away", () => {
    assert.deepEqual(after(...GAME, frames.welcome).model, { ...EMPTY, gone: "unknown" });
    assert.deepEqual(after(frames.welcome).model, EMPTY);
  });

  test("entering again clears the reason", () => {
    assert.equal(after(...GAME, frames.left, frames.created).model.gone, null);
  });
});

describe("the chat", () => {
  test("a leaver's lines stay, without their name or colour", () => {
    const gone = { type: "left", name: "Ben", why: "left", stand_in: true };
    const result = after(
      ...OPENING,
      update(DEALT + 1, [say("Ben", "bye"), say("Ana", "oh"), gone, say("Ben", "a new Ben")]),
    );
    assert.deepEqual(lines(result), ["null: bye", "Ana: oh", "Ben: a new Ben"]);
    assert.deepEqual(
      result.model.chat.map((line) => line.colour),
      [null, 1, 1],
    );
  });

  test("the newest lines are kept", () => {
    const said = Array.from({ length: MAX_CHAT_LINES + 2 }, (_, count) => say("Ben", count));
    const { chat } = after(...OPENING, update(DEALT + 1, said)).model;
    assert.deepEqual([chat.length, chat[0].text, chat.at(-1).text], [MAX_CHAT_LINES, 2, MAX_CHAT_LINES + 1]);
  });
});

describe("the last round of asks", () => {
  const round = (...events) => asks(after(...OPENING, update(DEALT + 1, events)));

  test("holds every ask of a turn", () => {
    assert.deepEqual(round(ask("Ana", "2", 1), ask("Ana", "3"), ask("Ben", "4")), ["Ana 2", "Ana 3", "Ben 4"]);
  });

  test("loses a player's turn when their next begins", () => {
    const turns = [ask("Ana", "2", 1), ask("Ana", "3"), ask("Ben", "4"), ask("Cy", "5"), ask("Ana", "6")];
    assert.deepEqual(round(...turns), ["Ben 4", "Cy 5", "Ana 6"]);
  });

  test("is empty after a deal", () => {
    assert.deepEqual(round(ask("Ana", "2"), { type: "started", game: 2, players: ["Ana", "Ben"], first: "Ben" }), []);
  });

  test("has a limit", () => {
    const kept = round(...Array(MAX_ROUND_ASKS).fill(ask("Ana", "2", 1)), ask("Ana", "3"));
    assert.deepEqual([kept.length, kept.at(-1)], [MAX_ROUND_ASKS, "Ana 3"]);
  });
});

test("a newcomer with a player's name wasn't dealt in", () => {
  const { room } = frames.started.Update;
  const names = [0, null].map((seat) => dealtName({ ...room, game: { ...room.game, seat } }));
  assert.deepEqual(names, ["Ana", ""]);
});

describe("the pond is said to hold cards back", () => {
  const game = { ...frames.started.Update.room.game, players: ["Ana", "Ben", "Cy"].map((name) => ({ name })) };
  const drew = (name, why) => ({ type: "drew", name, why, count: 1 });
  const [miss, caught, fished] = [ask("Ana", "2"), ask("Ana", "2", 1), drew("Ana", "go_fish")];
  for (const [when, events, state, expected] of [
    ["a miss draws nothing", [miss], { active: "Ben", deck_size: 2 }, true],
    ["an emptied hand isn't refilled", [caught], { active: "Ben", deck_size: 2 }, true],
    ["an empty hand is passed over", [miss, fished], { active: "Cy", deck_size: 1 }, true],
    ["the last card goes to a later seat", [miss, drew("Ben", "refill")], { active: "Ben", deck_size: 0 }, true],
    ["a miss draws", [miss, fished], { active: "Ben", deck_size: 2 }, false],
    ["a lucky draw asks again", [miss, drew("Ana", "lucky")], { active: "Ana", deck_size: 2 }, false],
    ["the pond is empty", [miss], { active: "Cy", deck_size: 0 }, false],
    ["a seat has had its last turn", [miss, fished], { active: "Cy", deck_size: 2, last_round: true }, false],
  ]) {
    test(`${expected ? "when" : "not when"} ${when}`, () => {
      assert.equal(pondHeldBack(events, { ...game, ...state }), expected);
    });
  }
});
