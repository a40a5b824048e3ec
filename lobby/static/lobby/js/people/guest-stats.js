/**
 * A guest's record. The server stores each finished game under its guests' player ids, and the browser keeps the
 * tokens that prove them. So a game that ended while the guest was away is found too, and an account can claim it.
 *
 * @import {Seat} from "../net/protocol.js"
 * @import {KnownSeat} from "./account.js"
 */

import { PREFIX } from "../shared/site.js";
import { stored } from "../shared/storage.js";

export const MAX_RECENT_GAMES = 20;
/** One for each room played in. They must all fit in one request. */
export const MAX_TOKENS = 2000;
/** @type {OpponentKind[]} */
export const OPPONENT_KINDS = ["easy", "medium", "hard", "people"];

/**
 * @typedef {NonNullable<Seat["level"]> | "people"} OpponentKind
 * @typedef {Partial<Record<OpponentKind, {games: number, wins: number}>>} Totals
 * @typedef {{replay: string, at: number, won: boolean, tied?: boolean, rivals: string[], room?: string}} PastGame
 * @typedef {{totals: Totals, recent: PastGame[]}} GuestStats
 * @typedef {GuestStats & {claimable: number, names: string[]}} ProvenStats `names` are those that were played under.
 */

/** The newest first. */
export const gameTokens = stored("localStorage", "game-tokens", /** @type {string[]} */ ([]));
/** Games that were stored without a player id. Only this browser knows whose they were. */
const unproven = stored("localStorage", "record", /** @type {GuestStats} */ ({ totals: {}, recent: [] }));

/** @param {string} token A guest's, which has a seat and so may be dealt in. */
export function rememberToken(token) {
  if (!gameTokens.get().includes(token)) gameTokens.set([token, ...gameTokens.get()].slice(0, MAX_TOKENS));
}

/** @returns {Promise<ProvenStats>} The games that no account has claimed. */
export async function fetchGuestStats() {
  const { totals, recent } = unproven.get();
  /** @type {ProvenStats} */
  const proven = (await query("games", gameTokens.get())) ?? { totals: {}, recent: [], claimable: 0, names: [] };
  const sums = OPPONENT_KINDS.map((kind) => {
    const [a, b] = [totals[kind], proven.totals[kind]];
    return [kind, { games: (a?.games ?? 0) + (b?.games ?? 0), wins: (a?.wins ?? 0) + (b?.wins ?? 0) }];
  });
  const newest = [...proven.recent, ...recent].slice(0, MAX_RECENT_GAMES);
  return { ...proven, totals: Object.fromEntries(sums), recent: newest };
}

/**
 * @param {string[]} tokens
 * @returns {Promise<Record<string, KnownSeat[]> | null>} By token, or null if the server doesn't say.
 */
export function fetchGuestSeats(tokens) {
  return query("seats", tokens);
}

/**
 * @param {string} subject
 * @param {string[]} tokens
 */
async function query(subject, tokens) {
  if (!tokens.length) return null;
  try {
    const body = new URLSearchParams({ tokens: tokens.join(" ") });
    return await (await fetch(`${PREFIX}/guest/${subject}`, { method: "POST", body })).json();
  } catch {
    return null;
  }
}
