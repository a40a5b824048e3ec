import assert from "node:assert/strict";
import { beforeEach, describe, test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";

import { Session } from "../../lobby/static/lobby/js/room/session.js";
import * as storage from "../../lobby/static/lobby/js/shared/storage.js";
import { ConnectionHarness } from "./connection-harness.js";
import { CODE, frames, say, update } from "./sample-frames.js";

const TOKEN = frames.welcome.Welcome.token;
const TO_THE_DEAL = [frames.benJoined, frames.configured, frames.started];

const welcome = (token, room = null) => ({ Welcome: { ...frames.welcome.Welcome, token, room } });
const removed = (why) => update(50, [{ type: "left", name: "Ana", why, stand_in: false }], { room: null });

function fakeStorageArea() {
  const items = new Map();
  return { getItem: (key) => items.get(key), setItem: (key, text) => items.set(key, text) };
}

beforeEach(() => {
  globalThis.window = { localStorage: fakeStorageArea(), sessionStorage: fakeStorageArea() };
});

/** Starts a Session on a fake socket. `calls` holds the arguments of each call that it makes to the page. */
function start(entry = {}) {
  const calls = {};
  const spies = (...names) =>
    Object.fromEntries(
      names.map((name) => {
        calls[name] = [];
        return [name, (...values) => calls[name].push(values)];
      }),
    );
  let server;
  new Session(
    { code: "", nickname: "Ana", token: null, entryCommand: "CreateLobby", ...entry },
    {
      connect: (options) => (server = new ConnectionHarness(options)).connection,
      tab: storage.tabSeat(entry.bigScreen),
      view: spies("update", "setLive", "clear"),
      ...spies("onRoom", "onEntered", "onStatus", "onRoomCode", "onRefused", "onGone", "onClosed", "onTournament"),
    },
  );
  const lastId = () => server.socket.named("Command").at(-1).id;
  const answer = (code) => {
    server.socket.receive(code ? { Rejected: { id: lastId(), code } } : { Ack: { id: lastId() } });
    return settled();
  };
  return { server, calls, answer };
}

/** A session that has made a room, and is waiting in it. */
async function inRoom(entry = {}) {
  const tab = start(entry);
  tab.server.handshake(welcome(entry.token ?? TOKEN), frames.created);
  await tab.answer();
  return tab;
}

describe("entering", () => {
  test("with a token that is new, the entry command follows the Hello at once, and only once", async () => {
    const { server, calls, answer } = start({ token: TOKEN, fresh: true });
    server.socket.open();
    assert.deepEqual(
      server.socket.named("Command").map(({ body }) => body),
      ["CreateLobby"],
    );
    for (const frame of [welcome(TOKEN), frames.created]) server.socket.receive(frame);
    await answer();
    assert.deepEqual([server.socket.named("Command").length, calls.onEntered.length], [1, 1]);
  });

  test("a token that is in a tournament is handed to the tournament's page", () => {
    const { server, calls } = start({ code: "k7m2p" });
    server.handshake({ Welcome: { ...frames.welcome.Welcome, tournament: "k7m2p" } });
    assert.deepEqual([calls.onTournament, storage.tabSeat().get()], [[["k7m2p"]], { token: TOKEN, code: "k7m2p" }]);
    assert.deepEqual(server.socket.named("Command"), []);
  });

  test("a new room is shown, and its seat is saved for the tab", async () => {
    const { server, calls } = await inRoom();
    assert.equal(server.socket.named("Command")[0].body, "CreateLobby");
    assert.deepEqual(calls.update[0][0], frames.created.Update.room);
    assert.deepEqual(storage.tabSeat().get(), { token: TOKEN, code: CODE, waiting: true });
    server.socket.receive(...TO_THE_DEAL);
    assert.deepEqual([calls.onRoomCode, calls.onGone, calls.onRoom.length, calls.onEntered], [[[CODE]], [], 4, [[]]]);
    assert.equal(storage.tabSeat().get().waiting, false);
  });

  test("a token that is already in a room sends no entry command", () => {
    const { server, calls } = start({ code: CODE, token: TOKEN, entryCommand: { JoinLobby: CODE } });
    server.handshake(frames.welcomeBack, frames.reloaded);
    assert.deepEqual([server.socket.named("Command"), calls.onRoomCode, calls.update.length], [[], [], 1]);
  });

  test("a reconnection repeats the entry command only under its first id", () => {
    const { server } = start();
    const first = server.handshake().socket.named("Command");
    assert.deepEqual([first.length, server.reconnect().socket.named("Command")], [1, first]);
  });

  test("a refusal ends the session and leaves no seat", async () => {
    const { server, calls, answer } = start({ code: CODE, entryCommand: { JoinLobby: CODE } });
    server.handshake();
    await answer("room_locked");
    assert.deepEqual([calls.onRefused, calls.onGone, server.status.state], [[["room_locked"]], [], "ended"]);
    assert.equal(storage.tabSeat().get(), null);
  });

  test("an entry that was accepted, but whose room went before it was seen, doesn't wait for ever", async () => {
    const { server, calls, answer } = start();
    server.handshake().reconnect();
    await answer();
    assert.deepEqual(calls.onGone, [["unknown"]]);
  });

  test("a big screen keeps its token apart from the player's", async () => {
    const player = { token: "player", code: CODE };
    storage.tabSeat().set(player);
    await inRoom({ code: CODE, entryCommand: { Watch: CODE }, bigScreen: true });
    assert.deepEqual([storage.tabSeat().get(), storage.tabSeat(true).get().token], [player, TOKEN]);
  });
});

describe("in the room", () => {
  test("skipped events cause a reconnection, and the view isn't live meanwhile", async () => {
    const { server, calls } = await inRoom();
    assert.deepEqual(calls.setLive.at(-1), [true]);
    server.socket.receive(update(9, [say("Ben", "late")]));
    assert.deepEqual([calls.setLive.at(-1), calls.onStatus.at(-1)[0].state], [[false], "offline"]);
    server.retry();
    server.socket.open();
    assert.deepEqual([server.socket.named("Hello")[0].after, calls.update.length], [{ room: CODE, seq: 1 }, 1]);
  });
});

describe("being out of the room", () => {
  for (const [why, before] of [
    ["left", []],
    ["left", TO_THE_DEAL],
    ["kicked", TO_THE_DEAL],
  ]) {
    test(`"${why}" ${before.length ? "in" : "before"} a game leaves no token for a reload`, async () => {
      const { server, calls } = await inRoom();
      server.socket.receive(...before, removed(why));
      assert.deepEqual([storage.tabSeat().get(), server.status.state], [null, "ended"]);
      assert.deepEqual([calls.onGone, calls.clear.length], [[[why]], 1]);
    });
  }

  test("a big screen that is put out keeps its token, so that a reload is refused too", async () => {
    const { server } = await inRoom({ code: CODE, entryCommand: { Watch: CODE }, bigScreen: true });
    server.socket.receive(removed("kicked"));
    assert.equal(storage.tabSeat(true).get().token, TOKEN);
  });

  test("a revoked login ends the session with the close code", async () => {
    const { server, calls } = await inRoom();
    server.socket.drop(4006);
    assert.deepEqual([calls.onClosed, calls.clear.length, storage.tabSeat().get()], [[[4006]], 1, null]);
  });
});
