/**
 * Gives a guest's seat to the account that they log in to.
 *
 * The login form notes the seats that were ticked, and the first page after it marks them with the account's id. A
 * marked seat is then moved as it would be to another device: the guest's token offers it and the account's claims it.
 * That needs the guest to be seated and the account to be free, so the mark stays until both are so.
 *
 * @import {Account} from "./account.js"
 * @import {OwnSeat} from "../shared/storage.js"
 */

import { announceLogin, fetchAccount, heldSeat } from "./account.js";
import { connectUnseen } from "../net/connect.js";
import { forgetSeats, savedSeats, stored, updateSeat } from "../shared/storage.js";

/** The tokens of the seats that were ticked when a login form was last sent from this tab. */
export const tickedSeats = stored("sessionStorage", "ticked", /** @type {string[]} */ ([]));

/**
 * For any page that a login can lead to.
 *
 * @param {string} id The account's.
 */
export function completeLogin(id) {
  for (const token of tickedSeats.get()) updateSeat(token, { account: id });
  tickedSeats.set([]);
  announceLogin(id);
}

/**
 * @param {string} id The account's.
 * @returns {Promise<boolean>} Whether there was a seat to move. A tab that shows it may have moved it first.
 */
export async function transferMarkedSeat(id) {
  const marked = savedSeats().filter((seat) => seat.account === id && !seat.left);
  const account = marked.length ? await fetchAccount() : null;
  if (account?.id !== id) return false;
  for (const seat of marked) if (await transferSeat(seat, account)) break;
  return true;
}

/**
 * @param {OwnSeat} seat
 * @param {Account} account
 * @returns {Promise<boolean>} Whether it was moved.
 */
export async function transferSeat({ token, code }, account) {
  const held = heldSeat(account);
  if (held && (held.in_use || held.code === code)) return false;
  let secret = "";
  const guest = connectUnseen(token, (frame) => (secret = frame.Update?.room?.handover?.secret ?? ""));
  await guest.send("OfferSeat");
  guest.end();
  if (!secret) return false;

  const holder = connectUnseen(account.token);
  if (held) await holder.send("LeaveLobby");
  const refusal = await holder.send({ ClaimSeat: { code, secret } });
  holder.end();
  if (!refusal) forgetSeats((seat) => seat.token === token);
  return !refusal;
}
