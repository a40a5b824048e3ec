import assert from "node:assert/strict";
import { describe, test } from "node:test";

import * as limits from "../../lobby/static/lobby/js/net/connection.js";
import { probeServer } from "../../lobby/static/lobby/js/net/server-probe.js";
import { ConnectionHarness } from "./connection-harness.js";
import { frames } from "./sample-frames.js";

const { CONNECT_TIMEOUT_MS, MAX_UNANSWERED, PING_EVERY_MS, PONG_TIMEOUT_MS } = limits;
const AN_HOUR = 3_600_000;
const live = (options) => new ConnectionHarness(options).handshake();
const bodies = (socket) => socket.named("Command").map(({ body }) => body);

/** What a command has been answered with so far. */
function outcome(promise) {
  return Promise.race([promise, new Promise((resolve) => setImmediate(resolve, "unanswered"))]);
}

describe("the handshake", () => {
  test("Hello is the first message, once the socket is open", () => {
    const harness = new ConnectionHarness({ token: "kept" });
    harness.socket.open();
    assert.equal(harness.socket.url, "ws://table/ws");
    assert.deepEqual(harness.socket.sent, [{ Hello: { version: 1, nickname: "Ana", token: "kept", after: null } }]);
    assert.equal(harness.status.state, "connecting");
  });

  test("a new socket presents the server's token and the latest position", () => {
    const harness = live({ token: "one the server never made" });
    harness.position = { room: "abcde", seq: 7 };
    const [hello] = harness.reconnect().socket.named("Hello");
    assert.deepEqual([hello.token, hello.after], [frames.welcome.Welcome.token, { room: "abcde", seq: 7 }]);
  });

  test("with no room, the Welcome makes it live", () => {
    assert.deepEqual(live().states, ["connecting", "live"]);
  });

  test("with a room, it is live only once the room has been passed on", () => {
    const harness = new ConnectionHarness().handshake(frames.welcomeBack);
    harness.onFrame = () => assert.equal(harness.status.state, "connecting");
    harness.socket.receive(frames.resumed);
    assert.equal(harness.status.state, "live");
  });

  test("Welcomes and Updates are passed on in order, and nothing else is", () => {
    const harness = live();
    harness.socket.receive(frames.created, frames.ack, frames.pong, { Error: "rate limited" }, frames.benJoined);
    assert.deepEqual(harness.frames, [frames.welcome, frames.created, frames.benJoined]);
    assert.deepEqual(harness.states, ["connecting", "live"]);
  });

  for (const [where, stall] of Object.entries({
    "before opening": () => {},
    "before the Welcome": (harness) => harness.socket.open(),
    "before the room": (harness) => harness.handshake(frames.welcomeBack),
  })) {
    test(`a socket that stalls ${where} is given up`, () => {
      const harness = new ConnectionHarness();
      stall(harness);
      harness.wait(CONNECT_TIMEOUT_MS - 1);
      assert.equal(harness.socket.closed, false);
      harness.wait(1);
      assert.deepEqual([harness.socket.closed, harness.status.state], [true, "offline"]);
    });
  }
});

describe("commands", () => {
  test("half of an emoji is left out, and a whole one kept", () => {
    const harness = live();
    harness.connection.send({ Say: { text: "🐟\ud83d" } });
    assert.deepEqual(bodies(harness.socket), [{ Say: { text: "🐟" } }]);
  });

  test("each gets its own answer, in any order", async () => {
    const harness = live();
    const sent = ["CreateLobby", "StartGame", "LastRound"].map((body) => harness.connection.send(body));
    const [first, second] = harness.socket.named("Command");
    harness.socket.receive({ Rejected: { id: second.id, code: "not_ready" } }, { Ack: { id: first.id } }, frames.ack);
    assert.deepEqual(await Promise.all(sent.map(outcome)), [null, "not_ready", "unanswered"]);
  });

  test("ids differ between commands and between tabs, and fit the protocol", () => {
    const ids = [1, 2].flatMap((seed) => {
      const harness = live({ seed });
      for (let count = 0; count < 10; count++) harness.connection.send("StartGame");
      return harness.socket.named("Command").map(({ id }) => id);
    });
    assert.equal(new Set(ids).size, 20);
    assert.ok(ids.every((id) => typeof id === "string" && id.length <= 64));
  });

  test("none is sent before the Welcome, which says who is sending it", () => {
    const harness = new ConnectionHarness();
    harness.connection.send("CreateLobby");
    harness.socket.open();
    harness.connection.send("StartGame");
    assert.deepEqual(bodies(harness.socket), []);
    harness.socket.receive(frames.welcome);
    assert.deepEqual(bodies(harness.socket), ["CreateLobby", "StartGame"]);
  });

  test("unanswered ones are sent again under their ids, in order, after every reconnection", async () => {
    const harness = live();
    const asked = harness.connection.send({ Hook: { target_name: "Ben", rank: "7", game: 1, turn: 0 } });
    harness.connection.send({ Say: { text: "Hi" } });
    const first = harness.socket.named("Command");
    assert.deepEqual(harness.reconnect().socket.named("Command"), first);
    assert.deepEqual(harness.reconnect().socket.named("Command"), first);
    assert.equal(await outcome(asked), "unanswered");
    harness.socket.receive({ Ack: { id: first[0].id } });
    assert.equal(await outcome(asked), null);
  });

  test("answered ones are not sent again", () => {
    const harness = live();
    for (const body of ["CreateLobby", "StartGame"]) harness.connection.send(body);
    const [accepted, refused] = harness.socket.named("Command");
    assert.equal(harness.connection.idle, false);
    harness.socket.receive({ Ack: { id: accepted.id } }, { Rejected: { id: refused.id, code: "not_ready" } });
    assert.equal(harness.connection.idle, true);
    assert.deepEqual(bodies(harness.reconnect().socket), []);
  });

  test("one made while the connection is down is sent once, when it is back", () => {
    const harness = live();
    harness.socket.drop();
    harness.connection.send("StartGame");
    harness.retry();
    harness.connection.send("LastRound");
    harness.handshake(frames.welcomeBack, frames.resumed, frames.benLeft);
    assert.deepEqual(bodies(harness.socket), ["StartGame", "LastRound"]);
  });

  test("no more are outstanding than the server remembers answers for", async () => {
    const harness = live();
    for (let count = 0; count < MAX_UNANSWERED; count++) harness.connection.send("StartGame");
    assert.equal(await outcome(harness.connection.send("StartGame")), "rate_limited");
    assert.equal(bodies(harness.socket).length, MAX_UNANSWERED);
    assert.ok(MAX_UNANSWERED <= 64);
  });

  test("one that is too large is refused, not sent for ever", async () => {
    const harness = live();
    harness.connection.send("StartGame");
    const huge = harness.connection.send({ Say: { text: "a".repeat(20_000) } });
    assert.deepEqual(bodies(harness.reconnect(4002).socket), ["StartGame"]);
    assert.equal(await outcome(huge), "message_too_long");
  });
});

describe("reconnecting", () => {
  function delays(fixedRandom, count) {
    const harness = live();
    harness.fixedRandom = fixedRandom;
    return Array.from({ length: count }, () => {
      harness.socket.drop();
      return harness.retry();
    });
  }

  test("the wait doubles up to a limit, and jitter takes up to half of it off", () => {
    assert.deepEqual(delays(1, 7), [500, 1000, 2000, 4000, 8000, 8000, 8000]);
    assert.deepEqual(delays(0, 7), [250, 500, 1000, 2000, 4000, 4000, 4000]);
  });

  test("it never gives up", () => {
    assert.equal(delays(1, 2000).at(-1), 8000);
  });

  test("the wait starts over once the connection is live, but not for a socket that only opens", () => {
    const harness = live();
    harness.fixedRandom = 1;
    harness.socket.drop();
    harness.retry();
    harness.socket.open();
    harness.socket.drop(4005);
    assert.deepEqual(harness.status, { state: "offline", failures: 2, blocked: 0, closeCode: 4005 });
    assert.equal(harness.retry(), 1000);
    assert.deepEqual(harness.handshake().status, { state: "live", failures: 0, blocked: 0, closeCode: null });
    harness.socket.drop();
    assert.equal(harness.retry(), 500);
  });

  for (const code of [1000, 1001, 1006, 4000, 4001, 4002, 4003, 4004, 4005]) {
    test(`it reconnects after a close with code ${code}`, () => {
      assert.deepEqual(live().reconnect(code).states, ["connecting", "live", "offline", "connecting", "live"]);
    });
  }

  test("waking connects at once, and only once", () => {
    const harness = live();
    harness.socket.drop();
    harness.connection.wake();
    harness.connection.wake();
    assert.equal(harness.sockets.length, 2);
    harness.wait(CONNECT_TIMEOUT_MS - 1);
    assert.deepEqual([harness.sockets.length, harness.socket.closed], [2, false]);
  });

  test("waking gives up an attempt that has stalled", () => {
    const harness = new ConnectionHarness();
    harness.wait(limits.STALLED_MS);
    harness.connection.wake();
    assert.deepEqual([harness.sockets[0].closed, harness.sockets.length], [true, 2]);
  });

  test("an abandoned socket is closed, and can't disturb its successor", () => {
    const harness = live();
    const old = harness.socket;
    harness.connection.resync();
    harness.connection.resync();
    assert.deepEqual([old.closed, harness.status.failures], [true, 1]);
    harness.retry();
    harness.handshake();
    old.receive(frames.created);
    old.drop();
    assert.deepEqual([harness.status.state, harness.frames], ["live", [frames.welcome, frames.welcome]]);
  });

  test("a resync asked for while a frame is being handled leaves the connection not live", () => {
    const harness = new ConnectionHarness().handshake(frames.welcomeBack);
    harness.onFrame = () => harness.connection.resync();
    harness.socket.receive(frames.resumed);
    assert.equal(harness.status.state, "offline");
    assert.ok(harness.retry() <= 500);
  });
});

describe("noticing a dead socket", () => {
  test("an answered ping keeps the socket, for as long as they are answered", () => {
    const harness = live();
    for (let count = 1; count <= 5; count++) {
      harness.wait(PING_EVERY_MS + PONG_TIMEOUT_MS - 1);
      assert.equal(harness.socket.named("Ping").length, count);
      harness.socket.receive({ Pong: { echo: harness.socket.named("Ping").at(-1), now: 0 } });
    }
    assert.deepEqual(harness.states, ["connecting", "live"]);
  });

  test("an unanswered ping loses it, on each socket in turn", () => {
    const harness = live();
    for (let count = 0; count < 2; count++) {
      harness.wait(PING_EVERY_MS + PONG_TIMEOUT_MS);
      assert.deepEqual(
        [harness.socket.closed, harness.status],
        [true, { state: "offline", failures: 1, blocked: 0, closeCode: null }],
      );
      harness.retry();
      harness.handshake();
    }
  });

  test("waking pings at once, and waking again doesn't extend the timeout", () => {
    const harness = live();
    harness.connection.wake();
    harness.wait(PONG_TIMEOUT_MS - 1);
    harness.connection.wake();
    harness.wait(1);
    assert.deepEqual([harness.socket.named("Ping").length, harness.status.state], [1, "offline"]);
  });

  test("waking pings again after a pong, and after a reconnection", () => {
    const harness = live();
    harness.connection.wake();
    harness.socket.receive(frames.pong);
    harness.connection.wake();
    assert.equal(harness.socket.named("Ping").length, 2);
    harness.reconnect().connection.wake();
    assert.equal(harness.socket.named("Ping").length, 1);
  });
});

describe("the server's clock", () => {
  test("is assumed to have been read when the Hello left, so it is never behind", () => {
    const harness = new ConnectionHarness();
    harness.wait(100);
    harness.socket.open();
    harness.wait(300);
    harness.socket.receive(frames.welcome);
    harness.wait(50);
    assert.equal(harness.connection.serverNow(), frames.welcome.Welcome.now + 350);
  });

  test("is corrected by each pong in the same way", () => {
    const harness = live();
    harness.wait(PING_EVERY_MS + 200);
    harness.socket.receive({ Pong: { echo: harness.socket.named("Ping")[0], now: 777_000 } });
    assert.equal(harness.connection.serverNow(), 777_200);
  });
});

describe("ending", () => {
  for (const [how, end] of Object.entries({
    "the page": (harness) => harness.connection.end(),
    "the page while offline": (harness) => [harness.socket.drop(), harness.connection.end()],
    "a revoked credential": (harness) => harness.socket.drop(4006),
  })) {
    test(`by ${how} is for good, and leaves no command waiting`, async () => {
      const harness = live();
      const waiting = harness.connection.send("StartGame");
      end(harness);
      harness.connection.wake();
      harness.connection.resync();
      harness.wait(AN_HOUR);
      assert.deepEqual([harness.sockets.length, harness.socket.closed, harness.status.state], [1, true, "ended"]);
      assert.deepEqual(await Promise.all([waiting, harness.connection.send("StartGame")].map(outcome)), [
        "not_in_room",
        "not_in_room",
      ]);
    });
  }

  test("by the server says why", () => {
    const harness = live();
    harness.socket.drop(4006);
    assert.equal(harness.status.closeCode, 4006);
  });
});

test("every Hello carries the browser's id", () => {
  const harness = new ConnectionHarness({ browser: "b-1" }).handshake().reconnect();
  assert.deepEqual(
    harness.sockets.map((socket) => socket.named("Hello")[0].browser),
    ["b-1", "b-1"],
  );
});

describe("a long outage", () => {
  /** A connection that has lost its socket and one retry, and whose probes the test answers. */
  function probing() {
    const harness = live();
    const probes = [];
    harness.probe = () => ({ then: (answer) => probes.push(answer) });
    harness.socket.drop();
    harness.retry();
    harness.socket.drop();
    harness.wait(2 * limits.FIRST_RETRY_MS);
    return { harness, probes, socketCount: harness.sockets.length };
  }

  test("no socket is opened until the server answers over HTTP, and then one is at once", () => {
    const { harness, probes, socketCount } = probing();
    for (let count = 0; count < 100; count++) {
      probes.pop()(false);
      harness.wait(limits.LONGEST_RETRY_MS);
    }
    assert.equal(harness.sockets.length, socketCount);
    probes.pop()(true);
    assert.equal(harness.sockets.length, socketCount + 1);
    assert.equal(harness.handshake().status.state, "live");
  });

  test("only sockets that fail while the server answers count as blocked", () => {
    const { harness, probes } = probing();
    const blocked = [false, true, true, false, true].map((answered) => {
      probes.pop()(answered);
      if (answered) harness.socket.drop();
      const count = harness.status.blocked;
      harness.connection.wake();
      return count;
    });
    assert.deepEqual(blocked, [0, 1, 2, 0, 1]);
    probes.pop()(true);
    harness.handshake().socket.drop();
    assert.equal(harness.status.blocked, 0);
  });

  for (const [what, interrupt] of Object.entries({
    "timed out": (harness) => harness.wait(CONNECT_TIMEOUT_MS),
    "been replaced": (harness) => (harness.wait(limits.STALLED_MS), harness.connection.wake()),
    ended: (harness) => harness.connection.end(),
  })) {
    test(`the answer to a probe opens nothing once its attempt has ${what}`, () => {
      const { harness, probes, socketCount } = probing();
      interrupt(harness);
      probes[0](true);
      assert.equal(harness.sockets.length, socketCount);
    });
  }

  test("the probe goes beside the socket's path, and fails on no answer or a proxy's error", async (context) => {
    const answers = [{ status: 200 }, { status: 404 }, { status: 502 }, null];
    context.mock.method(globalThis, "setTimeout", () => 0);
    const fetch = context.mock.method(globalThis, "fetch", async () => answers.shift() ?? Promise.reject(new Error()));
    const results = [];
    while (answers.length) results.push(await probeServer("wss://table/fish/ws"));
    assert.deepEqual(results, [true, true, false, false]);
    assert.equal(fetch.mock.calls[0].arguments[0].href, "https://table/fish/healthz");
  });
});
