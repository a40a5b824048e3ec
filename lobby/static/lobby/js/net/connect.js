/**
 * Opens connections with the browser's own sockets, clock and id.
 *
 * @import {Options, Platform} from "./connection.js"
 */

import { PREFIX } from "../shared/site.js";
import { Connection } from "./connection.js";
import { browserId } from "../shared/storage.js";

/** @type {Platform} */
const BROWSER = {
  openSocket(url) {
    const page = /** @type {{earlySocket?: WebSocket | null}} */ (window);
    const early = page.earlySocket;
    page.earlySocket = null;
    return early && early.readyState <= WebSocket.OPEN ? early : new WebSocket(url);
  },
  setTimeout: (run, ms) => setTimeout(run, ms),
  clearTimeout: (timer) => clearTimeout(timer),
  // Not `performance.now`, which stands still while a phone sleeps.
  now: Date.now,
  random: Math.random,
};

/** @param {Omit<Options, "url">} options */
export function connect(options) {
  const url = `${location.origin.replace("http", "ws")}${PREFIX}/ws`;
  return new Connection({ url, browser: browserId(), ...options }, BROWSER);
}

/**
 * A connection whose room isn't shown.
 *
 * @param {string} token
 * @param {Options["onFrame"]} [onFrame]
 */
export function connectUnseen(token, onFrame = () => {}) {
  return connect({ nickname: "", token, position: () => null, onFrame, onStatus() {} });
}
