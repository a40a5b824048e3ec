/**
 * Opens connections with the browser's own sockets and clock.
 *
 * @import {Options, Platform} from "./connection.js"
 */

import { PREFIX, site } from "../shared/site.js";
import { Connection } from "./connection.js";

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
  return new Connection({ url, browser: site.device, language: document.documentElement.lang, ...options }, BROWSER);
}

/**
 * A connection whose room isn't shown.
 *
 * @param {string} token
 */
export function connectUnseen(token) {
  return connect({ nickname: "", token, position: () => null, onFrame() {}, onStatus() {} });
}
