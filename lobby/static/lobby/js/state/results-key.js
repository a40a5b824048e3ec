/** The organiser's key, on the pages of a tournament's results. It comes in the link's fragment, which no server sees. */

import { stored } from "./storage.js";

/**
 * Moves the key from the address to the tab's storage. The organiser is likely to share, project or print the address.
 *
 * @returns {string} Empty if this tab has never been given one for these results.
 */
export function takeKey() {
  const kept = stored("sessionStorage", `results-key:${document.body.dataset.results}`, "");
  const given = new URLSearchParams(location.hash.slice(1)).get("key");
  if (!given) return kept.get();
  kept.set(given);
  history.replaceState(null, "", location.pathname + location.search);
  return given;
}
