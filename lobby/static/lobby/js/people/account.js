/**
 * The account that this browser is logged in to.
 *
 * An account's seats and past games are kept on the server only, so that logging out leaves nothing in the browser.
 *
 * @typedef {object} KnownSeat A seat as the server describes it.
 * @property {string} code
 * @property {string} name
 * @property {string} avatar
 * @property {boolean} left Its owner isn't in the room: the computer is playing their cards, or the room is kept.
 * @property {boolean} in_use Its owner is dealt in, or is connected on some device.
 * @property {boolean} kept
 * @property {boolean} finished The game there is over, and nobody has stayed.
 *
 * @typedef {{id: string, token: string, name: string, seats: KnownSeat[]}} Account
 */

import { PREFIX, site } from "../shared/site.js";
import { savedSeats, stored } from "../shared/storage.js";

/** As it was when the page was served. */
export const { account } = site;

/** Tells this browser's other tabs who is logged in. `at` makes a new login to the same account a change too. */
export const lastLogin = stored("localStorage", "login", { id: "", at: 0 });

/** @param {string} id The account's, or empty for nobody. */
export function announceLogin(id) {
  lastLogin.set({ id, at: Date.now() });
}

/** @returns {Promise<Account | null>} As it is now. Null also if the server doesn't say. */
export async function fetchAccount() {
  try {
    return await (await fetch(`${PREFIX}/account/current`)).json();
  } catch {
    return null;
  }
}

/**
 * The seat of the room that the account is in. It can be in only one.
 *
 * @param {Account | null} account
 */
export function heldSeat(account) {
  return account?.seats.find((seat) => !seat.left);
}

/** The guests' seats that this page may offer. One that was given to an account is hidden from everyone else. */
export function guestSeats() {
  return savedSeats().filter((seat) => !seat.account || seat.account === account?.id);
}
