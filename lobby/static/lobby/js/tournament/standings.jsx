/**
 * A tournament's entrants: the roster before the first round, then the standings, and at the end the podium.
 *
 * @import {Standing, Tournament} from "../net/protocol.js"
 */

import { bookCount } from "../narration/event-text.js";
import { Avatar } from "../people/badges.jsx";
import { _, list, ngettext } from "../shared/i18n.js";
import { Name, Tag } from "../shared/parts.jsx";
import { stageOf } from "./layout.jsx";
import { moreText, pointCount } from "./tournament-text.js";

/** How many entrants a big screen has room for. */
const FITTING = { joining: 36, waiting: 20, playing: 10, finished: 10 };
const MOST_ON_A_STEP = 8;

/** @param {{tournament: Tournament, manage?: (entrant: Standing) => void, mustFit?: boolean}} props */
export function Entrants({ tournament, manage, mustFit }) {
  const { standings, entrants, phase, you, uncounted } = tournament;
  const ranked = standings.some(({ games }) => games > 0);
  if (!ranked && (you !== null || (mustFit && phase === "playing"))) return null;
  const most = mustFit ? FITTING[stageOf(tournament)] : Infinity;
  // Someone who has just joined looks for their own name.
  const shown = ranked ? standings.slice(0, most) : standings.slice(-most);
  // Everyone goes once it is over, and beside a big screen's tables a tag would leave no room for the name.
  const tagged = mustFit ? phase === "waiting" : phase !== "finished";
  const leftOut = ngettext("Round {rounds} doesn't count", "Rounds {rounds} don't count", uncounted.length, {
    rounds: list(uncounted.map(String)),
  });
  const count = ngettext("{count} player", "{count} players", entrants) + (uncounted.length ? ` · ${leftOut}` : "");
  const rows = shown.map((entrant) => {
    const parts = [
      ranked && <b class="place">{entrant.place}</b>,
      <Avatar of={entrant} />,
      <Name name={entrant.name} />,
      tagged && !entrant.present && <Tag kind="away" words={entrant.withdrawn ? _("Left") : _("Away")} />,
      ranked && (
        <span class="total">
          <b>{pointCount(entrant.points)}</b>
          <small>{bookCount(entrant.books)}</small>
        </span>
      ),
    ];
    return (
      <li key={entrant.name} aria-current={entrant.name === you || undefined}>
        {manage ? <button onClick={() => manage(entrant)}>{parts}</button> : <div>{parts}</div>}
      </li>
    );
  });
  return (
    <section id="entrants" class="panel">
      <h2>
        {ranked ? (
          <>
            {_("Standings")} <small>{count}</small>
          </>
        ) : (
          count
        )}
      </h2>
      {ranked ? <ol class="ranking">{rows}</ol> : <ul class="roster">{rows}</ul>}
      {!entrants && <p class="quiet">{_("Names appear here as people join.")}</p>}
      {mustFit && entrants > rows.length && <p class="quiet">{moreText(entrants - rows.length)}</p>}
      {manage && entrants > 0 && (
        <p class="quiet">
          {tournament.school_class
            ? _("Pick a name to remove or ban that player.")
            : _("Pick a name to rename, merge, remove or ban that player.")}
        </p>
      )}
    </section>
  );
}

/** @param {{standings: Standing[]}} props */
export function Podium({ standings }) {
  const steps = [1, 2, 3]
    .map((place) => standings.filter((entrant) => entrant.place === place && entrant.games > 0))
    .filter((equals) => equals.length);
  if (!steps.length) return null;
  return (
    <section id="podium" class="felt" aria-label={_("The winners")}>
      {steps.map((equals) => (
        <div class="step" data-place={equals[0].place} data-shared={equals.length > 1 || null}>
          <p>
            <b>{equals[0].place}</b>
            {pointCount(equals[0].points)}
            <small>{bookCount(equals[0].books)}</small>
          </p>
          <ul>
            {equals.slice(0, MOST_ON_A_STEP).map((entrant) => (
              <li>
                <Avatar of={entrant} />
                <Name name={entrant.name} />
              </li>
            ))}
            {equals.length > MOST_ON_A_STEP && <li>{moreText(equals.length - MOST_ON_A_STEP)}</li>}
          </ul>
        </div>
      ))}
    </section>
  );
}
