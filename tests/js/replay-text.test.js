import assert from "node:assert/strict";
import { test } from "node:test";

globalThis.django = { gettext: (text) => text, ngettext: (one, many, count) => (count === 1 ? one : many) };
const { hasStandIn, reviewText } = await import("../../lobby/static/lobby/js/replay/replay-text.js");

const DRAW = { type: "drew", why: "go_fish" };

function ask(asker, reason, ...then) {
  return { events: [{ type: "asked", asker, target: "Cy", rank: "7", caught: 0 }, ...then], reason };
}

function game(...asks) {
  const players = [{ name: "Ana" }, { name: "Bot", level: "hard" }];
  return { players, deck: { faces: "cards", rules: { pond: true } }, steps: [{ events: [] }, ...asks] };
}

test("a person has a stand-in from the computer's first ask for them until their own next", () => {
  const guess = { kind: "guess" };
  const played = game(ask("Ana"), ask("Ana", guess), ask("Bot", guess), ask("Ana"));
  const steps = (seat) => [...played.steps.keys()].filter((at) => hasStandIn(played, seat, at));
  assert.deepEqual([steps(0), steps(1)], [[2, 3], []]);
});

test("a sure miss is called a way to draw only if it drew", () => {
  const miss = { kind: "sure_miss" };
  const played = game(ask("Bot", miss, DRAW), ask("Bot", miss), ask("Bot", miss, { type: "drew", why: "refill" }));
  assert.match(reviewText(played, 1), /a way to draw/);
  for (const at of [2, 3]) assert.match(reviewText(played, at), /Cy couldn't have sevens\.$/);
});

test("how long ago a rank was shown is counted in asks", () => {
  const played = game(ask("Ana"), ask("Ana"), ask("Bot", { kind: "shown", how: "asked", move: 0 }));
  assert.match(reviewText(played, 3), /Cy asked for sevens 2 asks ago\.$/);
});

test("a reason for an ask for one card names that card, or says that only its family was known", () => {
  const asks = [{ kind: "counted" }, { kind: "same_family", move: 0 }, { kind: "shown", how: "lucky_draw", move: 0 }];
  const played = game(...asks.map((reason) => ask("Bot", reason)));
  for (const step of played.steps.slice(1)) step.events[0].rank = "7H";
  assert.match(reviewText(played, 1), /Cy had to have the seven of hearts, since there was nowhere else for it to be/);
  assert.match(reviewText(played, 2), /a guess, but Cy asked for one of that family 1 ask ago/);
  assert.match(reviewText(played, 3), /Cy asked for the seven of hearts 2 asks ago, and drew it/);
});
