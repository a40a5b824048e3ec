/**
 * Spoken narration: the device's voices and a deck's recordings, one after another.
 *
 * @import {Deck} from "../net/protocol.js"
 * @import {SpokenPart} from "./spoken-parts.js"
 */

import { signal } from "#preact";
import { preferences } from "../shared/storage.js";
import { playRecording } from "./audio.js";
import { spokenParts } from "./spoken-parts.js";
import { bestVoice } from "./voices.js";

const START_LIMIT_MS = 1500;
/** Slower than any voice speaks, so that the limit is reached only by one that never reports its end. */
const LIMIT_MS_PER_CHARACTER = 120;
/** How a browser that lists no voices says that it has none for an utterance. */
const NO_VOICE = ["language-unavailable", "voice-unavailable", "synthesis-unavailable", "synthesis-failed"];

const { narration } = preferences;
const onByDefault = signal(false);
/** The languages that have gone unspoken, for want of a voice. */
export const voiceless = signal(/** @type {string[]} */ ([]));
/** Rises as voices come, so that whatever asked for one is drawn again. */
const voiceChanges = signal(0);
/** @type {Map<string, string>} Pupils', by their real names. */
const aliases = new Map();
let unlocked = false;
/** @type {SpokenPart[] | null} The latest speech, if the browser may have dropped it for want of a tap. */
let unheard = null;
/** @type {{speeches: SpokenPart[][], stop: AbortController, ended?: Promise<void>} | null} The first is being said. */
let queue = null;

if (window.speechSynthesis) {
  speechSynthesis.onvoiceschanged = () => voiceChanges.value++;
  // Chrome starts loading its voices only when it is first asked for them.
  speechSynthesis.getVoices();
}

export function narrationIsOn() {
  return narration.get() ?? onByDefault.value;
}

/** @param {boolean | null} on Null leaves it to the room. */
export function setNarration(on) {
  narration.set(on);
  if (on === false) stopSpeaking();
}

/** @param {boolean} on */
export function setNarrationDefault(on) {
  onByDefault.value = on;
}

/**
 * A voice that isn't on the device sends its text to its maker, and so is given these pupils' aliases instead.
 *
 * @param {Record<string, string>} realNames By alias.
 */
export function keepOnDevice(realNames) {
  for (const [alias, name] of Object.entries(realNames)) aliases.set(name, alias);
}

/** A page is silent until it has been tapped, and on iOS until something has been spoken from within a tap's handler. */
export function unlockSpeech() {
  const dropped = narrationIsOn() && unheard;
  unlocked = true;
  if (dropped) stopSpeaking();
  window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
  if (dropped) enqueue(dropped);
}

/** Resolves when what is being spoken has ended. Null if nothing is. */
export function speechInProgress() {
  return queue?.ended ?? null;
}

/**
 * @param {string} text Anyone in earshot hears it, so it must be public.
 * @param {Deck} [deck] Whose terms it may hold.
 */
export function speak(text, deck) {
  if (text && narrationIsOn()) enqueue(spokenParts(text, deck, voiceFor("")?.localService ? undefined : aliases));
}

/** @param {SpokenPart[]} parts What the player has asked to hear, and so is said even if narration is off. */
export function sayNow(parts) {
  stopSpeaking();
  enqueue(parts);
}

/** @param {SpokenPart[]} parts */
export function canSay(parts) {
  void voiceChanges.value;
  return parts.some(({ sound, language }) => sound || voiceFor(language) !== undefined);
}

function stopSpeaking() {
  queue?.stop.abort();
  if (queue) window.speechSynthesis?.cancel();
  queue = null;
}

/** @param {SpokenPart[]} parts */
function enqueue(parts) {
  // If a speech is already waiting, the voice is far behind.
  if (queue && queue.speeches.length > 1) stopSpeaking();
  unheard = unlocked ? null : parts;
  if (queue) return void queue.speeches.push(parts);
  const [speeches, stop] = [[parts], new AbortController()];
  queue = { speeches, stop, ended: sayAll(speeches, stop.signal) };
}

/**
 * @param {SpokenPart[][]} speeches More may be added meanwhile.
 * @param {AbortSignal} signal
 */
async function sayAll(speeches, signal) {
  try {
    for (; speeches.length; speeches.shift()) await sayEach(speeches[0], signal);
  } finally {
    if (!signal.aborted) queue = null;
  }
}

/**
 * @param {SpokenPart[]} parts
 * @param {AbortSignal} signal
 */
async function sayEach(parts, signal) {
  for (const part of parts) {
    if (signal.aborted) return;
    if (part.sound && (await playRecording(part.sound, signal))) {
      unheard = null;
      continue;
    }
    const utterance = !signal.aborted && utteranceOf(part);
    if (utterance && !(await utter(utterance, signal))) return;
  }
}

/**
 * @param {string} language
 * @returns {SpeechSynthesisVoice | null | undefined} Null leaves it to a browser that doesn't list its voices.
 */
function voiceFor(language) {
  const voices = window.speechSynthesis?.getVoices();
  return voices && (voices.length ? bestVoice(language || document.documentElement.lang, voices) : null);
}

/**
 * None if the device has no voice for it. The browser would read it in another language's, which teaches it wrong.
 *
 * @param {SpokenPart} part
 * @returns {SpeechSynthesisUtterance | undefined}
 */
function utteranceOf({ text, language, otherwise = "" }) {
  if (!text) return undefined;
  const [voice, lang] = [voiceFor(language), language || document.documentElement.lang];
  if (voice !== undefined) return Object.assign(new SpeechSynthesisUtterance(text), { lang, voice });
  noteVoiceless(lang);
  return utteranceOf({ text: otherwise, language: "" });
}

/** @param {string} language */
function noteVoiceless(language) {
  if (!voiceless.value.includes(language)) voiceless.value = [...voiceless.value, language];
}

/**
 * @param {SpeechSynthesisUtterance} utterance
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>} False if the browser won't speak before a tap.
 */
function utter(utterance, signal) {
  return new Promise((resolve) => {
    let started = unlocked;
    utterance.onstart = () => ([started, unheard] = [true, null]);
    utterance.onend = () => {
      unheard = null;
      resolve(true);
    };
    utterance.onerror = ({ error }) => {
      if (!utterance.voice && NO_VOICE.includes(error)) noteVoiceless(utterance.lang);
      resolve(error !== "not-allowed");
    };
    signal.onabort = () => resolve(true);
    // Before the first tap, iOS drops speech without any event.
    setTimeout(() => started || resolve(false), START_LIMIT_MS);
    setTimeout(() => resolve(true), START_LIMIT_MS + utterance.text.length * LIMIT_MS_PER_CHARACTER);
    // Utterances pile up only behind a voice that is stuck.
    if (speechSynthesis.pending) speechSynthesis.cancel();
    speechSynthesis.speak(utterance);
  });
}
