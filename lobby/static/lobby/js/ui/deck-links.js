/** A deck's two links, on its pages. */

import { byId, draw, h } from "../lib/dom.js";
import { fetchDeckLink } from "../net/deck-api.js";
import { linkParts } from "./share-link.js";

/** @param {string} id */
export async function drawPublicLink(id) {
  const link = await fetchDeckLink(id);
  draw(byId("public-link"), "error" in link ? h("p.warning", {}, link.error) : linkParts(link));
}

/**
 * @param {string} id
 * @param {string} key
 * @returns {Promise<boolean>} False if the server says that the key is wrong.
 */
export async function drawPrivateLink(id, key) {
  const link = await fetchDeckLink(id, key);
  if ("error" in link && link.status === 403) return false;
  draw(byId("private-link"), "error" in link ? h("p.warning", {}, link.error) : linkParts(link));
  byId("private").hidden = false;
  return true;
}
