import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";

import {
  MAX_TOKENS,
  fetchGuestStats,
  gameTokens,
  rememberToken,
} from "../../lobby/static/lobby/js/people/guest-stats.js";

const OLD_GAME = { seal: "s", replay: "old", at: 1, won: true, books: 7, rivals: ["Ben"] };
/** A record that the browser counted by itself, when games were stored without player ids. */
const OLD_RECORD = { playing: [], totals: { people: { games: 30, wins: 10 } }, recent: [OLD_GAME] };

beforeEach(() => {
  const items = new Map([["gofish.record", JSON.stringify(OLD_RECORD)]]);
  globalThis.window = {
    localStorage: { getItem: (key) => items.get(key), setItem: (key, text) => items.set(key, text) },
  };
});

test("the games that only the browser knows of are added to those that its tokens prove", async (t) => {
  const proven = { totals: { people: { games: 1, wins: 1 } }, recent: [{ replay: "new" }], claimable: 1, names: [] };
  const fetch = t.mock.method(globalThis, "fetch", async () => new Response(JSON.stringify(proven)));
  ["a", "b", "a"].forEach(rememberToken);
  const { totals, recent, claimable } = await fetchGuestStats();
  assert.equal(fetch.mock.calls[0].arguments[1].body.get("tokens"), "b a");
  assert.deepEqual([totals.people, recent, claimable], [{ games: 31, wins: 11 }, [{ replay: "new" }, OLD_GAME], 1]);
});

test("they are shown even if the server doesn't answer", async (t) => {
  t.mock.method(globalThis, "fetch", async () => new Response("Too many requests", { status: 429 }));
  rememberToken("a");
  const { totals, recent, claimable } = await fetchGuestStats();
  assert.deepEqual([totals.people, recent, claimable], [OLD_RECORD.totals.people, [OLD_GAME], 0]);
});

test("only the newest tokens are kept", () => {
  for (let count = 0; count <= MAX_TOKENS; count++) rememberToken(String(count));
  assert.deepEqual([gameTokens.get().length, gameTokens.get().at(-1)], [MAX_TOKENS, "1"]);
});
