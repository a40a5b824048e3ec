import assert from "node:assert/strict";
import { describe, test } from "node:test";

import * as limits from "../../lobby/static/lobby/js/socket.js";
import { Line } from "./line.js";
import { frames } from "./samples.js";

const { CONNECT_PATIENCE_MS, MAX_UNANSWERED, PING_EVERY_MS, PONG_PATIENCE_MS } = limits;
const AN_HOUR = 3_600_000;
const live = (options) => new Line(options).greet();
const bodies = (socket) => socket.named("Command").map(({ body }) => body);

/** What a command has been answered with so far. */
function outcome(promise) {
  return Promise.race([promise, new Promise((resolve) => setImmediate(resolve, "unanswered"))]);
}

describe("greeting", () => {
  test("Hello is the first message, once the socket is open", () => {
    const line = new Line({ token: "kept" });
    line.socket.open();
    assert.equal(line.socket.url, "ws://table/ws");
    assert.deepEqual(line.socket.sent, [{ Hello: { version: 1, nickname: "Ana", token: "kept", after: null } }]);
    assert.equal(line.status.state, "connecting");
  });

  test("a new socket presents the server's token and the latest position", () => {
    const line = live({ token: "one the server never made" });
    line.position = { room: "abcde", seq: 7 };
    const [hello] = line.reconnect().socket.named("Hello");
    assert.deepEqual([hello.token, hello.after], [frames.welcome.Welcome.token, { room: "abcde", seq: 7 }]);
  });

  test("with no room, the Welcome makes it live", () => {
    assert.deepEqual(live().states, ["connecting", "live"]);
  });

  test("with a room, it is live only once the room has been passed on", () => {
    const line = new Line().greet(frames.welcomeBack);
    line.onFrame = () => assert.equal(line.status.state, "connecting");
    line.socket.receive(frames.resumed);
    assert.equal(line.status.state, "live");
  });

  test("Welcomes and Updates are passed on in order, and nothing else is", () => {
    const line = live();
    line.socket.receive(frames.created, frames.ack, frames.pong, { Error: "rate limited" }, frames.benJoined);
    assert.deepEqual(line.frames, [frames.welcome, frames.created, frames.benJoined]);
    assert.deepEqual(line.states, ["connecting", "live"]);
  });

  for (const [where, stall] of Object.entries({
    "before opening": () => {},
    "before the Welcome": (line) => line.socket.open(),
    "before the room": (line) => line.greet(frames.welcomeBack),
  })) {
    test(`a socket that stalls ${where} is given up`, () => {
      const line = new Line();
      stall(line);
      line.wait(CONNECT_PATIENCE_MS - 1);
      assert.equal(line.socket.closed, false);
      line.wait(1);
      assert.deepEqual([line.socket.closed, line.status.state], [true, "offline"]);
    });
  }
});

describe("commands", () => {
  test("half of an emoji is left out, and a whole one kept", () => {
    const line = live();
    line.connection.send({ Say: { text: "🐟\ud83d" } });
    assert.deepEqual(bodies(line.socket), [{ Say: { text: "🐟" } }]);
  });

  test("each gets its own answer, in any order", async () => {
    const line = live();
    const sent = ["CreateLobby", "StartGame", "LastRound"].map((body) => line.connection.send(body));
    const [first, second] = line.socket.named("Command");
    line.socket.receive({ Rejected: { id: second.id, code: "not_ready" } }, { Ack: { id: first.id } }, frames.ack);
    assert.deepEqual(await Promise.all(sent.map(outcome)), [null, "not_ready", "unanswered"]);
  });

  test("ids differ between commands and between tabs, and fit the protocol", () => {
    const ids = [1, 2].flatMap((seed) => {
      const line = live({ seed });
      for (let count = 0; count < 10; count++) line.connection.send("StartGame");
      return line.socket.named("Command").map(({ id }) => id);
    });
    assert.equal(new Set(ids).size, 20);
    assert.ok(ids.every((id) => typeof id === "string" && id.length <= 64));
  });

  test("none is sent before the Welcome, which says who is sending it", () => {
    const line = new Line();
    line.connection.send("CreateLobby");
    line.socket.open();
    line.connection.send("StartGame");
    assert.deepEqual(bodies(line.socket), []);
    line.socket.receive(frames.welcome);
    assert.deepEqual(bodies(line.socket), ["CreateLobby", "StartGame"]);
  });

  test("unanswered ones are sent again under their ids, in order, after every reconnection", async () => {
    const line = live();
    const asked = line.connection.send({ Hook: { target_name: "Ben", rank: "7", game: 1, turn: 0 } });
    line.connection.send({ Say: { text: "Hi" } });
    const first = line.socket.named("Command");
    assert.deepEqual(line.reconnect().socket.named("Command"), first);
    assert.deepEqual(line.reconnect().socket.named("Command"), first);
    assert.equal(await outcome(asked), "unanswered");
    line.socket.receive({ Ack: { id: first[0].id } });
    assert.equal(await outcome(asked), null);
  });

  test("answered ones are not sent again", () => {
    const line = live();
    for (const body of ["CreateLobby", "StartGame"]) line.connection.send(body);
    const [accepted, refused] = line.socket.named("Command");
    assert.equal(line.connection.idle, false);
    line.socket.receive({ Ack: { id: accepted.id } }, { Rejected: { id: refused.id, code: "not_ready" } });
    assert.equal(line.connection.idle, true);
    assert.deepEqual(bodies(line.reconnect().socket), []);
  });

  test("one made while the line is down is sent once, when it is back", () => {
    const line = live();
    line.socket.drop();
    line.connection.send("StartGame");
    line.retry();
    line.connection.send("LastRound");
    line.greet(frames.welcomeBack, frames.resumed, frames.benLeft);
    assert.deepEqual(bodies(line.socket), ["StartGame", "LastRound"]);
  });

  test("no more are outstanding than the server remembers answers for", async () => {
    const line = live();
    for (let count = 0; count < MAX_UNANSWERED; count++) line.connection.send("StartGame");
    assert.equal(await outcome(line.connection.send("StartGame")), "rate_limited");
    assert.equal(bodies(line.socket).length, MAX_UNANSWERED);
    assert.ok(MAX_UNANSWERED <= 64);
  });

  test("one that is too large is refused, not sent for ever", async () => {
    const line = live();
    line.connection.send("StartGame");
    const huge = line.connection.send({ Say: { text: "a".repeat(20_000) } });
    assert.deepEqual(bodies(line.reconnect(4002).socket), ["StartGame"]);
    assert.equal(await outcome(huge), "message_too_long");
  });
});

describe("reconnecting", () => {
  function delays(luck, count) {
    const line = live();
    line.luck = luck;
    return Array.from({ length: count }, () => {
      line.socket.drop();
      return line.retry();
    });
  }

  test("the wait doubles up to a limit, and chance takes up to half of it off", () => {
    assert.deepEqual(delays(1, 7), [500, 1000, 2000, 4000, 8000, 8000, 8000]);
    assert.deepEqual(delays(0, 7), [250, 500, 1000, 2000, 4000, 4000, 4000]);
  });

  test("it never gives up", () => {
    assert.equal(delays(1, 2000).at(-1), 8000);
  });

  test("the wait starts over once the line is live, but not for a socket that only opens", () => {
    const line = live();
    line.luck = 1;
    line.socket.drop();
    line.retry();
    line.socket.open();
    line.socket.drop(4005);
    assert.deepEqual(line.status, { state: "offline", failures: 2, closeCode: 4005 });
    assert.equal(line.retry(), 1000);
    assert.deepEqual(line.greet().status, { state: "live", failures: 0, closeCode: null });
    line.socket.drop();
    assert.equal(line.retry(), 500);
  });

  for (const code of [1000, 1001, 1006, 4000, 4001, 4002, 4003, 4004, 4005]) {
    test(`it follows a close with code ${code}`, () => {
      assert.deepEqual(live().reconnect(code).states, ["connecting", "live", "offline", "connecting", "live"]);
    });
  }

  test("waking connects at once, and only once", () => {
    const line = live();
    line.socket.drop();
    line.connection.wake();
    line.connection.wake();
    assert.equal(line.sockets.length, 2);
    line.wait(CONNECT_PATIENCE_MS - 1);
    assert.deepEqual([line.sockets.length, line.socket.closed], [2, false]);
  });

  test("waking gives up an attempt that has stalled", () => {
    const line = new Line();
    line.wait(limits.STALLED_MS);
    line.connection.wake();
    assert.deepEqual([line.sockets[0].closed, line.sockets.length], [true, 2]);
  });

  test("an abandoned socket is closed, and can't disturb its successor", () => {
    const line = live();
    const old = line.socket;
    line.connection.resync();
    line.connection.resync();
    assert.deepEqual([old.closed, line.status.failures], [true, 1]);
    line.retry();
    line.greet();
    old.receive(frames.created);
    old.drop();
    assert.deepEqual([line.status.state, line.frames], ["live", [frames.welcome, frames.welcome]]);
  });

  test("a resync asked for while a frame is being handled leaves the line not live", () => {
    const line = new Line().greet(frames.welcomeBack);
    line.onFrame = () => line.connection.resync();
    line.socket.receive(frames.resumed);
    assert.equal(line.status.state, "offline");
    assert.ok(line.retry() <= 500);
  });
});

describe("noticing a dead socket", () => {
  test("an answered ping keeps the socket, for as long as they are answered", () => {
    const line = live();
    for (let count = 1; count <= 5; count++) {
      line.wait(PING_EVERY_MS + PONG_PATIENCE_MS - 1);
      assert.equal(line.socket.named("Ping").length, count);
      line.socket.receive({ Pong: { echo: line.socket.named("Ping").at(-1), now: 0 } });
    }
    assert.deepEqual(line.states, ["connecting", "live"]);
  });

  test("an unanswered ping loses it, on each socket in turn", () => {
    const line = live();
    for (let count = 0; count < 2; count++) {
      line.wait(PING_EVERY_MS + PONG_PATIENCE_MS);
      assert.deepEqual([line.socket.closed, line.status], [true, { state: "offline", failures: 1, closeCode: null }]);
      line.retry();
      line.greet();
    }
  });

  test("waking pings at once, and waking again doesn't put off the verdict", () => {
    const line = live();
    line.connection.wake();
    line.wait(PONG_PATIENCE_MS - 1);
    line.connection.wake();
    line.wait(1);
    assert.deepEqual([line.socket.named("Ping").length, line.status.state], [1, "offline"]);
  });

  test("waking pings again after a pong, and after a reconnection", () => {
    const line = live();
    line.connection.wake();
    line.socket.receive(frames.pong);
    line.connection.wake();
    assert.equal(line.socket.named("Ping").length, 2);
    line.reconnect().connection.wake();
    assert.equal(line.socket.named("Ping").length, 1);
  });
});

describe("the server's clock", () => {
  test("is assumed to have been read when the Hello left, so it is never behind", () => {
    const line = new Line();
    line.wait(100);
    line.socket.open();
    line.wait(300);
    line.socket.receive(frames.welcome);
    line.wait(50);
    assert.equal(line.connection.serverNow(), frames.welcome.Welcome.now + 350);
  });

  test("is corrected by each pong in the same way", () => {
    const line = live();
    line.wait(PING_EVERY_MS + 200);
    line.socket.receive({ Pong: { echo: line.socket.named("Ping")[0], now: 777_000 } });
    assert.equal(line.connection.serverNow(), 777_200);
  });
});

describe("ending", () => {
  for (const [how, end] of Object.entries({
    "the page": (line) => line.connection.end(),
    "the page while offline": (line) => [line.socket.drop(), line.connection.end()],
    "a revoked credential": (line) => line.socket.drop(4006),
  })) {
    test(`by ${how} is for good, and leaves no command waiting`, async () => {
      const line = live();
      const waiting = line.connection.send("StartGame");
      end(line);
      line.connection.wake();
      line.connection.resync();
      line.wait(AN_HOUR);
      assert.deepEqual([line.sockets.length, line.socket.closed, line.status.state], [1, true, "ended"]);
      assert.deepEqual(await Promise.all([waiting, line.connection.send("StartGame")].map(outcome)), [
        "not_in_room",
        "not_in_room",
      ]);
    });
  }

  test("by the server says why", () => {
    const line = live();
    line.socket.drop(4006);
    assert.equal(line.status.closeCode, 4006);
  });
});
