/** The parts of a tournament's results pages that need a script. */

import { useState } from "#preact";
import { useEvent } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { Button, Link } from "../shared/parts.jsx";
import { PREFIX } from "../shared/site.js";
import { stored } from "../shared/storage.js";

/**
 * The organiser's key, or "". It comes in the link's fragment, which no server sees, and is moved from there to the
 * tab's storage, since the organiser is likely to share, project or print the address.
 *
 * @param {string} results
 * @param {boolean} [own] They need no key, and one would outlast their login.
 */
function useKey(results, own) {
  function take() {
    const kept = stored("sessionStorage", `results-key:${results}`, "");
    const given = new URLSearchParams(location.hash.slice(1)).get("key");
    if (given) history.replaceState(null, "", location.pathname + location.search);
    if (own) return "";
    if (given) kept.set(given);
    return kept.get();
  }
  const [key, setKey] = useState(take);
  useEvent("hashchange", () => setKey(take()));
  return key;
}

/** @param {{results: string, own: boolean, closed: boolean}} props The links have the key, in case storage is blocked. */
export function OrganiserLinks({ results, own, closed }) {
  const key = useKey(results, own);
  if (!key && !own) return null;
  const page = (/** @type {string} */ name) =>
    `${PREFIX}/t/${results}/${name}${key && `#${new URLSearchParams({ key })}`}`;
  return (
    <p id="organiser-links" class="buttons screen-only">
      <Link words={_("Use this set-up again")} to={`/tournament/new?like=${results}`} />
      {closed && (
        <a class="button plain" href={page("rounds")}>
          {_("Rounds that count")}
        </a>
      )}
      <a id="delete" class="button plain" href={page("delete")}>
        {_("Delete the results")}
      </a>
    </p>
  );
}

/** @param {{results: string}} props */
export function OrganiserKey({ results }) {
  return <input type="hidden" name="key" value={useKey(results)} />;
}

export function PrintButton() {
  return <Button words={_("Print")} onClick={() => print()} />;
}
