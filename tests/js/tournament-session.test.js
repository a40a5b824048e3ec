import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";

import { labelled, unlabelled } from "../../lobby/static/lobby/js/tournament/labels.js";
import { TournamentSession } from "../../lobby/static/lobby/js/tournament/session.js";
import { ConnectionHarness } from "./connection-harness.js";
import { frames } from "./sample-frames.js";

const CODE = "k7m2p";
const standings = { Tournament: { code: CODE, you: "Ana" } };
const welcome = (fields) => ({ Welcome: { ...frames.welcome.Welcome, room: null, tournament: null, ...fields } });
const table = (code, tournament = CODE) => {
  const { events, room } = frames.created.Update;
  return { Update: { events, room: { ...room, code, tournament } } };
};

/** `calls` lists what the session tells the page, each call with the code or the reason that it was given. */
function start(entryCommand = { JoinLobby: CODE }, more = {}) {
  const calls = [];
  const names = ["onTable", "onTableGone", "onRefused", "onGone"];
  const spies = names.map((name) => [name, (value = "") => calls.push(`${name} ${value.code ?? value}`.trim())]);
  let server;
  const session = new TournamentSession(
    { code: CODE, nickname: "Ana", token: null, entryCommand },
    {
      connect: (options) => (server = new ConnectionHarness(options)).connection,
      onStatus() {},
      onToken() {},
      onTournament() {},
      ...Object.fromEntries(spies),
      ...more,
    },
  );
  const sent = () => server.socket.named("Command");
  const answer = (code) => {
    const { id } = sent().at(-1);
    server.socket.receive(code ? { Rejected: { id, code } } : { Ack: { id } });
    return settled();
  };
  const reconnect = (...replies) => {
    server.socket.drop();
    server.retry();
    server.handshake(...replies);
  };
  return { session, server, calls, answer, reconnect, commands: () => sent().map(({ body }) => body) };
}

test("a table that closed while the phone slept ends nothing, but being out of the tournament does", () => {
  const { server, calls, reconnect, commands } = start();
  server.handshake(welcome({ tournament: CODE, room: "aaaaa" }), table("aaaaa"), standings, table("bbbbb"));
  assert.deepEqual(commands(), []);
  reconnect(welcome({ tournament: CODE }), standings);
  assert.deepEqual(calls, ["onTable aaaaa", "onTableGone", "onTable bbbbb", "onTableGone"]);
  reconnect(welcome());
  assert.deepEqual([calls.at(-1), commands()], ["onGone unknown", []]);
});

test("an account leaves its other room first, and that room is never shown", async () => {
  const { server, calls, answer, commands } = start();
  server.handshake(welcome({ room: "other" }), table("other", null));
  await answer();
  await answer();
  assert.deepEqual([commands(), calls], [["LeaveLobby", { JoinLobby: CODE }], []]);
});

test("leaving another tournament isn't taken for being out of this one", async () => {
  const { server, calls, answer } = start();
  server.handshake(welcome({ tournament: "other" }), { Tournament: { code: "other" } });
  server.socket.receive({ LeftTournament: { code: "other", why: "left" } });
  await answer();
  await answer();
  server.socket.receive(standings, { LeftTournament: { code: CODE, why: "kicked" } });
  assert.deepEqual(calls, ["onGone kicked"]);
});

test("a reload gives up no seat elsewhere", async () => {
  const { server, calls, answer, commands } = start({ Rejoin: CODE });
  server.handshake(welcome({ room: "other" }));
  await answer("already_in_room");
  assert.deepEqual([commands(), calls], [[{ Rejoin: CODE }], ["onRefused already_in_room"]]);
});

test("labels replace players' names all at once, and nothing else, and an ask is mapped back", () => {
  const labels = { Ana: "Ben", Ben: "Ana", constructor: "Cy" };
  const table = (one, other, third) => ({
    room: { you: one, settings: { deck: { name: "Ana" } }, game: { legal: { targets: [other, third, "toString"] } } },
    events: [{ asker: one, target: other }, { name: null, text: "Ana" }, { winners: [other] }],
  });
  assert.deepEqual(labelled(table("Ana", "Ben", "constructor"), labels), table("Ben", "Ana", "Cy"));
  assert.deepEqual(
    [{ Answer: { target_name: "Ben", text: "Ben" } }, "LeaveLobby", { Kick: "Ben" }].map((each) =>
      unlabelled(each, labels),
    ),
    [{ Answer: { target_name: "Ana", text: "Ben" } }, "LeaveLobby", { Kick: "Ben" }],
  );
});

test("a lesson shows nothing until it has the real names, and its commands go back to aliases", async () => {
  const [shown, answers] = [[], []];
  const { session, server, commands } = start(undefined, {
    fetchNames: () => new Promise((resolve) => answers.push(resolve)),
    onTournament: ({ name, standings }) => shown.push([name, ...standings.map((row) => row.name)]),
    onTable: (room) => shown.push(room.you),
  });
  const lesson = (...names) => ({
    Tournament: {
      ...{ code: CODE, name: "Owl", school_class: "3a", tables: [], banned: [], shared_devices: [] },
      standings: names.map((name) => ({ name })),
    },
  });
  const alias = table("aaaaa").Update.room.you;
  server.handshake(welcome({ tournament: CODE, room: "aaaaa" }), table("aaaaa"), lesson(alias, "Owl"));
  assert.deepEqual(shown, []);
  answers[0]({ [alias]: "Finn", Owl: "Cat" });
  await settled();
  server.socket.receive(lesson("Owl"), lesson("Owl", "Cat"));
  assert.deepEqual(shown, ["Finn", ["Owl", "Finn", "Cat"], ["Owl", "Cat"]]);
  answers[1](undefined);
  await settled();
  assert.deepEqual(shown.at(-1), ["Owl", "Cat", "Cat 2"], "if the names can't be had, it goes on without");
  for (const command of [{ Kick: "Cat" }, { Hook: { target_name: "Finn" } }, { Hook: { target_name: "Finn 2" } }])
    session.send(command);
  assert.deepEqual(commands(), [{ Kick: "Owl" }, { Hook: { target_name: alias } }, { Hook: { target_name: "Finn" } }]);
});

test("a name that is corrected or erased leaves a lesson's screens, whatever order the answers come in", async () => {
  const [shown, answers] = [{}, []];
  const { session, server } = start(undefined, {
    fetchNames: () => new Promise((resolve) => answers.push(resolve)),
    onTournament: ({ standings }) => (shown.standings = standings.map((row) => row.name)),
    onTable: (room) => (shown.you = room.you),
  });
  const answer = (number, names) => (answers[number](names), settled());
  const alias = table("aaaaa").Update.room.you;
  const standings = [{ name: alias }, { name: "Owl" }];
  const lesson = {
    Tournament: { code: CODE, school_class: "3a", tables: [], banned: [], shared_devices: [], standings },
  };
  server.handshake(welcome({ tournament: CODE, room: "aaaaa" }), table("aaaaa"), lesson);
  await answer(0, { [alias]: "Fin", Owl: "Cy" });
  for (let times = 0; times < 3; times++) session.refreshNames();
  await answer(2, { [alias]: "Finn" });
  await answer(4, { [alias]: "Finn" });
  await answer(1, { [alias]: "Fin", Owl: "Cy" });
  await answer(3, undefined);
  server.socket.receive(lesson);
  assert.deepEqual([shown, answers.length], [{ standings: ["Finn", "Owl"], you: "Finn" }, 5]);
});
