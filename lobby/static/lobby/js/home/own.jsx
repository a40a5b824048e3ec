/**
 * What is this tab's person's: their seats, their tournaments and their record.
 *
 * @typedef {{code: string, name: string, avatar: string, kept: boolean, turn: boolean, others: string[],
 *   tournament: boolean}} OwnSeat
 * @typedef {{id: string, code: string, key: string, name: string, closed: boolean}} Organised
 * @typedef {{replay: string, at: number, won: boolean, tied: boolean, rivals: string[], room: string}} PastGame
 * @typedef {{totals: Record<string, {games: number, wins: number} | undefined>, recent: PastGame[]}} PastGames
 * @typedef {{seats?: OwnSeat[], tournaments?: Organised[], record?: PastGames}} Own
 */

import { signal } from "#preact";
import { LEVELS } from "../people/animals.js";
import { Avatar } from "../people/badges.jsx";
import { tappedSeat } from "../people/door.js";
import { SOMEONE_NEW, me, people } from "../people/people.js";
import { useChange, useLoaded, useVisits } from "../shared/hooks.js";
import { _, list } from "../shared/i18n.js";
import { LocalTime } from "../shared/locale.jsx";
import { Link, Name, Tag } from "../shared/parts.jsx";
import { request } from "../shared/request.js";
import { PREFIX } from "../shared/site.js";
import { goTo } from "../shared/storage.js";

const own = signal(/** @type {Own | null} */ (null));

/** @returns {Promise<Own>} */
export function fetchOwn() {
  return request("api/people/own");
}

/** It also fetches what the other two show. */
export function OwnSeats() {
  const person = me()?.id ?? SOMEONE_NEW;
  useChange(`${person} ${useVisits()}`, () => {
    let wanted = true;
    request("api/people/own", undefined, { person }).then((answer) => {
      if (wanted) [own.value, people.value] = [answer, answer.people ?? people.value];
    });
    return () => (wanted = false);
  });
  return (
    <div id="your-seats" class="buttons" aria-busy={!own.value}>
      {own.value?.seats?.map((seat) => (
        <a
          key={seat.code + seat.name}
          class={seat.turn ? "button primary" : "button plain"}
          href={`${PREFIX}/r/${seat.code}`}
          translate={false}
          onClick={(click) => goBack(click, seat)}
        >
          <Avatar of={seat} />
          {seatText(seat)}
          {seat.kept && <Tag words={_("Kept")} />}
        </a>
      ))}
    </div>
  );
}

/** @param {OwnSeat} seat */
function seatText({ code, name, turn, others, tournament }) {
  const values = { code: code.toUpperCase(), name, names: list(others) };
  if (tournament) return _("Back to tournament {code} as {name}", values);
  if (!others.length) return _("Back to room {code} as {name}", values);
  return turn ? _("Your turn with {names}", values) : _("Back to room {code} as {name}, with {names}", values);
}

/**
 * @param {MouseEvent} click
 * @param {OwnSeat} seat
 */
function goBack(click, { code, name }) {
  if (click.ctrlKey || click.metaKey || click.shiftKey) return;
  click.preventDefault();
  tappedSeat.set(name);
  goTo(`/r/${code}`);
}

export function OwnTournaments() {
  return (
    <ul id="organised" class="links rows" aria-label={_("Your tournaments")}>
      {own.value?.tournaments?.map(({ id, code, name, closed }) => (
        <li key={id}>
          <a href={closed ? `${PREFIX}/t/${id}` : `${PREFIX}/r/${code}/organise`}>
            <span>
              <Name name={name || code.toUpperCase()} />
            </span>
            {closed ? <Tag icon="trophy" words={_("Results")} /> : <Tag words={_("Organise")} />}
          </a>
        </li>
      ))}
    </ul>
  );
}

/** @param {PastGame} game */
function outcome({ won, tied, rivals }) {
  const values = { names: list(rivals) };
  if (tied) return _("Tied for first against {names}", values);
  return won ? _("Won against {names}", values) : _("Played {names}", values);
}

export function OwnRecord() {
  const record = own.value?.record;
  if (!record?.recent.length) return null;
  return (
    <details id="record" class="panel more">
      <summary>{_("Your record")}</summary>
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
            {Object.entries({ ...LEVELS, people: _("People") }).map(([kind, name]) => (
              <tr key={kind}>
                <th scope="row">{name}</th>
                <td>{record.totals[kind]?.games ?? 0}</td>
                <td>{record.totals[kind]?.wins ?? 0}</td>
              </tr>
            ))}
          </tbody>
        </table>
        <ul id="recent" class="links" aria-label={_("Recent games")}>
          {record.recent.map((game) => (
            <li key={game.replay}>
              <a href={`${PREFIX}/g/${game.replay}`}>
                <span translate={false}>{outcome(game)}</span>
                <LocalTime at={game.at} short />
              </a>
            </li>
          ))}
        </ul>
      </div>
    </details>
  );
}

/** @param {{code: string}} props For someone who finds their room closed, and may have been away when its game ended. */
export function LastGame({ code }) {
  const game = useLoaded(fetchOwn)?.record?.recent.find(({ room }) => room === code);
  if (!game) return null;
  return (
    <div id="last-game" class="rows">
      <p translate={false}>{_("Your last game here: {outcome}", { outcome: outcome(game) })}</p>
      <Link words={_("Watch the replay")} to={`/g/${game.replay}`} />
    </div>
  );
}
