/** Synthesised sound effects. */

import { preferences } from "../shared/storage.js";
import { runningAudio, startAudio } from "./audio.js";
import { unlockSpeech } from "./speech.js";

const NOTE_SECONDS = 0.11;
/** @type {Record<string, number[]>} Pitches in hertz. */
const TUNES = {
  turn: [659, 880, 1175],
  catch: [523, 784],
  miss: [330, 247, 165],
  book: [523, 659, 784, 1047],
  win: [523, 659, 784, 1047, 784, 1047, 1319],
  chat: [988],
};

/** Browsers allow sound and speech only once the page has been touched. */
export function unlockSound() {
  // At every touch, since iOS stops the audio again whenever the screen has been off.
  for (const touch of ["pointerup", "click", "keydown"]) addEventListener(touch, startAudio, { capture: true });
  for (const touch of ["click", "keydown"]) addEventListener(touch, unlockSpeech, { capture: true, once: true });
}

/** @param {string} name A name that isn't in TUNES plays nothing. */
export function playSound(name) {
  const audio = runningAudio();
  if (!audio || !preferences.sound.get()) return;
  for (const [nth, frequency] of (TUNES[name] ?? []).entries()) {
    const start = audio.currentTime + nth * NOTE_SECONDS;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(name === "turn" ? 0.25 : 0.1, start).exponentialRampToValueAtTime(0.001, start + 0.35);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + 0.35);
  }
}
