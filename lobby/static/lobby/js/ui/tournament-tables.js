/**
 * Every table of the round at a glance. A few are each a card. Many are each a small tile, and then the organiser also
 * gets the cards of those that are held up.
 *
 * @import {SeatStatus, TableStatus, Tournament} from "../net/protocol.js"
 *
 * @typedef {((table: string) => void) | undefined} Watch
 */

import { byId, draw, h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { bookCount } from "../text/event-text.js";
import { minutesAndSeconds, msUntil } from "./countdown.js";
import { avatar } from "./player-badges.js";
import { nameLabel } from "./untranslated.js";

const MOST_CARDS = 18;
/** A player who has had the turn for this long is holding their table up. */
const SLOW_MS = 15_000;
const REDRAW_MS = 1000;
let redraw = 0;

/**
 * @param {Tournament} tournament
 * @param {TableStatus[]} statuses They come in a frame of their own, so they may still be the last round's.
 * @param {Watch} watch
 */
export function drawTables(tournament, statuses, watch) {
  clearTimeout(redraw);
  const place = byId("tables");
  if (tournament.phase !== "playing") return draw(place);
  // A turn becomes slow without any frame to say so.
  redraw = window.setTimeout(() => drawTables(tournament, statuses, watch), REDRAW_MS);
  const codes = new Set(tournament.tables.map(({ code }) => code));
  const tables = statuses.filter(({ code }) => codes.has(code));
  const { paused } = tournament;
  const count = tournament.tables.length;
  const many = count > MOST_CARDS;
  const heldUp = tables.filter((table) => isHeldUp(table, paused));
  const cards = many ? heldUp.slice(0, watch ? MOST_CARDS : 0) : tables;
  const done = tournament.tables.filter((table) => table.done).length;

  const columns = count <= 3 ? count : count <= 8 ? Math.ceil(count / 2) : Math.ceil(count / 3);
  const seats = Math.max(0, ...tables.map((table) => table.seats.length));
  const shape = { "--columns": columns, "--rows": Math.ceil(count / columns), "--seats": seats };
  const tileColumns = Math.ceil(Math.sqrt(count * 1.6));
  place.classList.toggle("many", many);
  draw(
    place,
    h(
      "p.tables-done",
      {},
      _("Tables finished: {done} of {count}", { done, count }),
      many && heldUp.length > 0 && h("span.tag.alert", {}, _("Held up: {count}", { count: heldUp.length })),
    ),
    many &&
      h(
        "ul.table-tiles",
        { "--columns": tileColumns, "data-key": "tiles" },
        tables.map((table) => tile(table, paused, watch)),
      ),
    cards.length > 0 &&
      h(
        "ul.table-cards",
        { ...shape, "data-key": "cards" },
        cards.map((table) => card(table, paused, watch)),
      ),
  );
}

/**
 * @param {TableStatus} table
 * @param {boolean} paused
 * @returns {number} For how many seconds its turn has lasted, if that is too long. Otherwise 0.
 */
function slowSeconds({ done, turn_since: since }, paused) {
  const ms = -msUntil(since);
  return done || paused || ms < SLOW_MS ? 0 : Math.floor(ms / 1000);
}

/**
 * @param {TableStatus} table
 * @param {boolean} paused
 */
function isHeldUp(table, paused) {
  return slowSeconds(table, paused) > 0 || (!table.done && table.seats.some((seat) => seat.away));
}

/**
 * @param {TableStatus} table
 * @param {boolean} paused
 */
function attributes(table, paused) {
  const books = table.seats.reduce((sum, seat) => sum + seat.books, 0);
  const progress = table.done ? 1 : books / table.books_in_all;
  const state = table.done ? "done" : isHeldUp(table, paused) ? "held-up" : "playing";
  return { "data-key": table.code, "data-state": state, "--progress": `${Math.round(progress * 100)}%` };
}

/**
 * @param {TableStatus} table
 * @param {boolean} paused
 * @param {Watch} watch
 */
function tile(table, paused, watch) {
  const { number, code, done, seats } = table;
  const title = seats.map(({ name }) => name).join(", ");
  const label = _("Watch table {number}", { number });
  const face =
    watch && !done
      ? h("button", { title, "aria-label": label, onclick: () => watch(code) }, number)
      : h("span", { title }, done ? icon("tick") : number);
  return h("li", attributes(table, paused), face);
}

/**
 * @param {TableStatus} table
 * @param {boolean} paused
 * @param {Watch} watch
 */
function card(table, paused, watch) {
  const { number, code, done, seats, active } = table;
  const slow = slowSeconds(table, paused);
  const label = _("Watch table {number}", { number });
  const header = h(
    "header",
    {},
    h("h2", {}, _("Table {number}", { number })),
    done && h("span.tag", {}, icon("tick"), _("Finished")),
    slow > 0 && h("span.tag.alert", { title: _("How long this turn has taken") }, minutesAndSeconds(slow)),
    watch && !done && h("button.round", { "aria-label": label, title: label, onclick: () => watch(code) }, icon("eye")),
  );
  const rows = seats.map((seat, place) => seatRow(seat, !done && place === active, done));
  return h("li.felt", attributes(table, paused), header, h("ul", {}, rows), h("div.progress"));
}

/**
 * @param {SeatStatus} seat
 * @param {boolean} active
 * @param {boolean} done
 */
function seatRow({ name, avatar: animal, books, bot, away }, active, done) {
  return h(
    "li",
    { "data-active": active },
    avatar({ avatar: animal ?? "" }),
    nameLabel(name),
    bot && icon("bot"),
    away && !done && h("span.tag.alert", {}, _("Away")),
    active && h("span.visually-hidden", {}, _("{name}'s turn", { name })),
    h("b", { "aria-hidden": "true" }, books),
    h("span.visually-hidden", {}, bookCount(books)),
  );
}
