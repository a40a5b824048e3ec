import assert from "node:assert/strict";
import { test } from "node:test";

import { matchNames, onFirstSides, wordFor } from "../../lobby/static/lobby/js/decks/editor/media/file-names.js";

/** The words that each name is matched to, in a table with one word in each row. */
function matched(names, words) {
  const table = words.map((word) => [word]);
  return matchNames(names, table).map((cells) => cells.map(({ row }) => words[row]).join());
}

test("a picture goes to the side that hands show, unless each side has its own", () => {
  const words = ["dog chien", "cat chat", "ant fourmi"].map((row) => row.split(" "));
  const table = words.map((row) => row.map((text) => ({ text, picture: text === "fourmi" ? "old.webp" : "" })));
  const placed = onFirstSides(matchNames(["chien.jpg", "chat.jpg", "cat.jpg", "fourmi.jpg"], words), table);
  assert.deepEqual(
    placed.map(([{ row, column }]) => words[row][column]),
    ["dog", "chat", "cat", "fourmi"],
  );
});

test("case, accents, separators and numbering don't matter", () => {
  for (const [name, word] of [
    ["DOG.JPG", "🐶 dog"],
    ["03_Ice-Cream (1).jpeg", "ice cream"],
    ["icecream_02.png", "Ice cream"],
    ["e\u0301le\u0301phant.heic", "éléphant"],
    ["elephant copy.png", "un éléphant"],
    ["1. oeuf.png", "l’œuf (m)"],
    ["か\u3099っこう.png", "がっこう"],
    ["7.png", "7"],
  ])
    assert.deepEqual(matched([name], ["hot dog", "かっこう", word]), [word], name);
});

test("the closest file wins a word, and a doubt matches nothing", () => {
  assert.deepEqual(matched(["papa 1.png", "papá.png"], ["papá", "papa"]), ["papa", "papá"]);
  assert.deepEqual(matched(["dog (1).png", "dog.png"], ["dog"]), ["", "dog"]);
  assert.deepEqual(matched(["peche.png", "01.png", "_.png"], ["pêche", "péché", ""]), ["", "", ""]);
});

test("a word gets its file once in each row", () => {
  const cells = matchNames(
    ["piano.png"],
    [
      ["piano", "piano"],
      ["flat", "piano"],
    ],
  );
  assert.deepEqual(cells, [
    [
      { row: 0, column: 0 },
      { row: 1, column: 1 },
    ],
  ]);
});

test("a new row is named by its file, unless a camera named that", () => {
  const names = ["02_polar_bear (1).jpg", "t-shirt.png", "cafe\u0301 2.png", "12.png", "IMG_0042.HEIC", "image.png"];
  assert.deepEqual(names.map(wordFor), ["polar bear", "t-shirt", "café", "12", "", ""]);
});
