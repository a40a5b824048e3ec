import assert from "node:assert/strict";
import { test } from "node:test";

globalThis.django = { gettext: (text) => text, ngettext: (one, many, count) => (count === 1 ? one : many) };
globalThis.document = { documentElement: { lang: "en", dataset: { prefix: "" } } };
const load = (module) => import(`../../lobby/static/lobby/js/${module}.js`);
const { appearance, noteMissing } = await load("cards/media");
const { HAND_SIDE, rankName, wordFor } = await load("cards/rank-names");
const { anyName, questionFor, splitAtTerms } = await load("cards/terms");
const { eventText } = await load("narration/event-text");
const { spokenParts } = await load("narration/spoken-parts");
const { choiceFor, isTyped } = await load("table/quiz-choices");

const FRENCH = { question: "As-tu {} ?", yes: "Oui, voilà !", no: "Non, pioche !" };
const DOG = { text: "🐶 chien", form: "un chien" };

/** A game of one entry, which is on the twos. */
function game(cells, { sentences = [], languages = cells.length === 2 ? ["en", "fr"] : ["fr"], pond = true } = {}) {
  const deck = { languages, sentences, entries: [cells.map(({ text }) => text)], details: [{ cells }] };
  return { faces: "deck", word_deck: deck, rules: { pond }, players: Array(3) };
}

const told = (game, ask) =>
  eventText({ type: "asked", asker: "Ana", target: "Ben", rank: "2", caught: 0, ...ask }, { you: "Ben", game });

test("an ask and its reply are the asked side's own, with the cell's form or else its word", () => {
  const twoSided = game([{ text: "dog" }, DOG], { sentences: [{ question: "Got {}?" }, FRENCH] });
  assert.equal(told(twoSided), "Ana asks you: “As-tu un chien ?” “Non, pioche !”");
  assert.equal(told(twoSided, { caught: 2 }), "Ana asks you: “As-tu un chien ?” “Oui, voilà !” You hand over 2 cards.");
  const bare = game([{ text: "💲 $& {x}" }], { sentences: [{ question: "As-tu {} ?", yes: "", no: "" }] });
  assert.equal(told(bare), "Ana asks you: “As-tu $& {x} ?” Go Fish!");
  assert.equal(told(game([DOG, { text: "dog" }], { sentences: [FRENCH, null] })), "Ana asks you for “dog”. Go Fish!");
});

test("an ask for one card still names its suit or its family", () => {
  const family = game([{ text: "Animaux" }, DOG, ...[..."abc"].map((text) => ({ text }))], { sentences: [FRENCH] });
  assert.match(told(family, { rank: "2C" }), /^Ana asks you about “Animaux”: “As-tu un chien \?”/);
  assert.match(told(game([DOG], { sentences: [FRENCH] }), { rank: "2H" }), /^Ana asks you about hearts: “As-tu/);
});

test("with no pond, the deck's reply doesn't say to draw", () => {
  const reply = (no) => told(game([DOG], { sentences: [{ ...FRENCH, no }], pond: false })).split("?” ")[1];
  assert.deepEqual(["Non, pioche !", "¡No! ¡Pesca!", "いいえ、引いて！", "Pioche !"].map(reply), [
    "“Non” You have none.",
    "“No” You have none.",
    "“いいえ” You have none.",
    "You have none.",
  ]);
});

test("a question's direction is its own, whatever its word's", () => {
  const direction = (question, text) => questionFor("2", game([{ text }], { sentences: [{ question }] })).direction;
  assert.deepEqual([direction("{} عندك؟", "DVD"), direction("{}, please?", "כלב")], ["rtl", "ltr"]);
});

test("a recording replaces only a whole word, and otherwise follows the question", () => {
  function said(question, text, form) {
    const deck = game([{ text, form, sound: "♪" }], { sentences: [{ question }] });
    return spokenParts(questionFor("2", deck).name, deck).map((part) => part.sound ?? part.text);
  }
  assert.deepEqual(said("As-tu {} ?", "🌳 Arbre", "l'arbre"), ["As-tu l'", "♪"]);
  assert.deepEqual(said("{}, bitte?", "Hund"), ["♪", "bitte?"]);
  assert.deepEqual(said("你有{}吗？", "狗", "一只狗"), ["你有一只", "♪", "吗？"]);
  assert.deepEqual(said("Any {}?", "dog", "dogs"), ["Any dogs?", "♪"]);
});

test("two cells with the same text keep their own picture and language in a sentence", () => {
  const deck = game([{ text: "chien", picture: "dog.webp", hide_word: true }, { text: "chien" }]);
  const terms = splitAtTerms(`${rankName("2", deck, HAND_SIDE)}${rankName("2", deck)}`, deck).map(({ term }) => term);
  assert.deepEqual(
    terms.map(({ word, language }) => [word.picture, language]),
    [
      ["dog.webp", "en"],
      [undefined, "fr"],
    ],
  );
});

test("an ask leaves out a picture that is on the card in the hand too", () => {
  const asked = (picture) =>
    wordFor(
      "2",
      game([
        { text: "dog", picture: "dog.webp" },
        { text: "chien", picture },
      ]),
    ).picture;
  assert.deepEqual([asked("dog.webp"), asked("other.webp")], [undefined, "other.webp"]);
});

test("a quiz's choice has its picture only in place of its word", () => {
  const shown = (cell) => Object.values(appearance(choiceFor(game([{ text: "dog" }, cell]), "2"))).join("");
  const photo = { ...DOG, picture: "dog.webp" };
  assert.deepEqual([DOG, photo, { ...photo, hide_word: true }, { text: "🐶" }].map(shown), [
    "chien",
    "chien",
    "dog.webp",
    "🐶",
  ]);
});

test("a hidden word is picked, not typed", () => {
  const typed = (hide_word) => isTyped({ ...game([{ text: "dog" }, { ...DOG, hide_word }]), quiz: "type" }, "2");
  assert.deepEqual([typed(false), typed(true)], [true, false]);
});

test("a picture that is missing gives way to the emoji, or else to the word that it hid", () => {
  const shown = (text) => Object.values(appearance({ text, picture: "gone.webp", hide_word: true })).join("");
  assert.deepEqual([shown("🐶 dog"), shown("dog")], ["gone.webp", "gone.webp"]);
  noteMissing("gone.webp");
  assert.deepEqual([shown("🐶 dog"), shown("dog")], ["🐶", "dog"]);
});

test("a name is found as a whole word, in languages without spaces too", () => {
  const found = (text) => [...text.matchAll(anyName(["Ana", "小明"]))].map((match) => match[2]);
  const texts = ["Ana asks Anabel", "Anaの かち！", "小明向Ana要", "Anas Karten"];
  assert.deepEqual(texts.map(found), [["Ana"], ["Ana"], ["小明", "Ana"], ["Ana"]]);
});
