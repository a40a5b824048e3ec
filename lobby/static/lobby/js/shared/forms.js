/** What every form that is posted to the server does first. */

import { PREFIX } from "./site.js";

export function prepareForms() {
  addEventListener("submit", confirmFirst, { capture: true });
  addEventListener("submit", refreshCsrfToken);
}

/** @param {SubmitEvent} submit A button that does what can't be undone has its question in `data-confirm`. */
function confirmFirst(submit) {
  const question = submit.submitter?.dataset.confirm;
  if (question && !confirm(question)) submit.preventDefault();
}

/** @param {SubmitEvent} submit */
function refreshCsrfToken({ target }) {
  const field = target instanceof HTMLFormElement && target.elements.namedItem("csrfmiddlewaretoken");
  if (field instanceof HTMLInputElement) field.value = csrfToken() ?? field.value;
}

/**
 * A login in another tab changes the CSRF cookie, after which the token that this page was served with is refused.
 * Another site can't read the cookie, so sending its value proves as much as the old token did.
 */
export function csrfToken() {
  const name = `csrftoken${PREFIX.replaceAll("/", ".")}=`;
  const cookie = document.cookie.split("; ").findLast((each) => each.startsWith(name));
  return cookie?.slice(name.length);
}
