/**
 * The home page's links to the tournaments that this browser has organised: to run one, or to read its results.
 *
 * @import {Organised} from "../state/organised.js"
 */

import { byId, draw, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { PREFIX } from "../lib/url-prefix.js";
import { fetchRoomPhase } from "../net/http-queries.js";
import { forgetOrganised, organisedHere, saveOrganised } from "../state/organised.js";
import { nameLabel } from "../ui/untranslated.js";

const MAX_CLOSED_SHOWN = 5;

export async function drawOrganised() {
  const all = organisedHere();
  const shown = [
    ...all.filter(({ closed }) => !closed),
    ...all.filter(({ closed }) => closed).slice(0, MAX_CLOSED_SHOWN),
  ];
  draw(byId("organised"), await Promise.all(shown.map(row)));
}

/** @param {Organised} tournament */
async function row(tournament) {
  const { code, key, name, results } = tournament;
  // This comes first because a wrong code counts against the address, which a whole school may share.
  const stored = await fetch(`${PREFIX}/t/${results}`, { method: "HEAD" }).catch(() => null);
  if (stored?.status === 404) return void forgetOrganised(tournament);
  const phase = tournament.closed ? "closed" : await fetchRoomPhase(code);
  if (phase === "closed") saveOrganised({ ...tournament, closed: true });
  const label = h("span", {}, nameLabel(name || code.toUpperCase()));
  if (phase === "closed" || phase === "finished")
    return h(
      "li",
      {},
      h("a", { href: `${PREFIX}/t/${results}#key=${key}` }, label, h("span.tag", {}, icon("trophy"), _("Results"))),
    );
  return h("li", {}, h("a", { href: `${PREFIX}/r/${code}/organise` }, label, h("span.tag", {}, _("Organise"))));
}
