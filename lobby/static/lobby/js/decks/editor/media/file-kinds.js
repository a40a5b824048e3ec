/**
 * Tells pictures, sounds and deck files from lists. The server still decides what it can read.
 *
 * @import {Medium} from "../draft.js"
 */

/** For a file input's `accept`. Windows gives HEIC files no type. */
export const PICTURES = "image/*,.heic,.heif";
export const SOUNDS = "audio/*,.m4a,.opus,.webm";

/** @type {(file: File) => Medium | undefined} */
export function mediumOf({ name, type }) {
  if (type.startsWith("image/") || /\.(jpe?g|jfif|png|webp|gif|hei[cf]|avif|svg|bmp|tiff?)$/i.test(name))
    return "picture";
  if (type.startsWith("audio/") || /\.(mp3|m4a|aac|wav|og[ga]|opus|flac|aiff?|web[ma])$/i.test(name)) return "sound";
  return undefined;
}

/** @param {File} file */
export function isDeckFile({ name }) {
  return /\.(gofish|zip)$/i.test(name);
}

/** @param {File} file */
export function isList({ name }) {
  return /\.(csv|tsv|txt|xlsx?|ods)$/i.test(name);
}
