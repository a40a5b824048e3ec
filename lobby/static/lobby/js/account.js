/**
 * The account that this browser is logged in to, as it was when the page was served.
 *
 * The server knows where an account sits and what it has played, so the browser keeps neither, and logging out leaves
 * nothing of them for the next person.
 *
 * @typedef {{code: string, name: string, avatar: string, left: boolean, in_use: boolean}} AccountSeat
 * @typedef {{token: string, name: string, seat: AccountSeat | null}} Account
 */

/** @type {Account | null} */
export const account = JSON.parse(document.getElementById("account")?.textContent ?? "null");

/** Unless they have left it to a stand-in. */
export const heldSeat = account?.seat?.left ? null : (account?.seat ?? null);

/** @param {string} token */
export function isLogin(token) {
  return token.startsWith("login.");
}
