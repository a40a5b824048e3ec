/**
 * The account that this browser is logged in to, as it was when the page was served.
 *
 * An account's seat and past games are kept on the server only, so that logging out leaves nothing in the browser.
 *
 * @typedef {{code: string, name: string, avatar: string, left: boolean, in_use: boolean}} AccountSeat
 * @typedef {{token: string, name: string, seat: AccountSeat | null}} Account
 */

/** @type {Account | null} */
export const account = JSON.parse(document.getElementById("account")?.textContent ?? "null");

/** The account's seat, unless its owner left in mid-game and the computer is playing their cards. */
export const heldSeat = account?.seat?.left ? null : (account?.seat ?? null);
