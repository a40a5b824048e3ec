/**
 * The home page's links back to the rooms in which this browser has a seat.
 *
 * @import {OwnSeat} from "../shared/storage.js"
 */

import { fetchRoomPhase } from "../net/http-queries.js";
import { account, fetchAccount, guestSeats } from "../people/account.js";
import { Avatar } from "../people/badges.jsx";
import { fetchGuestSeats } from "../people/guest-stats.js";
import { completeLogin, transferMarkedSeat } from "../people/seat-transfer.js";
import { useLoaded, useVisits } from "../shared/hooks.js";
import { _ } from "../shared/i18n.js";
import { Tag } from "../shared/parts.jsx";
import { PREFIX } from "../shared/site.js";
import { goTo, pendingCommand, tabSeat, updateSeat } from "../shared/storage.js";

export function SavedSeats() {
  const visits = useVisits();
  const seats = useLoaded(async () => [...(await accountSeats(visits > 0)), ...(await openGuestSeats())], visits);
  return (
    <div id="your-seats" class="buttons" aria-busy={!seats}>
      {seats?.map((seat) => (
        <a
          key={seat.token + seat.code}
          class="button plain"
          href={`${PREFIX}/r/${seat.code}`}
          translate={false}
          onClick={(click) => goBack(click, seat)}
        >
          <Avatar of={seat} />
          {_("Back to room {code} as {name}", { code: seat.code.toUpperCase(), name: seat.name })}
          {seat.kept && <Tag words={_("Kept")} />}
        </a>
      ))}
    </div>
  );
}

/**
 * @param {MouseEvent} click
 * @param {OwnSeat} seat
 */
function goBack(click, { token, code, left }) {
  if (click.ctrlKey || click.metaKey || click.shiftKey) return;
  click.preventDefault();
  tabSeat().set({ token, code });
  pendingCommand.set(left ? { AskForSeat: code } : null);
  goTo(`/r/${code}`);
}

/** @param {boolean} stale Whether they may have changed since the page was served. */
async function accountSeats(stale) {
  if (!account) return [];
  if (!stale) completeLogin(account.id);
  const { token } = account;
  const current = (await transferMarkedSeat(account.id)) || stale ? await fetchAccount() : account;
  return current?.seats.filter((seat) => !seat.finished).map((seat) => ({ ...seat, token })) ?? [];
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
