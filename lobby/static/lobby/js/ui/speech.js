/** Spoken narration. */

import { preferences } from "../state/storage.js";

const START_LIMIT_MS = 1500;
/** Slower than any voice speaks, so that the limit is reached only by one that never reports its end. */
const LIMIT_MS_PER_CHARACTER = 120;

const { narration } = preferences;
let onByDefault = false;
let unlocked = false;
/** @type {Promise<void> | null} */
let speaking = null;

export function narrationIsOn() {
  return narration.get() ?? onByDefault;
}

/** @param {boolean | null} on Null leaves it to the room. */
export function setNarration(on) {
  narration.set(on);
  if (on === false) window.speechSynthesis?.cancel();
}

/** @param {boolean} on */
export function setNarrationDefault(on) {
  onByDefault = on;
}

/** iOS stays silent until something has been spoken from within a tap's handler. */
export function unlockSpeech() {
  unlocked = true;
  window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
}

/** Resolves when what is being spoken has ended. Null if nothing is. */
export function speechInProgress() {
  return speaking;
}

/** @param {string} text Anyone in earshot hears it, so it must be public. */
export function speak(text) {
  if (!text || !narrationIsOn() || !window.speechSynthesis) return;
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = document.documentElement.lang;
  // Prefer a local voice, since a remote one sends the text, with the players' names, to its vendor.
  const voices = speechSynthesis.getVoices().filter((voice) => voice.localService);
  utterance.voice = voices.find((voice) => voice.lang.startsWith(utterance.lang)) ?? null;
  // If speech is already queued, the voice is stuck or far behind.
  if (speechSynthesis.pending) speechSynthesis.cancel();
  const ended = endOf(utterance).then(() => {
    if (speaking === ended) speaking = null;
  });
  speaking = ended;
  speechSynthesis.speak(utterance);
}

/**
 * @param {SpeechSynthesisUtterance} utterance
 * @returns {Promise<unknown>}
 */
function endOf(utterance) {
  return new Promise((resolve) => {
    let started = unlocked;
    utterance.onstart = () => (started = true);
    utterance.onend = utterance.onerror = resolve;
    // Before the first tap, iOS drops speech without any event.
    setTimeout(() => started || resolve(null), START_LIMIT_MS);
    setTimeout(resolve, START_LIMIT_MS + utterance.text.length * LIMIT_MS_PER_CHARACTER);
  });
}
