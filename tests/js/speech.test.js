import assert from "node:assert/strict";
import { test } from "node:test";

const spoken = [];
globalThis.django = { gettext: (text) => text };
globalThis.window = globalThis;
globalThis.document = { documentElement: { lang: "en", dataset: { prefix: "" } } };
globalThis.SpeechSynthesisUtterance = function (text) {
  this.text = text;
};
globalThis.speechSynthesis = { getVoices: () => [], speak: (utterance) => spoken.push(utterance), cancel() {} };
const speech = await import("../../lobby/static/lobby/js/narration/speech.js");

const settled = () => new Promise(setImmediate);

test("the room turns narration on, unless the browser's owner has turned it off", () => {
  speech.setNarrationDefault(true);
  assert.equal(speech.narrationIsOn(), true);
  speech.setNarration(false);
  speech.speak("Go Fish!");
  assert.deepEqual(spoken, []);
});

test("speech is in progress until it ends, or until a time limit if it never starts or never ends", async (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  speech.setNarration(true);
  async function stillSpeakingAfter(ms) {
    context.mock.timers.tick(ms);
    await settled();
    return speech.speechInProgress() !== null;
  }
  const sentence = "Ana asks Ben for ducks. Go Fish!";

  speech.speak(sentence);
  spoken.at(-1).onstart();
  assert.equal(await stillSpeakingAfter(3000), true);
  spoken.at(-1).onend();
  assert.equal(await stillSpeakingAfter(0), false);

  speech.speak(sentence);
  assert.equal(await stillSpeakingAfter(2000), false);

  // What the browser dropped is said at the first tap.
  spoken.length = 0;
  speech.unlockSpeech();
  assert.deepEqual(
    spoken.map(({ text }) => text),
    ["", sentence],
  );
  speech.speak(sentence);
  assert.deepEqual([await stillSpeakingAfter(3000), await stillSpeakingAfter(3000)], [true, false]);
});

test("a deck's word is spoken in its own language, by the nearest local voice, and the rest in the page's", () => {
  const voices = ["en-GB", "es_MX", "est"].map((lang) => ({ lang, localService: true })).reverse();
  globalThis.speechSynthesis.getVoices = () => [{ lang: "es-ES", localService: false }, ...voices];
  const deck = { faces: "deck", word_deck: { languages: ["en", "es-ES"], entries: [["dog", "🐶 perro"]] } };
  spoken.length = 0;
  speech.speak("Ana asks Ben for “🐶 perro”. Go Fish!", deck);
  assert.deepEqual(
    spoken.map(({ text, lang, voice }) => [text, lang, voice.lang]),
    [
      ["Ana asks Ben for ", "en", "en-GB"],
      ["perro", "es-ES", "es_MX"],
      ["Go Fish!", "en", "en-GB"],
    ],
  );
});

test("a word in a language that has no voice is left out, and the language is noted once", () => {
  const deck = { faces: "deck", word_deck: { languages: ["en", "cy"], entries: [["dog", "ci"]] } };
  spoken.length = 0;
  for (const text of ["Ana asks Ben for “ci”. Go Fish!", "“ci”"]) speech.speak(text, deck);
  assert.deepEqual(
    [spoken.map(({ text }) => text), speech.voiceless.value],
    [["Ana asks Ben for ", "Go Fish!"], ["cy"]],
  );
});
