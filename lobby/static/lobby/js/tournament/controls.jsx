/**
 * The organiser's buttons that run the rounds.
 *
 * @import {CommandBody, Send, Tournament} from "../net/protocol.js"
 */

import { MenuItem } from "../room/menu.jsx";
import { Dialog, Opener, showDialog } from "../shared/dialog.jsx";
import { _, ngettext } from "../shared/i18n.js";
import { Button, Icon, Link } from "../shared/parts.jsx";
import { PREFIX } from "../shared/site.js";
import { isQuiz } from "./tournament-text.js";

/** @param {{tournament: Tournament, send: Send}} props */
export function Controls({ tournament, send }) {
  const { phase, round, paused, deadline, standings, tables, results, key } = tournament;
  const [waiting, playing, over] = [phase === "waiting", phase === "playing", phase === "finished"];
  /** @type {(command: CommandBody, question?: string) => () => unknown} */
  const run = (command, question) => () => (!question || confirm(question)) && send(command);
  const present = standings.filter((entrant) => entrant.present);
  const seated = new Set(tables.flatMap(({ players }) => players));
  const late = present.filter(({ name }) => !seated.has(name)).length;
  const away = standings.filter((entrant) => !entrant.present && !entrant.withdrawn).length;
  const quizzed = round > 0 && isQuiz(tournament);
  const note =
    present.length < 2
      ? _("It takes two players to start.")
      : away > 0 &&
        ngettext(
          "{count} player is away, and won't be dealt in.",
          "{count} players are away, and won't be dealt in.",
          away,
        );
  const finish = tournament.school_class ? _("Finish the lesson now?") : _("Finish the tournament now?");
  return (
    <div id="controls">
      {waiting && (
        <Button
          kind="primary"
          words={_("Start round {round}", { round: round + 1 })}
          disabled={present.length < 2}
          onClick={run("StartRound")}
        />
      )}
      {playing && late > 0 && (
        <Button
          kind="primary sea"
          words={ngettext("Seat {count} latecomer", "Seat {count} latecomers", late)}
          onClick={run("SeatLatecomers")}
        />
      )}
      {/* The key lets the results page offer to delete them. That page takes it out of the address at once. */}
      {over && (
        <Button
          kind="primary"
          words={_("See the results")}
          onClick={() => location.assign(`${PREFIX}/t/${results}#key=${key}`)}
        />
      )}
      {!over && (paused || playing || deadline !== null) && (
        <button class={paused ? "primary sea" : "plain"} onClick={run(paused ? "Resume" : "Pause")}>
          <Icon name={paused ? "play" : "pause"} />
          {paused ? _("Resume") : _("Pause all")}
        </button>
      )}
      {playing && !tournament.last_round && (
        <Button
          words={_("Last turns")}
          onClick={run("LastRound", _("Give everyone one more turn, then count the books?"))}
        />
      )}
      {playing && (
        <Opener
          words={_("Stop now")}
          kind="plain"
          dialog={<StopDialog title={_("Stop this round now?")} stop={(EndRound) => send({ EndRound })} />}
        />
      )}
      {!playing && quizzed && <Link words={_("Missed words")} to={`/t/${results}#words`} />}
      {!over && round > 0 && (
        <Button
          words={_("Finish")}
          onClick={
            playing
              ? () => showDialog(<StopDialog title={finish} stop={(EndTournament) => send({ EndTournament })} />)
              : run("EndTournament", finish)
          }
        />
      )}
      {over && <Link words={_("Use this set-up again")} to={`/tournament/new?like=${results}`} />}
      {over && tournament.school_class && (
        <Link words={_("Back to the class")} to={`/classes/${tournament.school_class}`} />
      )}
      {waiting && note && <p class="quiet">{note}</p>}
    </div>
  );
}

/** @param {{title: string, stop: (choice: {counts: boolean}) => unknown}} props */
function StopDialog({ title, stop }) {
  return (
    <Dialog name="stop" title={title}>
      <div class="menu">
        <MenuItem icon="tick" words={_("Score the games as they stand")} run={() => stop({ counts: true })} />
        <MenuItem icon="close" words={_("Don't count this round")} run={() => stop({ counts: false })} />
      </div>
    </Dialog>
  );
}
