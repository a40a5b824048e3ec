/** What the account pages do with the seats and games that this browser had as a guest. */

import { useState } from "#preact";
import { connectUnseen } from "../net/connect.js";
import { isAccountToken } from "../room/session.js";
import { Checkbox } from "../shared/fields.jsx";
import { useChange, useEvent, useLoaded } from "../shared/hooks.js";
import { _, list, ngettext } from "../shared/i18n.js";
import { PREFIX } from "../shared/site.js";
import { savedSeats, tabSeat } from "../shared/storage.js";
import { announceLogin } from "./account.js";
import { fetchGuestSeats, fetchGuestStats, gameTokens } from "./guest-stats.js";
import { completeLogin, tickedSeats, transferMarkedSeat } from "./seat-transfer.js";

const MAX_NAMES_SHOWN = 3;

/** @param {{id: string}} props Logging out and changing the password lead to an account page, so each tells the other tabs. */
export function AnnounceLogin({ id }) {
  useChange(id, () => {
    if (!id) return announceLogin("");
    completeLogin(id);
    transferMarkedSeat(id);
  });
  return null;
}

/** One seat for each room: this tab's, or else the last one used. */
async function seatsToOffer() {
  const tab = tabSeat().get();
  const free = savedSeats().filter((seat) => !seat.account);
  const known = await fetchGuestSeats(free.map(({ token }) => token));
  const open = free.filter(({ token }) => known?.[token]?.some((seat) => !seat.finished) ?? token === tab?.token);
  open.sort((a, b) => Number(b.token === tab?.token) - Number(a.token === tab?.token));
  return open.filter((seat) => seat === open.find(({ code }) => code === seat.code));
}

/** @param {{resent: boolean, claiming: string}} props The form has come back with an error, and is to be ticked as it was. */
export function GuestChoices({ resent, claiming }) {
  const [seats = [], stats] = [useLoaded(seatsToOffer), useLoaded(fetchGuestStats)];
  const [changed, setChanged] = useState(/** @type {Record<string, boolean>} */ ({}));
  const [claims, setClaims] = useState(Boolean(claiming));
  const isTicked = (/** @type {string} */ token) => changed[token] ?? (!resent || tickedSeats.get().includes(token));
  useEvent("submit", () => tickedSeats.set(seats.map(({ token }) => token).filter(isTicked)));
  // Someone who came here from their table stays connected to it, so that they lose neither their seat nor the game.
  useChange(null, () => {
    const tab = tabSeat().get();
    const fromTable = tab && new URLSearchParams(location.search).get("next") === `${PREFIX}/r/${tab.code}`;
    if (fromTable && !isAccountToken(tab.token)) connectUnseen(tab.token);
  });
  const games =
    stats?.claimable &&
    ngettext(
      "Add the game played in this browser as {names} to my account",
      "Add the {count} games played in this browser as {names} to my account",
      stats.claimable,
      { names: list(stats.names.slice(0, MAX_NAMES_SHOWN)) },
    );
  return (
    <div class="rows" translate={false}>
      {seats.map(({ token, code, name }) => (
        <Checkbox
          key={token}
          label={_("Keep my seat in room {code} as {name}", { code: code.toUpperCase(), name })}
          checked={isTicked(token)}
          onChange={(on) => setChanged({ ...changed, [token]: on })}
        />
      ))}
      {games ? <Checkbox label={games} checked={claims} onChange={setClaims} /> : null}
      {claims && <input type="hidden" name="tokens" value={gameTokens.get().join(" ")} />}
    </div>
  );
}
