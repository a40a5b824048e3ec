/** The forms that sign up and log in. They offer to take along the seats and games that this browser had as a guest. */

import { byId, draw, h } from "../lib/dom.js";
import { _, list, ngettext } from "../lib/i18n.js";
import { PREFIX } from "../lib/url-prefix.js";
import { connectUnseen } from "../state/connect.js";
import { fetchGuestSeats, fetchGuestStats, gameTokens } from "../state/guest-stats.js";
import { tickedSeats } from "../state/seat-transfer.js";
import { isAccountToken } from "../state/session.js";
import { savedSeats, tabSeat } from "../state/storage.js";

const MAX_NAMES_SHOWN = 3;
const form = byId("login-form", HTMLFormElement);
const tab = tabSeat().get();
/** The form has come back with an error, and its boxes are to be ticked as they were. */
const resent = form.hasAttribute("data-resent");

/**
 * @param {Parameters<typeof h>[1]} attributes
 * @param {string} words
 */
function checkbox(attributes, words) {
  return h("label.choice", { translate: "no" }, h("input", { type: "checkbox", ...attributes }), words);
}

/** One seat for each room: this tab's, or else the last one used. */
async function offerSeats() {
  const free = savedSeats().filter((seat) => !seat.account);
  const known = await fetchGuestSeats(free.map(({ token }) => token));
  const open = free.filter(({ token }) => known?.[token]?.some((seat) => !seat.finished) ?? token === tab?.token);
  open.sort((a, b) => Number(b.token === tab?.token) - Number(a.token === tab?.token));
  const boxes = open
    .filter((seat) => seat === open.find(({ code }) => code === seat.code))
    .map(({ token, code, name }) => {
      const words = _("Keep my seat in room {code} as {name}", { code: code.toUpperCase(), name });
      return checkbox({ value: token, checked: !resent || tickedSeats.get().includes(token) }, words);
    });
  draw(byId("guest-seats"), boxes);
  form.onsubmit = () => {
    tickedSeats.set(
      [...byId("guest-seats").querySelectorAll("input")].flatMap((box) => (box.checked ? box.value : [])),
    );
  };
}

async function offerGames() {
  const { claimable, names } = await fetchGuestStats();
  if (!claimable) return;
  const words = ngettext(
    "Add the game played in this browser as {names} to my account",
    "Add the {count} games played in this browser as {names} to my account",
    claimable,
    { names: list(names.slice(0, MAX_NAMES_SHOWN)) },
  );
  const checked = form.hasAttribute("data-claiming");
  draw(byId("guest-games"), checkbox({ name: "tokens", value: gameTokens.get().join(" "), checked }, words));
}

// Someone who came here from their table stays connected to it, so that they lose neither their seat nor the game.
const fromTable = tab && new URLSearchParams(location.search).get("next") === `${PREFIX}/r/${tab.code}`;
if (fromTable && !isAccountToken(tab.token)) connectUnseen(tab.token);
offerSeats();
offerGames();
