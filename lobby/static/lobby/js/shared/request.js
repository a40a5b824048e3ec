/** @typedef {{error: string, status: number, gone: boolean}} Failure */

import { choose, chosen } from "../people/people.js";
import { refusalText } from "./error-text.js";
import { csrfToken } from "./forms.js";
import { _ } from "./i18n.js";
import { PREFIX } from "./site.js";

/** @type {Record<number, string>} By status, for the answers that come without a text of their own. */
const FAILURES = {
  0: _("The server isn't answering. Check the connection, then try again."),
  403: _("This page is out of date. Reload it, then try again."),
  413: _("That is too large for a deck. Copy only the rows that you need."),
  429: refusalText("rate_limited"),
};

/**
 * Asks the server for JSON, and gives that or a `Failure`.
 *
 * @param {string} path From the site's root, with no slash before it.
 * @param {object} [content] Makes it a POST. A plain object is sent as JSON.
 * @param {{person?: string, keepalive?: boolean, failures?: Record<number, string>}} [options] With `keepalive` it
 *   outlasts the page. `failures` replaces the usual texts.
 */
export async function request(path, content, { person = chosen(), keepalive = false, failures = {} } = {}) {
  const isForm = content instanceof FormData || content instanceof URLSearchParams;
  const headers = {
    "X-CSRFToken": csrfToken() ?? "",
    "X-Person": person,
    ...(!isForm && { "Content-Type": "application/json" }),
  };
  const post = content && { method: "POST", body: isForm ? content : JSON.stringify(content) };
  const response = await fetch(`${PREFIX}/${path}`, { headers, keepalive, ...post }).catch(() => null);
  const actedAs = response?.headers.get("X-Person");
  if (actedAs) choose(actedAs);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return answer;
  const status = response?.status ?? 0;
  // A proxy's own 404 isn't JSON, and doesn't mean that the thing is gone.
  const gone = status === 404 && Boolean(answer);
  return { error: failures[status] ?? FAILURES[status] ?? refusalText("server_error"), ...answer, status, gone };
}
