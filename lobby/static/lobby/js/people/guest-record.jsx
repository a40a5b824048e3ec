/**
 * A guest's finished games, for the pages that list them.
 *
 * @import {PastGame} from "./guest-stats.js"
 */

import { useChange, useLoaded, useVisits } from "../shared/hooks.js";
import { _, list, ngettext } from "../shared/i18n.js";
import { LocalTime } from "../shared/locale.jsx";
import { PREFIX } from "../shared/site.js";
import { forgetSeats } from "../shared/storage.js";
import { account } from "./account.js";
import { LEVELS } from "./animals.js";
import { OPPONENT_KINDS, fetchGuestStats, gameTokens } from "./guest-stats.js";

/** @param {PastGame} game */
function outcome({ won, tied, rivals }) {
  const values = { names: list(rivals) };
  if (tied) return _("Tied for first against {names}", values);
  return won ? _("Won against {names}", values) : _("Played {names}", values);
}

export function GuestRecord() {
  const stats = useLoaded(fetchGuestStats, useVisits());
  if (!stats?.recent.length) return null;
  const names = { ...LEVELS, people: _("People") };
  return (
    <details id="record" class="panel more">
      <summary>{account ? _("Played as a guest") : _("Your record")}</summary>
      <div class="columns">
        <table>
          <thead>
            <tr>
              {[_("Against"), _("Games"), _("Wins")].map((name) => (
                <th key={name} scope="col">
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody id="totals">
            {OPPONENT_KINDS.map((kind) => (
              <tr key={kind}>
                <th scope="row">{names[kind]}</th>
                <td>{stats.totals[kind]?.games}</td>
                <td>{stats.totals[kind]?.wins}</td>
              </tr>
            ))}
          </tbody>
        </table>
        <ul id="recent" class="links" aria-label={_("Recent games")}>
          {stats.recent.map((game) => (
            <li key={game.replay}>
              <a href={`${PREFIX}/g/${game.replay}`}>
                <span translate={false}>{outcome(game)}</span>
                <LocalTime at={game.at} short />
              </a>
            </li>
          ))}
        </ul>
      </div>
      <p class="quiet">{_("Kept in this browser only. Pick a game to watch its replay.")}</p>
      {account && stats.claimable > 0 && (
        <form method="post" action={`${PREFIX}/account/claim`}>
          <input type="hidden" name="csrfmiddlewaretoken" />
          <input type="hidden" name="tokens" value={gameTokens.get().join(" ")} />
          <button
            id="claim"
            class="plain"
            data-confirm={_("Add them only if you played them. They will stay in your account.")}
          >
            {ngettext("Add {count} game to my account", "Add {count} games to my account", stats.claimable)}
          </button>
        </form>
      )}
    </details>
  );
}

/** @param {{code: string}} props For someone who finds their room closed, and may have been away when its game ended. */
export function LastGame({ code }) {
  const game = useLoaded(fetchGuestStats)?.recent.find(({ room }) => room === code);
  if (!game) return null;
  return (
    <div id="last-game" class="rows">
      <p translate={false}>{_("Your last game here: {outcome}", { outcome: outcome(game) })}</p>
      <a class="button plain" href={`${PREFIX}/g/${game.replay}`}>
        {_("Watch the replay")}
      </a>
    </div>
  );
}

/** @param {{code: string}} props */
export function RoomNotFound({ code }) {
  useChange(code, () => forgetSeats((seat) => seat.code === code));
  return <LastGame code={code} />;
}
