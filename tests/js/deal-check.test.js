import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";

import { sha256Hex as sha256 } from "../../lobby/static/lobby/js/shared/digest.js";
import { checkDeal, noteDeal, sightingOf } from "../../lobby/static/lobby/js/room/deal-check.js";

const reference = (text) => createHash("sha256").update(text).digest("hex");
const DECK = "2C 3C 4C 5C 6C 7C 2D 3D 4D 3H 5D 6D 7D 3S 2H 4H 5H 6H 7H 2S 4S 5S 6S 7S";
const OTHER_DECK = DECK.split(" ").reverse().join(" ");
const BENS_DEAL = {
  turn: 0,
  seal: reference(`salt ${DECK}`),
  rules: { ranks: 6, book_size: 2, pond: true },
  players: [{ books: ["2"] }, { books: ["3"] }],
  seat: 1,
  hand: ["3S", "4D", "5D", "6D", "7D"],
  result: null,
};
let games = 0;

/** Shows a tab these snapshots of a new game, and then its end. */
function verdict(snapshots, deck, seal = BENS_DEAL.seal) {
  const room = (game) => ({ code: "k7m2p", game: { ...BENS_DEAL, number: games, ...game } });
  games++;
  const end = room({ ...snapshots[0], turn: 9, hand: [], seal, result: { salt: "salt", deck } });
  for (const each of [...snapshots.map(room), end]) noteDeal(each, false);
  return checkDeal(sightingOf(end), end.game, end.game.result);
}

test("the hash agrees with node's at every length around a block's end, and beyond ASCII", () => {
  for (let length = 0; length < 200; length++) {
    for (const text of ["x".repeat(length), "é🐟".repeat(length)]) assert.equal(sha256(text), reference(text));
  }
});

test("an honest deal passes, as far as the tab saw it", () => {
  assert.equal(verdict([{}, { turn: 1, hand: ["7D"] }], DECK), "seal_and_hand");
  assert.equal(verdict([{ seat: null, hand: [] }], DECK), "seal");
  assert.equal(verdict([{ turn: 3 }], DECK), "seal_seen_late");
  assert.equal(verdict([], DECK), "seal_unseen");
});

test("another deck fails, even if the server changes the seal to suit it", () => {
  const seal = reference(`salt ${OTHER_DECK}`);
  assert.equal(verdict([{}], OTHER_DECK), "seal_differs");
  assert.equal(verdict([{}, { turn: 1, seal }], OTHER_DECK, seal), "seal_differs");
});

test("a hand that didn't come from the sealed deck fails", () => {
  assert.equal(verdict([{ hand: ["3S", "4D", "5D", "6D", "7S"] }], DECK), "hand_differs");
});

test("a hand that was all pairs, and drew again before the first ask, passes", () => {
  const deck = "2C 2D 3C 3D 4C 5C 6C 7C 4D 5D 6D 7D 2H 3H 4H 5H 6H 7H 2S 3S 4S 5S 6S 7S";
  const seal = reference(`salt ${deck}`);
  const players = [["2", "3"], [], [], []].map((books) => ({ books }));
  games++;
  const room = { code: "k7m2p", game: { ...BENS_DEAL, number: games, seal, players, seat: 0, hand: ["6H"] } };
  noteDeal(room, true);
  assert.equal(checkDeal(sightingOf(room), room.game, { salt: "salt", deck }), "seal_and_hand");
});

test("with no pond the whole deck is dealt, and the first seats get the cards that are over", () => {
  const rules = { ranks: 6, book_size: 4, pond: false };
  const seats = (count) => Array(count).fill({ books: [] });
  const dealt = (count, seat, hand) => verdict([{ rules, players: seats(count), seat, hand: hand.split(" ") }], DECK);
  assert.equal(dealt(5, 3, "4H 5H 6H 7H 2S"), "seal_and_hand");
  assert.equal(dealt(5, 4, "4S 5S 6S 7S"), "seal_and_hand");
  assert.equal(dealt(5, 4, "2S 4S 5S 6S 7S"), "hand_differs");
  assert.equal(dealt(2, 0, "2C 3C 4C 5C 6C 7C 2D"), "seal_and_hand", "two players keep a pond");
});
