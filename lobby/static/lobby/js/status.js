/**
 * Says when the table isn't live and what is probably wrong, and reloads a page that has outlived its server's version.
 *
 * @import {Status} from "./socket.js"
 */

import { byId } from "./dom.js";
import { _ } from "./i18n.js";
import { CLOSES, OBSTACLES } from "./problems.js";
import { PREFIX } from "./site.js";

/** One lost socket is ordinary. */
const FAILURES_BEFORE_DIAGNOSIS = 2;
const CHECK_PATIENCE_MS = 5000;

export class StatusBanner {
  /** @type {Status | null} */
  #status = null;
  #wasLive = false;
  #canReload;

  /** @param {() => boolean} canReload Whether a reload would lose no command. */
  constructor(canReload) {
    this.#canReload = canReload;
  }

  /** @param {Status} status */
  async show(status) {
    const { state, failures, closeCode } = status;
    const troubled = failures > 0 && state !== "ended";
    const returned = state === "live" && this.#wasLive;
    this.#status = status;
    this.#wasLive ||= state === "live";
    document.body.dataset.line = troubled ? "lost" : state;
    byId("line").hidden = !troubled;
    write("line-state", this.#wasLive ? _("Not live. Reconnecting…") : _("Can't connect. Still trying…"));
    if (!troubled) write("line-reason", "");

    const explanation = CLOSES[closeCode ?? 0];
    if (state === "offline" && explanation) write("line-reason", explanation);
    const unexplained = state === "offline" && !explanation && failures >= FAILURES_BEFORE_DIAGNOSIS;
    if (!unexplained && !returned) return;
    const { obstacle, version } = await askServer();
    if (version && version !== document.body.dataset.version) this.#reload();
    // "Nothing is wrong" is also what a server says that came back a moment ago, so that takes one failure more.
    const sure = obstacle || failures > FAILURES_BEFORE_DIAGNOSIS;
    if (unexplained && sure && this.#status.failures) write("line-reason", OBSTACLES[obstacle ?? "upgrade"]);
  }

  #reload() {
    if (this.#canReload() || this.#status?.state !== "live") location.reload();
    else setTimeout(() => this.#reload(), 1000);
  }
}

/**
 * Only when it changes, since a screen reader repeats whatever is written to the banner.
 *
 * @param {string} id
 * @param {string} text
 */
function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @returns {Promise<{obstacle: string | null, version?: string}>} */
async function askServer() {
  try {
    const signal = AbortSignal.timeout(CHECK_PATIENCE_MS);
    const response = await fetch(`${PREFIX}/socket-check`, { method: "POST", signal });
    return await response.json();
  } catch {
    return { obstacle: navigator.onLine ? "down" : "offline" };
  }
}
