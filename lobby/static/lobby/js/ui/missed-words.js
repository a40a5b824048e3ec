/** The words that the viewer answered wrongly in a quiz, with both sides, for them to learn from afterwards. */

import { draw, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { wordLabel } from "./word-tiles.js";

/**
 * @param {HTMLElement} section Hidden if there are none.
 * @param {{entry: string[], languages: string[]}[]} words
 */
export function drawMissedWords(section, words) {
  const rows = words.map(({ entry, languages }) =>
    h(
      "div",
      {},
      entry.map((cell, side) => h(side ? "dd" : "dt", {}, wordLabel({ cell, language: languages[side] }))),
    ),
  );
  section.hidden = !words.length;
  draw(section, h("h2", {}, _("Words to practise")), h("dl", {}, rows));
}
