/**
 * Looks after a page's connection: wakes it, says why it is down, and reloads the page once the server has been upgraded.
 *
 * @import {Connection, Status} from "./connection.js"
 */

import { signal } from "#preact";
import { clock } from "../shared/clock.js";
import { CLOSE_REASONS, CONNECTION_PROBLEMS } from "../shared/error-text.js";
import { site } from "../shared/site.js";
import { fetchDiagnosis } from "./http-queries.js";

/** Losing one socket is ordinary, and not worth asking the server about. */
const FAILURES_BEFORE_DIAGNOSIS = 2;
/** One socket can fail after a probe by chance, as when the server restarts between the two. */
const BLOCKED_BEFORE_BLAMING_A_PROXY = 2;

export class Monitor {
  state = signal(/** @type {Status["state"] | "lost"} */ ("connecting"));
  /** Why the connection is lost, if that is known. */
  reason = signal("");
  wasLive = false;
  /** @type {Connection | undefined} */
  #connection;

  constructor() {
    for (const type of ["online", "pageshow", "visibilitychange"]) {
      addEventListener(type, () => document.hidden || this.#connection?.wake());
    }
  }

  /** @param {Connection} connection */
  watch(connection) {
    [this.#connection, this.wasLive] = [connection, false];
    clock.now = () => connection.serverNow();
  }

  /** @param {Status} status */
  async report({ state, failures, blocked, closeCode }) {
    const returned = state === "live" && this.wasLive;
    this.wasLive ||= state === "live";
    this.state.value = failures > 0 && state !== "ended" ? "lost" : state;
    const explanation = CLOSE_REASONS[closeCode ?? 0];
    if (this.state.value !== "lost") this.reason.value = "";
    else if (explanation) this.reason.value = explanation;

    const unexplained = state === "offline" && !explanation && failures >= FAILURES_BEFORE_DIAGNOSIS;
    if (!unexplained && !returned) return;
    const { obstacle, version } = await fetchDiagnosis();
    if (version && version !== site.version) this.#reload();
    // A server that has just come back also reports no obstacle, so that alone says nothing about a proxy.
    const problem = obstacle ?? (blocked >= BLOCKED_BEFORE_BLAMING_A_PROXY ? "upgrade" : "");
    if (unexplained && this.state.value === "lost") this.reason.value = CONNECTION_PROBLEMS[problem] ?? "";
  }

  /** As soon as that would lose no command. */
  #reload() {
    if (this.#connection?.idle || this.state.value !== "live") location.reload();
    else setTimeout(() => this.#reload(), 1000);
  }
}
