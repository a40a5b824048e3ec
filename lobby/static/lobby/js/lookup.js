/** What has become of a room, for someone who is no longer in it. */

import { PREFIX } from "./site.js";

/**
 * @param {string} code
 * @returns {Promise<string>} "waiting", "playing" or "closed"; empty if the server doesn't say.
 */
export async function phaseOf(code) {
  try {
    const response = await fetch(`${PREFIX}/r/${code}`, { method: "HEAD" });
    return response.status === 404 ? "closed" : (response.headers.get("Room-Phase") ?? "");
  } catch {
    return "";
  }
}
