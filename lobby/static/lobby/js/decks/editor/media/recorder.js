/** Records one word at a time, and holds the microphone only while it does. */

import { signal } from "#preact";
import { _ } from "../../../shared/i18n.js";

export const MOST_SECONDS = 10;
/** A recording goes on for a moment after it is stopped, and the server refuses one that is too long. */
const LIMIT_MS = MOST_SECONDS * 1000 - 200;

/** @returns {string} Why this page can't record, if that is known without asking for the microphone. */
export function whyNoMicrophone() {
  if (!isSecureContext)
    return _(
      "Browsers allow the microphone only at an HTTPS address, and this page isn't at one. Choose a sound file instead.",
    );
  if (!navigator.mediaDevices || !globalThis.MediaRecorder)
    return _("This browser can't record. Choose a sound file instead.");
  return "";
}

export class Recorder {
  state = signal(/** @type {"idle" | "asking" | "recording"} */ ("idle"));
  seconds = signal(0);
  /** The last recording, until it is kept or discarded. */
  take = signal(/** @type {Blob | null} */ (null));
  problem = signal("");
  /** @type {MediaRecorder | null} */
  #recorder = null;
  #ended = Promise.resolve();
  /** Counts requests for the microphone, which may be granted after it is no longer wanted. */
  #request = 0;

  async start() {
    if (this.state.value !== "idle") return;
    const request = ++this.#request;
    [this.state.value, this.problem.value, this.seconds.value] = ["asking", "", 0];
    /** @type {MediaStream | undefined} */
    let stream;
    try {
      stream = await navigator.mediaDevices.getUserMedia({ audio: true });
      if (request === this.#request) this.#record(stream, request);
      else release(stream);
    } catch (error) {
      if (stream) release(stream);
      if (request === this.#request) [this.state.value, this.problem.value] = ["idle", refusalText(error)];
    }
  }

  /** Resolves once the recording, if there is one, is the take. */
  stop() {
    if (this.#recorder?.state === "recording") this.#recorder.stop();
    return this.#ended;
  }

  /** Ends a recording without making it the take. */
  cancel() {
    this.#request++;
    this.state.value = "idle";
    this.stop();
  }

  /** @type {(stream: MediaStream, request: number) => void} */
  #record(stream, request) {
    const recorder = (this.#recorder = new MediaRecorder(stream));
    /** @type {Blob[]} */
    const parts = [];
    recorder.ondataavailable = ({ data }) => parts.push(data);
    recorder.start();
    const limit = setTimeout(() => this.stop(), LIMIT_MS);
    const clock = setInterval(() => this.seconds.value++, 1000);
    [this.state.value, this.take.value] = ["recording", null];
    this.#ended = new Promise((resolve) => {
      recorder.onstop = () => {
        clearTimeout(limit);
        clearInterval(clock);
        release(stream);
        const take = new Blob(parts, { type: parts[0]?.type });
        if (request === this.#request) {
          [this.state.value, this.take.value] = ["idle", take.size ? take : null];
          if (!take.size) this.problem.value = _("Nothing was recorded. Try again.");
        }
        resolve();
      };
    });
  }
}

/** @param {MediaStream} stream */
function release(stream) {
  for (const track of stream.getTracks()) track.stop();
}

/** @param {unknown} error */
function refusalText(error) {
  const name = error instanceof Error ? error.name : "";
  if (name === "NotAllowedError" || name === "SecurityError")
    return _("The microphone is blocked. Allow it for this site in the browser's settings, or choose a sound file.");
  if (name === "NotFoundError") return _("No microphone was found. Connect one, or choose a sound file.");
  return _("The microphone couldn't be started. Another program may be using it. You can choose a sound file instead.");
}
