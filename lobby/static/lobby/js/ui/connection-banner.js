/**
 * The banner that says the connection is down, and why. It also reloads the page once the server has been upgraded.
 *
 * @import {Status} from "../net/connection.js"
 */

import { byId } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { fetchDiagnosis } from "../net/http-queries.js";
import { CLOSE_REASONS, CONNECTION_PROBLEMS } from "../text/error-text.js";

/** Losing one socket is ordinary, and not worth asking the server about. */
const FAILURES_BEFORE_DIAGNOSIS = 2;
/** One socket can fail after a probe by chance, as when the server restarts between the two. */
const BLOCKED_BEFORE_BLAMING_A_PROXY = 2;

export class ConnectionBanner {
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
    const { state, failures, blocked, closeCode } = status;
    const troubled = failures > 0 && state !== "ended";
    const returned = state === "live" && this.#wasLive;
    this.#status = status;
    this.#wasLive ||= state === "live";
    document.body.dataset.connection = troubled ? "lost" : state;
    byId("connection-banner").hidden = !troubled;
    write("connection-state", this.#wasLive ? _("Not live. Reconnecting…") : _("Can't connect. Still trying…"));
    if (!troubled) write("connection-reason", "");

    const explanation = CLOSE_REASONS[closeCode ?? 0];
    if (state === "offline" && explanation) write("connection-reason", explanation);
    const unexplained = state === "offline" && !explanation && failures >= FAILURES_BEFORE_DIAGNOSIS;
    if (!unexplained && !returned) return;
    const { obstacle, version } = await fetchDiagnosis();
    if (version && version !== document.body.dataset.version) this.#reload();
    // A server that has just come back also reports no obstacle, so that alone says nothing about a proxy.
    const problem = obstacle ?? (blocked >= BLOCKED_BEFORE_BLAMING_A_PROXY ? "upgrade" : null);
    if (unexplained && this.#status.failures) write("connection-reason", problem ? CONNECTION_PROBLEMS[problem] : "");
  }

  #reload() {
    if (this.#canReload() || this.#status?.state !== "live") location.reload();
    else setTimeout(() => this.#reload(), 1000);
  }
}

/**
 * Sets the text only if it differs, since a screen reader repeats whatever is written to the banner.
 *
 * @param {string} id
 * @param {string} text
 */
function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}
