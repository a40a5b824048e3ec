import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import { MAX_RECENT_GAMES, guestStats, recordGame } from "../../lobby/static/lobby/js/state/guest-stats.js";
import { frames } from "./sample-frames.js";

const { room } = frames.started.Update;
const [ana, ben] = room.seats;
const bot = (level) => ({ ...ben, kind: "bot", level });

function game(seal, { rivals = [ben], you = "Ana", ...result } = {}) {
  const playing = { ...room, you, seats: [ana, ...rivals], game: { ...room.game, seal } };
  const ending = { winners: ["Ana"], reason: "all_books", replay: `replay-${seal}`, ...result };
  return [playing, { ...playing, game: { ...playing.game, result: ending } }];
}

beforeEach(() => {
  const items = new Map();
  globalThis.window = {
    localStorage: { getItem: (key) => items.get(key), setItem: (key, text) => items.set(key, text) },
  };
});

test("a game counts once, however often it is seen", () => {
  [...game("a"), ...game("a"), game("a", { you: "Ben" })[1]].forEach(recordGame);
  assert.deepEqual(guestStats.get().totals, { people: { games: 1, wins: 1 } });
  assert.deepEqual(
    guestStats.get().recent.map(({ replay, rivals }) => [replay, rivals]),
    [["replay-a", ["Ben"]]],
  );
});

test("a game counts against people if there were any, or else the hardest bot", () => {
  game("a", { rivals: [bot("hard"), bot("easy")], winners: ["Ben"] }).forEach(recordGame);
  game("b", { rivals: [bot("hard"), ben] }).forEach(recordGame);
  assert.deepEqual(guestStats.get().totals, { hard: { games: 1, wins: 0 }, people: { games: 1, wins: 1 } });
});

test("a game that was restored from a backup, or has no replay, doesn't count", () => {
  const restored = game("a").map((each) => ({ ...each, game: { ...each.game, restored: true } }));
  [...restored, ...game("b", { replay: "" })].forEach(recordGame);
  assert.deepEqual(guestStats.get().totals, {});
});

test("a game that was watched, abandoned or over before we came doesn't count", () => {
  [...game("a", { you: "Cy" }), ...game("b", { reason: "abandoned" }), game("c")[1]].forEach(recordGame);
  assert.deepEqual([guestStats.get().totals, guestStats.get().recent], [{}, []]);
});

test("only recent games are listed, and an older one still doesn't count again", () => {
  for (let count = 0; count <= MAX_RECENT_GAMES; count++) game(String(count)).forEach(recordGame);
  recordGame(game("0")[1]);
  assert.deepEqual(
    [guestStats.get().recent.length, guestStats.get().totals.people.games],
    [MAX_RECENT_GAMES, MAX_RECENT_GAMES + 1],
  );
});
