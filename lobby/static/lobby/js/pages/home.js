/**
 * The home page: the ways to start a game, the open rooms, and this browser's saved seats and statistics.
 *
 * @import {CommandBody} from "../net/protocol.js"
 * @import {KnownSeat} from "../state/account.js"
 * @import {OwnSeat} from "../state/storage.js"
 */

import { byId, draw, h } from "../lib/dom.js";
import { _, ngettext } from "../lib/i18n.js";
import { PREFIX } from "../lib/url-prefix.js";
import { fetchRoomPhase } from "../net/http-queries.js";
import { account, fetchAccount, guestSeats } from "../state/account.js";
import { OPPONENT_KINDS, fetchGuestSeats, fetchGuestStats, gameTokens } from "../state/guest-stats.js";
import { completeLogin, transferMarkedSeat } from "../state/seat-transfer.js";
import { goTo, pendingCommand, pendingSetup, preferences, tabSeat, updateSeat } from "../state/storage.js";
import { LEVELS, avatar, levelFor } from "../ui/player-badges.js";
import { drawOrganised } from "./organised-list.js";
import { outcome } from "./past-games.js";

const REFRESH_MS = 3000;
const FOR_A_CHILD = /** @type {const} */ ({ rules: "little", faces: "pictures" });

/**
 * @param {CommandBody} command
 * @param {CommandBody} setupForChild
 */
function openRoom(command, setupForChild) {
  const child = preferences.child.get();
  // Such a room says its moves aloud, unless this browser has turned that off.
  if (child && !preferences.narration.get()) preferences.narration.set(null);
  pendingCommand.set(command);
  pendingSetup.set(child ? setupForChild : null);
  goTo("/new");
}

function initNameField() {
  const nickname = byId("nickname", HTMLInputElement);
  const save = () => preferences.nickname.set(nickname.value.trim());
  // On a slow connection the name may have been typed before this script arrived.
  if (nickname.value) save();
  else nickname.value = preferences.nickname.get();
  nickname.oninput = save;
}

function initForms() {
  const form = byId("computer", HTMLFormElement);
  const child = byId("child", HTMLInputElement);
  const saved = preferences.computer.get();
  for (const [name, value] of Object.entries(saved)) form[name].value = String(value);
  child.checked = preferences.child.get();

  // The level follows the rules only until the player has chosen one.
  let levelChosen = saved.level !== levelFor(saved.rules);
  let ownRules = saved.rules;
  const showChoices = () => {
    form.rules.disabled = child.checked;
    form.rules.value = child.checked ? FOR_A_CHILD.rules : ownRules;
    if (!levelChosen) form.level.value = levelFor(form.rules.value);
  };
  showChoices();
  form.level.onchange = () => (levelChosen = true);
  form.rules.onchange = () => {
    ownRules = form.rules.value;
    showChoices();
  };
  child.onchange = () => {
    preferences.child.set(child.checked);
    showChoices();
  };

  form.onsubmit = (event) => {
    event.preventDefault();
    const choice = { level: form.level.value, bots: Number(form.bots.value), rules: form.rules.value };
    preferences.computer.set({ ...choice, rules: ownRules, level: levelChosen ? choice.level : levelFor(ownRules) });
    const cards = child.checked ? FOR_A_CHILD : choice.rules === "families" && { deck: form.dataset.familiesDeck };
    openRoom({ PlayComputer: { ...choice, ...cards } }, { Configure: { chat: "phrases" } });
  };
  byId("new-room").onclick = () => openRoom("CreateLobby", { Configure: { ...FOR_A_CHILD, chat: "phrases" } });
}

/** @returns {Promise<OwnSeat[]>} The guests' seats that there is still reason to go back to. */
async function openGuestSeats() {
  const saved = guestSeats();
  const known = await fetchGuestSeats(saved.map(({ token }) => token));
  if (!known) return saved.filter((seat) => seat.kept || !seat.left);
  const open = await Promise.all(
    saved.map(async (seat) => {
      const own = known[seat.token]?.find(({ code }) => code === seat.code);
      if (own) {
        updateSeat(seat.token, { kept: own.kept, name: own.name });
        return own.finished ? [] : [{ ...seat, ...own }];
      }
      // Someone who was away at the deal has no seat, but can go back to wait for the next game.
      const phase = seat.waiting && !seat.left ? await fetchRoomPhase(seat.code) : "closed";
      if (phase === "playing") return [seat];
      if (phase) updateSeat(seat.token, { left: true, kept: false });
      return [];
    }),
  );
  return open.flat();
}

/** @param {KnownSeat[]} accountSeats */
async function drawSeats(accountSeats) {
  const own = accountSeats.flatMap((seat) => (account && !seat.finished ? { ...seat, token: account.token } : []));
  const links = [...own, ...(await openGuestSeats())].map((seat) => {
    const { token, code, name, left, kept } = seat;
    const words = _("Back to room {code} as {name}", { code: code.toUpperCase(), name });
    const onclick = (/** @type {MouseEvent} */ click) => {
      if (click.ctrlKey || click.metaKey || click.shiftKey) return;
      click.preventDefault();
      tabSeat().set({ token, code });
      pendingCommand.set(left ? { AskForSeat: code } : null);
      goTo(`/r/${code}`);
    };
    const tag = kept && h("small.tag", {}, _("Kept"));
    return h("a.button.plain", { href: `${PREFIX}/r/${code}`, translate: "no", onclick }, avatar(seat), words, tag);
  });
  draw(byId("your-seats"), links);
  byId("your-seats").removeAttribute("aria-busy");
}

async function drawStats() {
  const { totals, recent, claimable } = await fetchGuestStats();
  const names = { ...LEVELS, people: _("People") };
  const rows = OPPONENT_KINDS.map((against) => {
    const { games, wins } = totals[against] ?? { games: 0, wins: 0 };
    return h("tr", {}, h("th", { scope: "row" }, names[against]), h("td", {}, games), h("td", {}, wins));
  });
  const dates = new Intl.DateTimeFormat(document.documentElement.lang, { month: "short", day: "numeric" });
  const games = recent.map((game) => {
    const words = h("span", { translate: "no" }, outcome(game));
    return h("li", {}, h("a", { href: `${PREFIX}/g/${game.replay}` }, words, h("time", {}, dates.format(game.at))));
  });
  byId("record").hidden = !recent.length;
  draw(byId("totals"), rows);
  draw(byId("recent"), games);
  if (!account) return;
  const claim = byId("claim-games", HTMLFormElement);
  claim.hidden = !claimable;
  claim.tokens.value = gameTokens.get().join(" ");
  byId("claim").textContent = ngettext("Add {count} game to my account", "Add {count} games to my account", claimable);
}

/** @param {boolean} stale Whether the account's seats may have changed since the page was served. */
async function drawOwnParts(stale) {
  drawStats();
  drawOrganised();
  const changed = (account && (await transferMarkedSeat(account.id))) || stale;
  drawSeats((changed && account ? await fetchAccount() : account)?.seats ?? []);
}

async function refreshRooms() {
  const response = document.hidden ? null : await fetch(`${PREFIX}/rooms`).catch(() => null);
  const markup = response?.ok && (await response.text().catch(() => ""));
  if (markup) draw(byId("open-rooms"), [...new DOMParser().parseFromString(markup, "text/html").body.children]);
  setTimeout(refreshRooms, REFRESH_MS);
}

if (account) completeLogin(account.id);
else initNameField();
initForms();
// `pageshow` fires on loading, and also when the Back button restores the page from the browser's cache.
addEventListener("pageshow", ({ persisted }) => drawOwnParts(persisted));
document.addEventListener("visibilitychange", () => document.hidden || drawOwnParts(true));
setTimeout(refreshRooms, REFRESH_MS);
