/**
 * The home page's links to the tournaments that this browser has organised: to run one, or to read its results.
 *
 * @import {Organised} from "./organised.js"
 */

import { fetchRoomPhase } from "../net/http-queries.js";
import { useLoaded, useVisits } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { Name, Tag } from "../shared/parts.jsx";
import { PREFIX } from "../shared/site.js";
import { forgetOrganised, organisedHere, saveOrganised } from "./organised.js";

const MAX_CLOSED_SHOWN = 5;

export function OrganisedList() {
  const tournaments = useLoaded(async () => {
    const all = organisedHere();
    const shown = [
      ...all.filter(({ closed }) => !closed),
      ...all.filter(({ closed }) => closed).slice(0, MAX_CLOSED_SHOWN),
    ];
    return (await Promise.all(shown.map(lookUp))).flat();
  }, useVisits());
  return (
    <ul id="organised" class="links rows" aria-label={_("Your tournaments")}>
      {tournaments?.map(({ code, key, name, results, over }) => (
        <li key={results}>
          <a href={over ? `${PREFIX}/t/${results}#key=${key}` : `${PREFIX}/r/${code}/organise`}>
            <span>
              <Name name={name || code.toUpperCase()} />
            </span>
            {over ? <Tag icon="trophy" words={_("Results")} /> : <Tag words={_("Organise")} />}
          </a>
        </li>
      ))}
    </ul>
  );
}

/** @param {Organised} tournament */
async function lookUp(tournament) {
  // This comes first because a wrong code counts against the address, which a whole school may share.
  const stored = await fetch(`${PREFIX}/t/${tournament.results}`, { method: "HEAD" }).catch(() => null);
  if (stored?.status === 404) {
    forgetOrganised(tournament);
    return [];
  }
  const phase = tournament.closed ? "closed" : await fetchRoomPhase(tournament.code);
  if (phase === "closed") saveOrganised({ ...tournament, closed: true });
  return [{ ...tournament, over: phase === "closed" || phase === "finished" }];
}
