/**
 * The organiser's buttons: those that run the rounds, those that lift bans, and the private link.
 *
 * @import {CommandBody, Send, Tournament} from "../net/protocol.js"
 */

import { byId, draw, h, icon } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { PREFIX } from "../lib/url-prefix.js";
import { drawLink } from "./invite-links.js";

/**
 * @param {Tournament} tournament
 * @param {Send} send
 */
export function drawControls(tournament, send) {
  const { code, phase, round, paused, deadline, standings, tables, results, key, banned } = tournament;
  /**
   * @param {string} kind
   * @param {string} words
   * @param {CommandBody} command
   * @param {{question?: string, symbol?: string, disabled?: boolean}} [options]
   */
  const button = (kind, words, command, { question, symbol, disabled } = {}) => {
    const onclick = () => (!question || confirm(question)) && send(command);
    return h(
      `button.${kind}`,
      { onclick, disabled, "data-key": kind === "chip" ? words : (symbol ?? String(command)) },
      symbol && icon(symbol),
      words,
    );
  };
  const present = standings.filter((entrant) => entrant.present);
  const seated = new Set(tables.flatMap(({ players }) => players));
  const late = present.filter(({ name }) => !seated.has(name)).length;
  const away = standings.filter((entrant) => !entrant.present && !entrant.withdrawn).length;
  const pause = paused
    ? button("primary.sea", _("Resume"), "Resume", { symbol: "play" })
    : (phase === "playing" || deadline !== null) && button("plain", _("Pause all"), "Pause", { symbol: "pause" });
  const finish =
    round > 0 &&
    button("plain", _("Finish"), "EndTournament", {
      question: _("Finish the tournament now? Games are scored as they stand, and there are no more rounds."),
    });
  const { faces, deck, quiz } = tournament.options.settings;
  const missedWords =
    round > 0 &&
    faces === "deck" &&
    deck?.kind === "two_sided" &&
    quiz !== "off" &&
    h("a.button.plain", { href: `${PREFIX}/t/${results}#words`, "data-key": "words" }, _("Missed words"));

  const controls = {
    waiting: () => [
      button("primary", _("Start round {round}", { round: round + 1 }), "StartRound", { disabled: present.length < 2 }),
      pause,
      missedWords,
      finish,
      present.length < 2
        ? h("p.quiet", {}, _("It takes two players to start."))
        : away > 0 &&
          h(
            "p.quiet",
            {},
            ngettext(
              "{count} player is away, and won't be dealt in.",
              "{count} players are away, and won't be dealt in.",
              away,
            ),
          ),
    ],
    playing: () => [
      late > 0 &&
        button("primary.sea", ngettext("Seat {count} latecomer", "Seat {count} latecomers", late), "SeatLatecomers"),
      pause,
      !tournament.last_round &&
        button("plain", _("Last turns"), "LastRound", {
          question: _("Give everyone one more turn, then count the books?"),
        }),
      button("plain", _("Stop now"), "EndRound", {
        question: _("Stop this round now? Games are scored as they stand."),
      }),
      finish,
    ],
    finished: () => [
      // The key lets the results page offer to delete them. That page takes it out of the address at once.
      h(
        "button.primary",
        { onclick: () => location.assign(`${PREFIX}/t/${results}#key=${key}`), "data-key": "results" },
        _("See the results"),
      ),
      missedWords,
      h("a.button.plain", { href: `${PREFIX}/tournament/new?like=${results}` }, _("Use this set-up again")),
    ],
  };
  draw(byId("controls"), controls[phase]());
  draw(
    byId("bans"),
    banned.map((name) => button("chip", _("Let {name} back in", { name }), { Unban: name })),
  );
  byId("open-big-screen", HTMLAnchorElement).href = `${PREFIX}/r/${code}/tv`;
}

/**
 * The link is shown only on a second tap, after the warning, and is hidden again when its dialog closes.
 *
 * @param {() => Tournament | null | undefined} current
 */
export function initPrivateLink(current) {
  const reveal = (/** @type {boolean} */ shown) => {
    byId("private-link").hidden = !shown;
    byId("show-private-link").hidden = shown;
  };
  byId("show-private-link").onclick = () => {
    const tournament = current();
    if (tournament) drawLink("private", tournament.code, { key: tournament.key });
    reveal(true);
  };
  byId("private-link-dialog").onclose = () => reveal(false);
}
