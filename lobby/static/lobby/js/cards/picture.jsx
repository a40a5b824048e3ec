/** @import {Cell} from "../net/protocol.js" */

import { nameOf } from "./cells.js";
import { appearance, mediaUrl, noteMissing } from "./media.js";

/**
 * A cell's picture or emoji, if it has one, as large as `--picture` says. In place of the word, it is named by it.
 *
 * @param {{cell: Cell, decorative?: boolean}} props `decorative`: the word is beside it, even if the cell hides it.
 */
export function Picture({ cell, decorative }) {
  const { picture, emoji, label } = appearance(cell);
  const name = decorative || label ? "" : nameOf(cell);
  if (picture)
    return (
      // With a key, or the previous picture would stay until this one has come.
      <img key={picture} class="cell-picture" src={mediaUrl(picture)} alt={name} onError={() => noteMissing(picture)} />
    );
  if (!emoji) return null;
  const named = name && cell.hide_word && { role: /** @type {const} */ ("img"), "aria-label": name };
  return (
    <span class="emoji" aria-hidden={decorative} {...named}>
      {emoji}
    </span>
  );
}
