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

/** Stands in for Web Audio. A recording is noted among the utterances, and any but `gone.mp3` can be fetched. */
globalThis.navigator ??= {};
globalThis.fetch = async (url) => new Response(url, { status: url.endsWith("gone.mp3") ? 404 : 200 });
globalThis.AudioContext = class {
  state = "running";
  async resume() {}
  async decodeAudioData(bytes) {
    return { text: new TextDecoder().decode(bytes), duration: 0.5 };
  }
};
globalThis.AudioBufferSourceNode = class {
  constructor(_context, { buffer }) {
    this.text = buffer.text;
  }
  connect() {}
  start() {
    spoken.push(this);
  }
  stop() {
    this.stopped = true;
  }
};

async function until(condition) {
  for (let turns = 0; !condition(); turns++) {
    assert.ok(turns < 10_000);
    await settled();
  }
}

/** Ends each part in turn, and checks that none begins before the one before it has ended. */
async function heard(text, deck) {
  spoken.length = 0;
  speech.speak(text, deck);
  for (let ended = 0; speech.speechInProgress(); ended++) {
    await until(() => spoken[ended] || !speech.speechInProgress());
    await settled();
    assert.ok(spoken.length <= ended + 1);
    (spoken[ended]?.onend ?? spoken[ended]?.onended)?.();
  }
  return spoken.map(({ text }) => text);
}

const recorded = (language, sound) => ({
  faces: "deck",
  word_deck: {
    languages: [language],
    entries: [["perro"]],
    details: [{ cells: [{ text: "perro", sound, form: "un perro" }] }],
    sentences: [{ question: "¿Tienes {}?", yes: "Sí", no: "¡Pesca!" }],
  },
});
const MISS = "Ana asks Ben: “¿Tienes un perro?” “¡Pesca!” Ana draws.";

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
  spoken.at(-1).onend();
  await settled();
  speech.speak(sentence);
  assert.deepEqual([await stillSpeakingAfter(3000), await stillSpeakingAfter(3000)], [true, false]);
});

test("a deck's word is spoken in its own language, by the nearest local voice, and the rest in the page's", async () => {
  const voices = ["en-GB", "es_MX", "est"].map((lang) => ({ lang, localService: true })).reverse();
  globalThis.speechSynthesis.getVoices = () => [{ lang: "es-ES", localService: false }, ...voices];
  const deck = { faces: "deck", word_deck: { languages: ["en", "es-ES"], entries: [["dog", "🐶 perro"]] } };
  await heard("Ana asks Ben for “🐶 perro”. Go Fish!", deck);
  assert.deepEqual(
    spoken.map(({ text, lang, voice }) => [text, lang, voice.lang]),
    [
      ["Ana asks Ben for ", "en", "en-GB"],
      ["perro", "es-ES", "es_MX"],
      ["Go Fish!", "en", "en-GB"],
    ],
  );
});

test("a word in a language that has no voice is left out, and the language is noted once", async () => {
  const deck = { faces: "deck", word_deck: { languages: ["en", "cy"], entries: [["dog", "ci"]] } };
  assert.deepEqual(await heard("Ana asks Ben for “ci”. Go Fish!", deck), ["Ana asks Ben for ", "Go Fish!"]);
  assert.deepEqual(await heard("“ci”", deck), []);
  assert.deepEqual(speech.voiceless.value, ["cy"]);
});

test("a recording takes its word's place in the question, and the voice does if it is gone", async () => {
  const around = (word) => ["Ana asks Ben: ", "¿Tienes un ", word, "¡Pesca!", "Ana draws."];
  assert.deepEqual(await heard(MISS, recorded("es", "dog.mp3")), around("/media/dog.mp3"));
  assert.deepEqual(await heard(MISS, recorded("es", "gone.mp3")), around("perro"));
});

test("with no voice for the deck's language the recording is heard alone, and a miss in the page's", async () => {
  const parts = ["Ana asks Ben: ", "/media/dog.mp3", "Go Fish!", "Ana draws."];
  assert.deepEqual(await heard(MISS, recorded("cy", "dog.mp3")), parts);
});

test("turning narration off stops a recording and what follows it, but a player can still ask to hear one", async () => {
  spoken.length = 0;
  speech.speak("“perro” Go Fish!", recorded("es", "dog.mp3"));
  await until(() => spoken.length);
  speech.setNarration(false);
  await settled();
  assert.deepEqual([spoken.length, spoken[0].stopped, speech.speechInProgress()], [1, true, null]);
  speech.sayNow([{ text: "perro", language: "cy", sound: "dog.mp3" }]);
  await until(() => spoken.length === 2);
  assert.equal(spoken[1].text, "/media/dog.mp3");
});

test("only a voice on the device is given a pupil's real name, and a deck's word is never taken for one", async () => {
  speech.setNarration(false);
  await settled();
  speech.setNarration(true);
  speech.keepOnDevice({ Fox: "Al", Owl: "Al (Owl)", Frog: "Rose", Cat: "花" });
  const deck = { faces: "deck", word_deck: { languages: [""], entries: [["Rose"]] } };
  const said = async (voices) => {
    globalThis.speechSynthesis.getVoices = () => voices;
    return (await heard("Al (Owl) asks Al for “Rose”. All of Rose's cards go to 花さん.", deck)).join("");
  };
  const voice = { name: "Any", lang: "en-GB" };
  assert.match(await said([{ ...voice, localService: true }]), /^Al \(Owl\) asks Al for Rose.*Rose's.*花/);
  for (const voices of [[{ ...voice, localService: false }], []])
    assert.equal(await said(voices), "Owl asks Fox for Rose. All of Frog's cards go to Catさん.");
});
