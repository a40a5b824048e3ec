/** What the client asks the server over plain HTTP, for when it has no socket in a room. */

import { PREFIX } from "../shared/site.js";
import { timeoutSignal } from "./server-probe.js";

/** @returns {Promise<{obstacle: string | null, version?: string}>} Why sockets fail, and the server's version. */
export async function fetchDiagnosis() {
  try {
    const response = await fetch(`${PREFIX}/socket-check`, { method: "POST", signal: timeoutSignal() });
    return await response.json();
  } catch {
    return { obstacle: navigator.onLine ? "down" : "offline" };
  }
}
