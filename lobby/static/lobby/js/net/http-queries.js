/** What the client asks the server over plain HTTP, for when it has no socket in a room. */

import { PREFIX } from "../shared/site.js";
import { timeoutSignal } from "./server-probe.js";

/**
 * @param {string} code
 * @returns {Promise<string>} "waiting", "playing", "finished" (a tournament) or "closed"; empty if the server doesn't say.
 */
export async function fetchRoomPhase(code) {
  try {
    const response = await fetch(`${PREFIX}/r/${code}`, { method: "HEAD" });
    return response.status === 404 ? "closed" : (response.headers.get("Room-Phase") ?? "");
  } catch {
    return "";
  }
}

/** @returns {Promise<{obstacle: string | null, version?: string}>} Why sockets fail, and the server's version. */
export async function fetchDiagnosis() {
  try {
    const response = await fetch(`${PREFIX}/socket-check`, { method: "POST", signal: timeoutSignal() });
    return await response.json();
  } catch {
    return { obstacle: navigator.onLine ? "down" : "offline" };
  }
}
