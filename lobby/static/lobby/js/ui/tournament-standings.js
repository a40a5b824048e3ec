/**
 * A tournament's entrants: the roster before the first round, then the standings, and at the end the podium.
 *
 * @import {Standing, Tournament} from "../net/protocol.js"
 *
 * @typedef {((entrant: Standing) => void) | undefined} Manage
 */

import { byId, draw, h } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { bookCount } from "../text/event-text.js";
import { moreText, pointCount } from "../text/tournament-text.js";
import { avatar } from "./player-badges.js";
import { nameLabel } from "./untranslated.js";

/** How many entrants a big screen has room for. */
const FITTING = { joining: 36, waiting: 20, playing: 10, finished: 10 };
const MOST_ON_A_STEP = 8;

/**
 * @param {Tournament} tournament
 * @param {{manage?: Manage, mustFit?: boolean}} [options]
 */
export function drawEntrants({ standings, entrants, round, phase, you }, { manage, mustFit = false } = {}) {
  const ranked = standings.some(({ games }) => games > 0);
  const most = mustFit ? FITTING[round ? phase : "joining"] : Infinity;
  // Someone who has just joined looks for their own name.
  const shown = ranked ? standings.slice(0, most) : standings.slice(-most);
  // Everyone goes once it is over, and beside a big screen's tables a tag would leave no room for the name.
  const tagged = mustFit ? phase === "waiting" : phase !== "finished";
  const rows = shown.map((entrant) => row(entrant, { ranked, tagged, own: entrant.name === you }, manage));
  const count = ngettext("{count} player", "{count} players", entrants);
  byId("entrants").hidden = !ranked && (you !== null || (mustFit && phase === "playing"));
  draw(
    byId("entrants"),
    h("h2", {}, ranked ? [_("Standings"), " ", h("small", {}, count)] : count),
    h(ranked ? "ol.ranking" : "ul.roster", {}, rows),
    !entrants && h("p.quiet", {}, _("Names appear here as people join.")),
    mustFit && entrants > rows.length && h("p.quiet", {}, moreText(entrants - rows.length)),
    manage && entrants > 0 && h("p.quiet", {}, _("Pick a name to rename, remove or ban that player.")),
  );
}

/**
 * @param {Standing} entrant
 * @param {{ranked: boolean, tagged: boolean, own: boolean}} how
 * @param {Manage} manage
 */
function row(entrant, { ranked, tagged, own }, manage) {
  const { place, name, points, books, present, withdrawn } = entrant;
  const parts = [
    ranked && h("b.place", {}, place),
    avatar(entrant),
    nameLabel(name),
    tagged && !present && h("span.tag.away", {}, withdrawn ? _("Left") : _("Away")),
    ranked && h("span.total", {}, h("b", {}, pointCount(points)), h("small", {}, bookCount(books))),
  ];
  const content = manage ? h("button", { onclick: () => manage(entrant) }, parts) : h("div", {}, parts);
  return h("li", { "data-key": name, "aria-current": own && "true" }, content);
}

/** @param {Tournament} tournament */
export function drawPodium({ phase, standings }) {
  const steps = [1, 2, 3].flatMap((place) => {
    const equals = standings.filter((entrant) => entrant.place === place && entrant.games > 0);
    return phase === "finished" && equals.length ? step(place, equals) : [];
  });
  byId("podium").hidden = !steps.length;
  draw(byId("podium"), steps);
}

/**
 * @param {number} place
 * @param {Standing[]} equals
 */
function step(place, equals) {
  const shown = equals.slice(0, MOST_ON_A_STEP);
  return h(
    "div.step",
    { "data-place": place, "data-shared": equals.length > 1 },
    h("p", {}, h("b", {}, place), pointCount(equals[0].points), h("small", {}, bookCount(equals[0].books))),
    h(
      "ul",
      {},
      shown.map((entrant) => h("li", {}, avatar(entrant), nameLabel(entrant.name))),
      equals.length > shown.length && h("li", {}, moreText(equals.length - shown.length)),
    ),
  );
}
