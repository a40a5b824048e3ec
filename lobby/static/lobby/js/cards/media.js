/**
 * Where a deck's uploads are, and which of its pictures can be shown.
 *
 * @import {Cell} from "../net/protocol.js"
 */

import { signal } from "#preact";
import { PREFIX } from "../shared/site.js";
import { splitCell } from "./cells.js";

/** The pictures that failed to load, as one that admin has removed does. */
const missing = signal(/** @type {string[]} */ ([]));
/** @type {Map<string, Promise<HTMLImageElement | null>>} A browser may forget an image that nothing refers to. */
const loading = new Map();

/** @param {string} id A picture's or a sound's. */
export function mediaUrl(id) {
  return `${PREFIX}/media/${id}`;
}

/**
 * What is drawn of a cell: a picture or else an emoji, a label, or both. A picture that is missing gives way to the word.
 *
 * @param {Cell} cell
 * @returns {{picture: string, emoji: string, label: string}}
 */
export function appearance({ text, picture = "", hide_word: hidden }) {
  const { emoji, label } = splitCell(text);
  if (picture && !missing.value.includes(picture)) return { picture, emoji: "", label: hidden ? "" : label };
  return { picture: "", emoji, label: hidden && emoji ? "" : label };
}

/** @param {string} picture */
export function noteMissing(picture) {
  if (!missing.value.includes(picture)) missing.value = [...missing.value, picture];
}

/**
 * Fetches the cells' pictures, and tries again any that failed before.
 *
 * @param {Cell[]} cells
 * @returns {Promise<number>} How many are missing, once each has come or failed.
 */
export async function loadPictures(cells) {
  const pictures = new Set(cells.flatMap(({ picture }) => picture || []));
  return (await Promise.all([...pictures].map(load))).filter((image) => !image).length;
}

/** @param {string} picture */
function load(picture) {
  const loaded =
    loading.get(picture) ??
    new Promise((resolve) => {
      const image = new Image();
      image.onload = () => {
        if (missing.value.includes(picture)) missing.value = missing.value.filter((each) => each !== picture);
        resolve(image);
      };
      image.onerror = () => {
        loading.delete(picture);
        noteMissing(picture);
        resolve(null);
      };
      image.src = mediaUrl(picture);
    });
  loading.set(picture, loaded);
  return loaded;
}
