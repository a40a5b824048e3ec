/** Short messages that go away by themselves, for any page that has a #notices. */

import { byId, h, icon } from "../lib/dom.js";

const NOTICE_MS = 4000;

/**
 * @param {string} text
 * @param {boolean} [problem]
 */
export function showNotice(text, problem = false) {
  if (problem) show(h("p.notice.problem", { role: "alert" }, icon("warning"), text), NOTICE_MS * 2);
  else show(h("p.notice", {}, text), NOTICE_MS);
}

/**
 * A notice that stays long enough for a word's spelling to be studied.
 *
 * @param {(Node | string)[]} sentence
 */
export function showCorrection(sentence) {
  show(h("p.notice.correction", {}, h("span", {}, sentence)), NOTICE_MS * 2);
}

/**
 * @param {HTMLElement} toast
 * @param {number} ms
 */
function show(toast, ms) {
  // A modal dialog hides the rest of the page, from screen readers too, so the notice goes inside it.
  ([...document.querySelectorAll("dialog[open] .notices")].at(-1) ?? byId("notices")).replaceChildren(toast);
  setTimeout(() => toast.remove(), ms);
}
