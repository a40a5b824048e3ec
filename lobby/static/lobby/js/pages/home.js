/**
 * The home page: the ways to start a game, the open rooms, and this browser's saved seats and statistics.
 *
 * @import {CommandBody} from "../net/protocol.js"
 */

import { byId, draw, h } from "../lib/dom.js";
import { _, list } from "../lib/i18n.js";
import { PREFIX } from "../lib/url-prefix.js";
import { fetchRoomPhase } from "../net/http-queries.js";
import { account, heldSeat } from "../state/account.js";
import { OPPONENT_KINDS, guestStats } from "../state/guest-stats.js";
import { forgetSeats, pendingCommand, preferences, savedSeats, tabSeat } from "../state/storage.js";
import { LEVELS, avatar, levelFor } from "../ui/player-badges.js";

const REFRESH_MS = 3000;
const MAX_SEATS_SHOWN = 3;
/** Older seats aren't offered, since by default a room closes after being idle for this long. */
const SEAT_SHOWN_MS = 3600 * 1000;

/** @param {CommandBody} command */
function openRoom(command) {
  pendingCommand.set(command);
  location.assign(`${PREFIX}/new`);
}

function initNameField() {
  const nickname = byId("nickname", HTMLInputElement);
  nickname.value ||= preferences.nickname.get();
  nickname.oninput = () => preferences.nickname.set(nickname.value.trim());
}

function initForms() {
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
  // A seat that was left in mid-game can be taken back only until that game ends.
  const kept = await Promise.all(
    recent.map(async (seat) => !seat.left || (await fetchRoomPhase(seat.code)) === "playing"),
  );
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

function drawStats() {
  const { totals, recent } = guestStats.get();
  const names = { ...LEVELS, people: _("People") };
  const rows = OPPONENT_KINDS.map((against) => {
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

if (!account) initNameField();
initForms();
// `pageshow` fires on loading, and also when the Back button restores the page from the browser's cache.
addEventListener("pageshow", () => [drawSeats(), drawStats()]);
setTimeout(refreshRooms, REFRESH_MS);
