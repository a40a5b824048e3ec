import assert from "node:assert/strict";
import { test } from "node:test";

import * as drafts from "../../lobby/static/lobby/js/decks/editor/draft.js";
import * as sources from "../../lobby/static/lobby/js/decks/editor/source.js";

const rows = (text) => text.split(" ").map((row) => row.split("="));
const reading = (text, more) => ({ name: "", languages: [], entries: rows(text), guesses: [], notes: [], ...more });
const read = (draft, result, before = []) => sources.withReading(draft, { list: "", overrides: {}, before }, result);
const add = (draft, result) => sources.withReading(draft, { list: "", ...sources.addedTo(draft) }, result);
const words = (draft) => draft.entries.map(drafts.wordsOf);
const deck = (text, ...languages) => drafts.draftOf({ name: "", languages, entries: rows(text) });
const numbered = (count) => Array.from({ length: count }, (_unused, place) => `a${place}=b${place}`).join(" ");

test("a list that is added to rows of another width loses no cell", () => {
  assert.deepEqual(words(read(drafts.draftOf(), reading("cat=gato"), rows("dog"))), rows("dog= cat=gato"));
  assert.deepEqual(words(read(drafts.draftOf(), reading("cat"), rows("dog=perro"))), rows("dog=perro cat="));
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
  assert.deepEqual(sources.overridden(source, "first_row", "2"), { sheet: "B", first_row: "2" });
});

test("an answer keeps an earlier answer that left its guess with no control", () => {
  const guesses = ["sheet", "columns"].map((name) => ({ name }));
  const source = { reading: { guesses, questions: [guesses[1]] }, overrides: { separator: "tab" } };
  assert.deepEqual(sources.overridden(source, "columns", "1,2"), { separator: "tab", columns: "1,2" });
  assert.deepEqual(sources.overridden(source, "sheet", "B"), { sheet: "B" });
});

test("only the blank rows at the end are left out, so that rows keep their numbers", () => {
  const draft = drafts.draftOf({ name: "", languages: [], entries: rows("a=b = c=d = =") });
  assert.deepEqual(drafts.contentsOf(draft).entries, rows("a=b = c=d"));
});

test("a list's sides are swapped only if its languages are the deck's the other way round", () => {
  for (const [own, its, expected] of [
    ["en es", "es en", "b=a"],
    ["en-GB es-MX", "es en", "b=a"],
    ["en es", "es ", "b=a"],
    ["en-GB en-US", "en-US en-GB", "b=a"],
    ["en es", "en es", "a=b"],
    ["en en", "en en", "a=b"],
    ["en es", "fr de", "a=b"],
    ["en es", " ", "a=b"],
  ]) {
    const draft = add(deck("x=y", ...own.split(" ")), reading("a=b", { languages: its.split(" ") }));
    assert.deepEqual(words(draft), rows(`x=y ${expected}`), `${its} added to ${own}`);
    assert.equal(draft.source.swapped, expected === "b=a");
  }
});

test("reading a list again keeps each word under its language", () => {
  const list = reading("gato=cat", { languages: ["es", "en"] });
  const again = (draft) => sources.withReading(draft, draft.source, list);
  const shown = (draft) => [draft.languages, ...words(draft)];
  const own = deck("dog=perro", "en", "es");
  assert.deepEqual(shown(again(read(own, list))), rows("en=es cat=gato"));
  assert.deepEqual(shown(again(drafts.withSidesSwapped(add(own, list)))), rows("es=en perro=dog gato=cat"));

  const unsure = add(deck("dog=perro"), list);
  assert.ok(sources.mayBeBackwards(unsure));
  const mended = again(sources.withAddedRowsSwapped(unsure));
  assert.deepEqual(shown(mended), rows("en=es dog=perro cat=gato"));
  assert.ok(!sources.mayBeBackwards(mended));
});

test("the table of a long list has its chosen rows, and a row that leaves it keeps its edit", () => {
  let draft = drafts.withChosen(read(drafts.draftOf(), reading(numbered(300))), [250, 7, 90], true);
  draft = drafts.withoutRow(drafts.withCell(draft, 1, 0, "edited"), 1);
  draft = drafts.withCell(drafts.withBlankRows(draft, 2), 2, 0, "typed");
  assert.deepEqual(drafts.contentsOf(draft).entries, rows("a7=b7 a250=b250 typed="));
  draft = drafts.withChosen(add(draft, reading("c=d")), [90], true);
  assert.deepEqual(drafts.contentsOf(draft).entries, rows("a7=b7 edited=b90 a250=b250 typed= c=d"));
});

test("a list that overfills a deck leaves the deck's own rows chosen", () => {
  const { chosen, choosing, entries } = add(deck("x=y z=w"), reading(numbered(199)));
  assert.deepEqual([chosen, choosing, entries.length], [[0, 1], true, 201]);
});

const give = (draft, row, column, details) => drafts.withDetails(draft, { row, column }, details);
const marks = (draft, field) =>
  draft.entries.map((cells) => cells.map((cell) => cell[field] ?? "").join("=")).join(" ");

test("a word keeps its own media when a list is read again, wherever it has moved to", () => {
  const languages = ["en", "es"];
  let draft = read(drafts.draftOf(), reading("bank=banco bank=orilla piano=piano", { languages }));
  draft = give(give(draft, 1, 0, { picture: "river" }), 2, 1, { sound: "es" });
  draft = give(draft, 0, 1, { text: "🏦 banco", hide_word: true, form: "un banco" });
  draft = read(draft, reading("piano=piano orilla=Bank banco=bank", { languages: ["es", "en"] }));
  assert.equal(marks(draft, "picture"), "= =river =");
  assert.equal(marks(draft, "sound"), "es= = =");
  assert.deepEqual(draft.entries[2][0], { text: "🏦 banco", hide_word: true, form: "un banco" });
});

test("a column that is left out and then read again gets its media and its sentence back", () => {
  const [both, sentence] = [reading("dog=perro cat=gato"), { question: "¿Tienes {}?" }];
  const draft = drafts.withSentence(give(read(drafts.draftOf(), both), 1, 0, { picture: "cat" }), 1, sentence);
  const narrow = read(draft, reading("perro gato"));
  assert.deepEqual([marks(narrow, "picture"), narrow.sentences[0]], [" ", sentence]);
  const wide = read(narrow, both);
  assert.deepEqual([marks(wide, "picture"), wide.sentences], ["= cat=", [null, sentence]]);
  assert.deepEqual(drafts.withSidesSwapped(wide).sentences, [sentence, null]);
  assert.deepEqual(read(drafts.withSidesSwapped(wide), both).sentences, [null, sentence]);
});

test("pictures with no name stay in their rows when a list is added, and are sent to be named", () => {
  const draft = give(give(deck("a=b = = ="), 1, 0, { picture: "one" }), 2, 0, { awaits: { picture: "key" } });
  assert.equal(drafts.contentsOf(draft).entries.length, 3);
  const longer = add(draft, reading("c= a=b"));
  assert.equal(marks(longer, "picture"), "= one= = = =");
  assert.deepEqual(longer.entries[2][0].awaits, { picture: "key" });
});

test("a form follows its word as that is typed again, unless it never had the word", () => {
  const type = (draft, ...texts) => texts.reduce((each, text) => drafts.withCell(each, 0, 1, text), draft);
  const formed = (draft, form) => drafts.withForm(draft, { row: 0, column: 1 }, form);
  const corrected = type(formed(deck("dog=chein"), "des cheins"), "", "s", "c", "🐶 chien");
  assert.equal(
    JSON.stringify(drafts.contentsOf(corrected).details[0].cells[1]),
    '{"text":"🐶 chien","form":"des chiens"}',
  );
  assert.equal(marks(type(formed(corrected, "un chien"), "chiot"), "form"), "=un chiot");
  assert.equal(marks(type(formed(deck("eye=oeil"), "des yeux"), "e", "œil"), "form"), "=des yeux");
});
