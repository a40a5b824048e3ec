/**
 * Spoken narration.
 *
 * @import {Deck} from "../net/protocol.js"
 */

import { signal } from "#preact";
import { preferences } from "../shared/storage.js";
import { spokenParts } from "../cards/terms.js";
import { bestVoice } from "./voices.js";

const START_LIMIT_MS = 1500;
/** Slower than any voice speaks, so that the limit is reached only by one that never reports its end. */
const LIMIT_MS_PER_CHARACTER = 120;

const { narration } = preferences;
const onByDefault = signal(false);
/** The languages that have gone unspoken, for want of a voice. */
export const voiceless = signal(/** @type {string[]} */ ([]));
let unlocked = false;
/** @type {Parameters<typeof speak> | null} The latest speech, if the browser may have dropped it for want of a tap. */
let unheard = null;
/** @type {Promise<void> | null} */
let speaking = null;

// Chrome starts loading its voices only when it is first asked for them.
window.speechSynthesis?.getVoices();

export function narrationIsOn() {
  return narration.get() ?? onByDefault.value;
}

/** @param {boolean | null} on Null leaves it to the room. */
export function setNarration(on) {
  narration.set(on);
  if (on === false) window.speechSynthesis?.cancel();
}

/** @param {boolean} on */
export function setNarrationDefault(on) {
  onByDefault.value = on;
}

/** A page is silent until it has been tapped, and on iOS until something has been spoken from within a tap's handler. */
export function unlockSpeech() {
  unlocked = true;
  window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
  if (unheard) speak(...unheard);
}

/** Resolves when what is being spoken has ended. Null if nothing is. */
export function speechInProgress() {
  return speaking;
}

/**
 * @param {string} text Anyone in earshot hears it, so it must be public.
 * @param {Deck} [deck] Its words are spoken in their own language, and the rest in the page's.
 */
export function speak(text, deck) {
  if (!text || !narrationIsOn() || !window.speechSynthesis) return;
  const utterances = (deck ? spokenParts(text, deck) : [{ text }]).flatMap(utteranceOf);
  if (!utterances.length) return;
  unheard = unlocked ? null : [text, deck];
  // If speech is already queued, the voice is stuck or far behind.
  if (speechSynthesis.pending) speechSynthesis.cancel();
  const ended = endOf(utterances).then(() => {
    if (speaking === ended) speaking = null;
  });
  speaking = ended;
  for (const utterance of utterances) speechSynthesis.speak(utterance);
}

/**
 * None if the device has no voice for it. The browser would read it in another language's, which teaches it wrong.
 *
 * @param {{text: string, language?: string}} part
 */
function utteranceOf({ text, language }) {
  const utterance = new SpeechSynthesisUtterance(text);
  utterance.lang = language || document.documentElement.lang;
  const voices = speechSynthesis.getVoices();
  utterance.voice = bestVoice(utterance.lang, voices) ?? null;
  // Some browsers speak without ever listing their voices.
  if (utterance.voice || !voices.length) return [utterance];
  if (!voiceless.value.includes(utterance.lang)) voiceless.value = [...voiceless.value, utterance.lang];
  return [];
}

/**
 * @param {SpeechSynthesisUtterance[]} utterances
 * @returns {Promise<unknown>}
 */
function endOf(utterances) {
  const [first, last] = [utterances[0], utterances[utterances.length - 1]];
  const characters = utterances.reduce((sum, { text }) => sum + text.length, 0);
  return new Promise((resolve) => {
    let started = unlocked;
    first.onstart = () => ([started, unheard] = [true, null]);
    last.onend = () => resolve((unheard = null));
    last.onerror = resolve;
    // Before the first tap, iOS drops speech without any event.
    setTimeout(() => started || resolve(null), START_LIMIT_MS);
    setTimeout(resolve, START_LIMIT_MS * utterances.length + characters * LIMIT_MS_PER_CHARACTER);
  });
}
