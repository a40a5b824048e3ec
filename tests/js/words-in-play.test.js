import assert from "node:assert/strict";
import { test } from "node:test";

globalThis.django = { gettext: (text) => text, ngettext: (one, many, count) => (count === 1 ? one : many) };
globalThis.document = { documentElement: { lang: "en", dataset: { prefix: "" } } };
const load = (module) => import(`../../lobby/static/lobby/js/${module}.js`);
const { splitCell, unbreakablePieces } = await load("cards/cells");
const { copyName } = await load("decks/deck-text");
const { HAND_SIDE, rankName } = await load("cards/rank-names");
const { splitAtTerms } = await load("cards/terms");
const { endingText, eventText, privateText, ruleExplanation } = await load("narration/event-text");
const { choicesFor, isTyped } = await load("table/quiz-choices");
const { hasPond } = await load("room/room-model");
const { usefulPart } = await load("table/hints");

const deck = (languages, ...entries) => ({ faces: "deck", word_deck: { languages, entries } });
const TWO_SIDED = deck(["en", "es"], ["to", "a"], ["🐶 dog", "🐶 perro"], ["cat", "🐱"]);
const FAMILIES = deck(["en"], ["Pets", "Dog", "Cat", "Rabbit", "Hamster"]);

test("a line of Japanese never starts with a small kana, a long-vowel mark or a repetition mark", () => {
  for (const pieces of ["きゅ う きゅ う しゃ", "コ ン ピュー ター", "時々 行っ た", "ｼｬ ﾜｰ ｶﾞ ｽ"])
    assert.equal(unbreakablePieces(pieces.replaceAll(" ", "")).join(" "), pieces);
});

test("a copy's name is one that no other deck has, and is short enough", () => {
  assert.equal(copyName("Pets", []), "Pets (copy)");
  assert.equal(copyName("Pets", ["Pets (copy)"]), "Pets (copy 2)");
  assert.equal(copyName("Pets (copy)", ["Pets (copy 2)"]), "Pets (copy 3)");
  assert.equal(copyName("👍🏽".repeat(60), []), `${"👍🏽".repeat(52)}… (copy)`);
});

test("a cell's leading emoji is split from its label, however many code points it has", () => {
  for (const emoji of ["🐶", "👨‍👩‍👧", "👍🏽", "🇪🇸", "1️⃣", "❤️", "🍎🍎", "🍎 🍎"]) {
    assert.deepEqual(splitCell(emoji), { emoji, label: "" });
    assert.deepEqual(splitCell(`${emoji} two words`), { emoji, label: "two words" });
  }
  for (const label of ["7", "3 × 4", "# 1", "dog 🐶", "🐶s", ""])
    assert.deepEqual(splitCell(label), { emoji: "", label });
});

test("a rank and a card have a name in every kind of deck", () => {
  const names = (each) => [rankName("2", each), rankName("2H", each)];
  assert.deepEqual(names({ faces: "cards" }), ["twos", "the two of hearts"]);
  assert.deepEqual(names({ faces: "pictures" }), ["fish", "the fish of hearts"]);
  assert.deepEqual(names({ faces: "deck", word_deck: { entries: [["sol"]], languages: [""] } }), [
    "“sol”",
    "“sol” of hearts",
  ]);
  assert.deepEqual(names(TWO_SIDED), ["“a”", "“a” of hearts"]);
  assert.deepEqual(names(FAMILIES), ["“Pets”", "“Rabbit” from “Pets”"]);
});

test("an ask leaves out an emoji that is on the card in the hand too", () => {
  assert.deepEqual([rankName("3", TWO_SIDED), rankName("3", TWO_SIDED, HAND_SIDE)], ["“perro”", "“🐶 dog”"]);
});

test("a draw is told in the hand's side", () => {
  const drew = { type: "drew", name: "Ana", why: "go_fish", cards: ["2H"] };
  assert.equal(privateText(drew, { you: "Ana", game: TWO_SIDED }), "New in your hand: “to”.");
});

test("a deck's word isn't confused with the same word in the sentence", () => {
  const parts = splitAtTerms("Ana wants to make a book of “a”!", TWO_SIDED);
  assert.deepEqual(
    parts.map(({ text, term }) => [text, term?.language]),
    [
      ["Ana wants to make a book of ", undefined],
      ["“a”", "es"],
      ["!", undefined],
    ],
  );
});

test("with no pond nothing speaks of fishing or of a pond, but two players still fish", () => {
  function texts(players, rank) {
    const game = { faces: "cards", rules: { pond: false, after_miss: "asked" }, players: Array(players) };
    const miss = { type: "asked", asker: "Ana", target: "Ben", rank, caught: 0 };
    return [eventText(miss, { you: "", game }), ruleExplanation(miss, game), endingText("first_out", hasPond(game))];
  }
  assert.equal(texts(3, "7H")[0], "Ana asks Ben for the seven of hearts. Ben doesn't have it.");
  assert.equal(texts(3, "7")[0], "Ana asks Ben for sevens. Ben has none.");
  for (const text of texts(3, "7H")) assert.doesNotMatch(text, /fish|pond/i);
  for (const text of texts(2, "7H")) assert.match(text, /fish|pond/i);
});

test("a quiz offers four of the game's words, the same all through a turn, with the right one in any place", () => {
  const choices = (turn) => choicesFor({ seal: "seal", turn, rules: { ranks: 6 }, also_right: {} }, "4");
  const turns = Array.from({ length: 40 }, (_unused, turn) => choices(turn));
  assert.deepEqual(choices(3), turns[3]);
  for (const offered of turns) assert.equal(new Set(offered).size, 4);
  assert.deepEqual(new Set(turns.flat()), new Set("234567"));
  assert.deepEqual(new Set(turns.map((offered) => offered.indexOf("4"))), new Set([0, 1, 2, 3]));
});

test("a quiz never offers another right answer as a wrong one, even if that leaves fewer choices", () => {
  const game = { seal: "seal", turn: 0, rules: { ranks: 6 }, also_right: { 4: ["2", "3", "7"] } };
  assert.deepEqual(choicesFor(game, "4").sort(), ["4", "5", "6"]);
});

test("an emoji is picked even in a typed quiz", () => {
  const typed = [..."234"].map((rank) => isTyped({ ...TWO_SIDED, quiz: "type" }, rank));
  assert.deepEqual(typed, [true, true, false]);
});

test("hints narrow from the whole hand to a family and then to one card", () => {
  const hint = { name: "Ben", holds: ["2", "2D", "3S", "9H"], lacks: ["2H", "3D"] };
  const shown = (chosen) => Object.values(usefulPart(hint, { hand: ["2C", "3C"] }, chosen)).slice(1);
  assert.deepEqual(shown(""), [["2", "2D", "3S"], []]);
  assert.deepEqual(shown("2"), [["2", "2D"], ["2H"]]);
  assert.deepEqual(shown("2H"), [[], ["2H"]]);
});
