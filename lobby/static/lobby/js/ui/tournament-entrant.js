/**
 * What an entrant sees while they aren't playing: what happens next, their place, and the top of the standings.
 *
 * @import {Tournament} from "../net/protocol.js"
 */

import { byId, draw, h } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { PREFIX } from "../lib/url-prefix.js";
import { pointCount } from "../text/tournament-text.js";
import { announce } from "./announcements.js";
import { drawMissedWords } from "./missed-words.js";
import { avatar } from "./player-badges.js";
import { drawEntrants } from "./tournament-standings.js";
import { nameLabel } from "./untranslated.js";

let announced = "";

/** @param {Tournament} tournament */
export function ownRow({ standings, you }) {
  return standings.find(({ name }) => name === you);
}

/** @param {Tournament} tournament */
export function drawEntrantScreen(tournament) {
  const { entrants, results, phase, tables } = tournament;
  const own = ownRow(tournament);
  if (!own) return;
  const place = own.games ? _("Place {place} of {count}", { place: own.place, count: entrants }) : "";
  const next = nextText(tournament);
  draw(
    byId("own-place"),
    avatar(own),
    h("h2", {}, nameLabel(own.name)),
    place && h("p.own-standing", {}, place, h("small", {}, pointCount(own.points))),
    h("p", {}, next),
    results && h("a.button.plain", { href: `${PREFIX}/t/${results}` }, _("See the results")),
  );
  drawMissedWords(byId("tournament-missed-words"), tournament.missed);
  drawEntrants(tournament);

  // Their place changes as each other table ends, so it is said only once the round is over.
  const news = phase !== "playing" ? [place, next].filter(Boolean).join(". ") : tables[0]?.done === false ? "" : next;
  if (news && news !== announced) announce([news]);
  announced = news;
}

/** @param {Tournament} tournament */
function nextText({ phase, round, tables: [table] }) {
  if (phase === "finished") return _("The tournament is over.");
  if (!round) return _("You're in! Stay on this page, and the game will start by itself.");
  if (phase === "waiting") return _("Stay on this page, and the next round will start by itself.");
  if (!table)
    return _(
      "A round is being played. Stay on this page, and you will be dealt in as soon as there is a table for you.",
    );
  return table.done ? _("Waiting for the other tables to finish…") : _("Waiting for this round to finish…");
}
