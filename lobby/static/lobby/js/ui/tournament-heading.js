/**
 * A tournament's name, round and clock: at the top of its screen, and in the top bar at a table.
 *
 * @import {Tournament} from "../net/protocol.js"
 */

import { byId, draw, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { roundText, tournamentName } from "../text/tournament-text.js";
import { countdown, minutesAndSeconds } from "./countdown.js";

/**
 * @param {Tournament} tournament
 * @returns {boolean} Whether its stage has changed, and with it the parts that the screen shows.
 */
export function drawHeading(tournament) {
  const { name, phase, round, rounds, paused, deadline } = tournament;
  const over = phase === "finished";
  const [before, stage] = [byId("tournament").dataset.stage, over || round ? phase : "joining"];
  byId("tournament").dataset.stage = stage;
  draw(byId("tournament-name"), h("bdi", { translate: name ? "no" : null }, tournamentName(tournament)));
  draw(
    byId("tournament-round"),
    h("span", {}, phase === "waiting" && deadline ? _("Next round in") : roundText(tournament)),
    paused && !over && h("span.tag.alert", {}, icon("pause"), _("Paused")),
    tournament.last_round && h("span.tag.alert", {}, _("Last turns")),
    clock(tournament),
  );
  draw(byId("table-round"), h("span", {}, _("Round {round} of {rounds}", { round, rounds })), clock(tournament));
  if (tournament.role === "organiser") {
    const warning = _(
      "Keep this page open. The server has too many tournaments, so this one may close once everyone has gone.",
    );
    draw(byId("wont-last"), !tournament.lasts && !over && warning);
  }
  return stage !== before;
}

/** @param {Tournament} tournament */
function clock({ deadline, time_left: timeLeft }) {
  if (timeLeft !== null) return h("span.countdown", {}, minutesAndSeconds(Math.floor(timeLeft / 1000)));
  return deadline && countdown(deadline);
}
