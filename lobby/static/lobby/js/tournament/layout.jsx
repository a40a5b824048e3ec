/**
 * Moves between a tournament's own screen, a table, and the screens for someone who is outside.
 *
 * @import {ComponentChildren} from "#preact"
 * @import {Tournament} from "../net/protocol.js"
 * @import {TournamentPage} from "./page-state.js"
 */

import { Layout } from "../room/layout.jsx";
import { Outside } from "../room/outside.jsx";
import { minutesAndSeconds } from "../shared/clock.js";
import { Countdown } from "../shared/countdown.jsx";
import { useChange, useFocused, usePolling } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { Tag } from "../shared/parts.jsx";
import { roundText, tournamentName } from "./tournament-text.js";

const NAMES_POLL_MS = 30_000;

/** @param {Tournament} tournament */
export function stageOf({ phase, round }) {
  return round || phase === "finished" ? phase : "joining";
}

/**
 * @param {{page: TournamentPage} & Partial<Record<"children" | "outside" | "code" | "bar" | "menu", ComponentChildren>>} props
 *   The children are the tournament's screen, and `code` goes in its heading.
 */
export function TournamentLayout({ page, children, outside, code, bar, menu }) {
  const tournament = page.tournament.value;
  usePolling(NAMES_POLL_MS, async () => page.session?.refreshNames());
  const screen = page.view.screen === "table" ? "table" : tournament ? "tournament" : page.screen.value.name;
  const round = tournament && (
    <p id="table-round">
      <span>{_("Round {round} of {rounds}", { round: tournament.round, rounds: tournament.rounds })}</span>
      <Clock {...tournament} />
    </p>
  );
  return (
    <Layout
      page={page}
      screen={screen}
      bar={[round, bar]}
      menu={menu}
      title={tournament ? tournamentName(tournament) : undefined}
      awake={Boolean(tournament) && tournament?.phase !== "finished"}
    >
      {tournament ? (
        <section id="tournament" data-stage={stageOf(tournament)}>
          <Heading tournament={tournament}>{code}</Heading>
          {children}
        </section>
      ) : (
        (outside ?? <Outside screen={page.screen.value} />)
      )}
    </Layout>
  );
}

/** @param {{tournament: Tournament, children: ComponentChildren}} props */
function Heading({ tournament, children }) {
  const [{ name, phase, paused, deadline }, stage] = [tournament, stageOf(tournament)];
  useChange(stage, () => scrollTo(0, 0));
  return (
    <header>
      <h1 ref={useFocused(stage)} id="tournament-name" tabIndex={-1}>
        <bdi translate={!name}>{tournamentName(tournament)}</bdi>
      </h1>
      <p id="tournament-round">
        <span>{phase === "waiting" && deadline ? _("Next round in") : roundText(tournament)}</span>
        {paused && phase !== "finished" && <Tag kind="alert" icon="pause" words={_("Paused")} />}
        {tournament.last_round && <Tag kind="alert" words={_("Last turns")} />}
        <Clock {...tournament} />
      </p>
      {["playing", "waiting"].includes(stage) && children}
    </header>
  );
}

/** @param {Tournament} props */
function Clock({ deadline, time_left: timeLeft }) {
  if (timeLeft !== null) return <span class="countdown">{minutesAndSeconds(Math.floor(timeLeft / 1000))}</span>;
  return deadline ? <Countdown deadline={deadline} /> : null;
}
