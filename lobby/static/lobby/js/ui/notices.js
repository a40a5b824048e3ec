/** Short messages that go away by themselves, for any page that has a #notices. */

import { byId, h, icon } from "../lib/dom.js";

const NOTICE_MS = 4000;

/**
 * @param {string} text
 * @param {boolean} [problem]
 */
export function showNotice(text, problem = false) {
  const toast = h(
    problem ? "p.notice.problem" : "p.notice",
    { role: problem && "alert" },
    problem && icon("warning"),
    text,
  );
  // A modal dialog hides the rest of the page, from screen readers too, so the notice goes inside it.
  ([...document.querySelectorAll("dialog[open] .notices")].at(-1) ?? byId("notices")).replaceChildren(toast);
  setTimeout(() => toast.remove(), problem ? NOTICE_MS * 2 : NOTICE_MS);
}
