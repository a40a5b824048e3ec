/** The page's one audio context, and the recordings that are played through it. */

import { mediaUrl } from "../cards/media.js";
import { within } from "../shared/time-limit.js";

const LOAD_LIMIT_MS = 3000;
/** A context that the browser doesn't yet allow to start never says so. One that is interrupted never ends a sound. */
const START_LIMIT_MS = 700;

/** @type {AudioContext | undefined} */
let context;
/** @type {Map<string, Promise<Blob | null>>} They stay encoded, since decoded they are some fifty times the size. */
const recordings = new Map();

/** Browsers let it start only once the page has been touched, and iOS only from within the touch's handler. */
export function startAudio() {
  // It is refused where there is no sound device.
  return (context ??= new AudioContext()).resume().catch(() => {});
}

export function runningAudio() {
  return context?.state === "running" ? context : undefined;
}

/**
 * @param {string} id
 * @returns {Promise<Blob | null>} Null if it couldn't be fetched. The next call then tries again.
 */
export function loadRecording(id) {
  const loaded =
    recordings.get(id) ??
    fetch(mediaUrl(id))
      .then((response) => (response.ok ? response.blob() : Promise.reject()))
      .catch(() => {
        recordings.delete(id);
        return null;
      });
  recordings.set(id, loaded);
  return loaded;
}

/**
 * @param {string} id
 * @param {AbortSignal} signal Cuts it short.
 * @returns {Promise<boolean>} Whether it was heard, once it has ended.
 */
export async function playRecording(id, signal) {
  const [, file] = await Promise.all([within(START_LIMIT_MS, startAudio()), within(LOAD_LIMIT_MS, loadRecording(id))]);
  const audio = runningAudio();
  const buffer = audio && file && (await audio.decodeAudioData(await file.arrayBuffer()).catch(() => null));
  if (!buffer || signal.aborted) return false;
  const source = new AudioBufferSourceNode(audio, { buffer });
  source.connect(audio.destination);
  setAudioSession("playback");
  source.start();
  const ended = new Promise((resolve) => (source.onended = signal.onabort = resolve));
  await within(buffer.duration * 1000 + START_LIMIT_MS, ended);
  source.stop();
  setAudioSession("auto");
  return true;
}

/** @param {"playback" | "auto"} type An iPhone's silent switch mutes an audio context, unless it is for playback. */
function setAudioSession(type) {
  const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
  if (audioSession) audioSession.type = type;
}
