/**
 * The tournament at a glance, for its organiser and its big screen: the invitation, the round's tables, or the podium.
 * A few tables are each a card. Many are each a small tile, and the organiser also gets the cards of those held up.
 *
 * @import {TableStatus, Tournament} from "../net/protocol.js"
 *
 * @typedef {{tournament: Tournament, statuses: TableStatus[], watch?: (table: string) => void}} Props
 * @typedef {TableStatus & {slow: number, state: string, style: Record<string, string>}} Shown `slow` is in seconds.
 */

import { bookCount } from "../narration/event-text.js";
import { Avatar } from "../people/badges.jsx";
import { Invitation } from "../room/invitation.jsx";
import { minutesAndSeconds } from "../shared/clock.js";
import { useNow } from "../shared/countdown.jsx";
import { _, list } from "../shared/i18n.js";
import { Icon, IconButton, Name, Tag } from "../shared/parts.jsx";
import { stageOf } from "./layout.jsx";
import { Podium } from "./standings.jsx";

const MOST_CARDS = 18;
/** A player who has had the turn for this long is holding their table up. */
const SLOW_SECONDS = 15;

/** @param {Props} props */
export function Board(props) {
  const { tournament } = props;
  const stage = stageOf(tournament);
  if (stage === "joining")
    return <Invitation id="tournament-invitation" code={tournament.code} title={_("Join with this code")} />;
  return stage === "playing" ? (
    <Tables {...props} />
  ) : (
    stage === "finished" && <Podium standings={tournament.standings} />
  );
}

/** @param {Props} props */
function Tables({ tournament, statuses, watch }) {
  // A turn becomes slow without any frame to say so.
  const now = useNow(1000);
  const codes = new Set(tournament.tables.map(({ code }) => code));
  const tables = statuses
    .filter(({ code }) => codes.has(code))
    .map((table) => {
      const { done, seats } = table;
      const seconds = Math.floor((now - table.turn_since) / 1000);
      const slow = done || tournament.paused || seconds < SLOW_SECONDS ? 0 : seconds;
      const progress = done ? 1 : seats.reduce((sum, seat) => sum + seat.books, 0) / table.books_in_all;
      const state = done ? "done" : slow || seats.some((seat) => seat.away) ? "held-up" : "playing";
      return { ...table, slow, state, style: { "--progress": `${Math.round(progress * 100)}%` } };
    });
  const [count, done] = [codes.size, tournament.tables.filter((table) => table.done).length];
  const [many, heldUp] = [count > MOST_CARDS, tables.filter(({ state }) => state === "held-up")];
  const cards = many ? heldUp.slice(0, watch ? MOST_CARDS : 0) : tables;
  const columns = count <= 3 ? count : count <= 8 ? Math.ceil(count / 2) : Math.ceil(count / 3);
  const shape = {
    "--columns": columns,
    "--rows": Math.ceil(count / columns),
    "--seats": Math.max(0, ...tables.map((table) => table.seats.length)),
  };
  return (
    <div id="tables" class={many ? "many" : ""}>
      <p class="tables-done">
        {_("Tables finished: {done} of {count}", { done, count })}
        {many && heldUp.length > 0 && <Tag kind="alert" words={_("Held up: {count}", { count: heldUp.length })} />}
      </p>
      {many && (
        <ul class="table-tiles" style={{ "--columns": Math.ceil(Math.sqrt(count * 1.6)) }}>
          {tables.map(({ code, number, done, seats, state, style }) => (
            <li key={code} data-state={state} style={style} title={list(seats.map(({ name }) => name))}>
              {watch && !done ? (
                <button aria-label={_("Watch table {number}", { number })} onClick={() => watch(code)}>
                  {number}
                </button>
              ) : (
                <span>{done ? <Icon name="tick" /> : number}</span>
              )}
            </li>
          ))}
        </ul>
      )}
      {cards.length > 0 && (
        <ul class="table-cards" style={shape}>
          {cards.map((table) => (
            <TableCard key={table.code} table={table} watch={watch} />
          ))}
        </ul>
      )}
    </div>
  );
}

/** @param {{table: Shown, watch: Props["watch"]}} props */
function TableCard({ table: { number, code, done, seats, active, slow, state, style }, watch }) {
  return (
    <li class="felt" data-state={state} style={style}>
      <header>
        <h2>{_("Table {number}", { number })}</h2>
        {done && <Tag icon="tick" words={_("Finished")} />}
        {slow > 0 && (
          <span class="tag alert" title={_("How long this turn has taken")}>
            {minutesAndSeconds(slow)}
          </span>
        )}
        {watch && !done && (
          <IconButton icon="eye" label={_("Watch table {number}", { number })} onClick={() => watch(code)} />
        )}
      </header>
      <ul>
        {seats.map((seat, place) => (
          <li data-active={(!done && place === active) || null}>
            <Avatar of={seat} />
            <Name name={seat.name} />
            {seat.bot && <Icon name="bot" />}
            {seat.away && !done && <Tag kind="alert" words={_("Away")} />}
            <b aria-hidden="true">{seat.books}</b>
            <span class="visually-hidden">
              {bookCount(seat.books)} {!done && place === active && _("{name}'s turn", { name: seat.name })}
            </span>
          </li>
        ))}
      </ul>
      <div class="progress" />
    </li>
  );
}
