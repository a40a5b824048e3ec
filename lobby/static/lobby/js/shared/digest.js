/** Browsers withhold `crypto.subtle` from pages on a plain-HTTP home network, so SHA-256 comes from a library. */

import { bytesToHex, sha256 } from "../vendor/sha256.js";

/** @param {string} text */
export function sha256Hex(text) {
  return bytesToHex(sha256(new TextEncoder().encode(text)));
}
