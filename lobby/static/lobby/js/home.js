/**
 * The home page: the ways to start, the open rooms, and this browser's seats and record.
 *
 * @import {Command} from "./protocol.js"
 */

import { account, heldSeat } from "./account.js";
import { byId, draw, h } from "./dom.js";
import { _, list } from "./i18n.js";
import { phaseOf } from "./lookup.js";
import { LEVELS, avatar, levelFor } from "./people.js";
import { OPPOSITIONS, record } from "./record.js";
import { PREFIX } from "./site.js";
import { forgetSeats, preferences, savedSeats, tabErrand, tabSeat } from "./storage.js";

const REFRESH_MS = 3000;
const MAX_SEATS_SHOWN = 3;
/** By default, a room that has been idle for longer has closed. */
const SEAT_SHOWN_MS = 3600 * 1000;

/** @param {Command} command */
function openRoom(command) {
  tabErrand.set(command);
  location.assign(`${PREFIX}/new`);
}

function wireName() {
  const nickname = byId("nickname", HTMLInputElement);
  nickname.value ||= preferences.nickname.get();
  nickname.oninput = () => preferences.nickname.set(nickname.value.trim());
}

function wireForms() {
  const form = byId("computer", HTMLFormElement);
  for (const [name, value] of Object.entries(preferences.computer.get())) form[name].value = String(value);
  form.rules.onchange = () => (form.level.value = levelFor(form.rules.value));
  form.level.onchange = () => (form.rules.onchange = null);
  form.onsubmit = (event) => {
    event.preventDefault();
    const choice = { level: form.level.value, bots: Number(form.bots.value), rules: form.rules.value };
    preferences.computer.set(choice);
    openRoom({ PlayComputer: choice });
  };
  byId("new-room").onclick = () => openRoom("CreateLobby");
}

async function drawSeats() {
  const recent = savedSeats().filter((seat) => Date.now() - seat.at < SEAT_SHOWN_MS);
  // A seat that was left is kept only while its stand-in plays.
  const kept = await Promise.all(recent.map(async (seat) => !seat.left || (await phaseOf(seat.code)) === "playing"));
  forgetSeats(({ token }) => recent.some((seat, place) => seat.token === token && !kept[place]));
  const seats = recent.filter((_seat, place) => kept[place]);
  const own = account && heldSeat ? [{ ...heldSeat, token: account.token }] : [];
  const links = [...own, ...seats].slice(0, MAX_SEATS_SHOWN).map((seat) => {
    const words = _("Back to room {code} as {name}", { code: seat.code.toUpperCase(), name: seat.name });
    const claim = () => tabSeat().set({ token: seat.token, code: seat.code });
    return h("a.button.plain", { href: `${PREFIX}/r/${seat.code}`, onclick: claim }, avatar(seat), words);
  });
  draw(byId("your-seats"), links);
}

function drawRecord() {
  const { totals, recent } = record.get();
  const names = { ...LEVELS, people: _("People") };
  const rows = OPPOSITIONS.map((against) => {
    const { games, wins } = totals[against] ?? { games: 0, wins: 0 };
    return h("tr", {}, h("th", { scope: "row" }, names[against]), h("td", {}, games), h("td", {}, wins));
  });
  const dates = new Intl.DateTimeFormat(document.documentElement.lang, { month: "short", day: "numeric" });
  const games = recent.map(({ replay, won, rivals, at }) => {
    const values = { names: list(rivals) };
    const words = won ? _("Won against {names}", values) : _("Played {names}", values);
    const href = `${PREFIX}/g/${replay}`;
    return h("li", {}, h("a", { href }, h("span", {}, words), h("time", {}, dates.format(at))));
  });
  byId("record").hidden = account !== null || !recent.length;
  draw(byId("totals"), rows);
  draw(byId("recent"), games);
}

async function refreshRooms() {
  const response = document.hidden ? null : await fetch(`${PREFIX}/rooms`).catch(() => null);
  const markup = response?.ok && (await response.text().catch(() => ""));
  if (markup) draw(byId("open-rooms"), [...new DOMParser().parseFromString(markup, "text/html").body.children]);
  setTimeout(refreshRooms, REFRESH_MS);
}

if (!account) wireName();
wireForms();
// Also when the Back button brings the page out of the browser's cache.
addEventListener("pageshow", () => [drawSeats(), drawRecord()]);
setTimeout(refreshRooms, REFRESH_MS);
