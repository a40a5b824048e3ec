/**
 * A deck's two links, on its pages.
 *
 * @import {Failure} from "../net/deck-api.js"
 */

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
 * @returns {Promise<Failure | null>} Its status is 403 if the key is wrong.
 */
export async function drawPrivateLink(id, key) {
  const link = await fetchDeckLink(id, key);
  if ("error" in link) return link;
  draw(byId("private-link"), linkParts(link));
  byId("private").hidden = false;
  return null;
}
