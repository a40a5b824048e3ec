import assert from "node:assert/strict";
import { test } from "node:test";

import * as drafts from "../../lobby/static/lobby/js/state/deck-draft.js";

const rows = (text) => text.split(" ").map((row) => row.split("="));
const reading = (text, more) => ({ name: "", languages: [], entries: rows(text), guesses: [], notes: [], ...more });
const read = (draft, result, before = []) => drafts.withReading(draft, { list: "", overrides: {}, before }, result);

test("a list that is added to rows of another width loses no cell", () => {
  assert.deepEqual(read(drafts.draftOf(), reading("cat=gato"), rows("dog")).entries, rows("dog= cat=gato"));
  assert.deepEqual(read(drafts.draftOf(), reading("cat"), rows("dog=perro")).entries, rows("dog=perro cat="));
});

test("a reading's name and languages replace earlier suggestions, but not what the user chose", () => {
  const first = read(drafts.draftOf(), reading("a=b", { name: "One", languages: ["en", "es"] }));
  const second = reading("a=b", { name: "Two", languages: ["fr", "de"] });
  const about = ({ name, languages }) => [name, ...languages];
  assert.deepEqual(about(read(drafts.withSidesSwapped(first), second)), ["Two", "fr", "de"]);
  assert.deepEqual(about(read({ ...first, name: "Mine", languages: ["en", "it"] }, second)), ["Mine", "en", "it"]);
});

test("changing a guess drops the overrides of the guesses after it", () => {
  const guesses = ["sheet", "first_row", "columns"].map((name) => ({ name }));
  const source = { reading: { guesses }, overrides: { sheet: "B", columns: "2,3" } };
  assert.deepEqual(drafts.overridden(source, "first_row", "2"), { sheet: "B", first_row: "2" });
});

test("only the blank rows at the end are left out, so that rows keep their numbers", () => {
  const draft = drafts.draftOf({ name: "", languages: [], entries: rows("a=b = c=d = =") });
  assert.deepEqual(drafts.contentsOf(draft).entries, rows("a=b = c=d"));
});
