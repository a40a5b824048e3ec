/**
 * What this browser remembers: preferences, and the tokens of its seats.
 *
 * @import {Command} from "./protocol.js"
 */

import { PREFIX } from "./site.js";

const MAX_SEATS = 12;
const SEAT_LIFE_MS = 24 * 3600 * 1000;

/**
 * A JSON value in web storage. Where storage is blocked or full, it lasts as long as the page.
 *
 * @template T
 * @param {"localStorage" | "sessionStorage"} area
 * @param {string} name
 * @param {T} initial
 */
export function stored(area, name, initial) {
  // Servers under different paths of one host share the browser's storage, but not their rooms or tokens.
  const key = `gofish${PREFIX}.${name}`;
  let unsaved = initial;
  return {
    /** @returns {T} */
    get() {
      try {
        return JSON.parse(window[area].getItem(key) ?? "null") ?? unsaved;
      } catch {
        return unsaved;
      }
    },
    /** @param {T} value */
    set(value) {
      try {
        window[area].setItem(key, JSON.stringify(value));
      } catch {
        unsaved = value;
      }
    },
  };
}

export const preferences = {
  nickname: stored("localStorage", "nickname", ""),
  sound: stored("localStorage", "sound", true),
  narration: stored("localStorage", "narration", false),
  /** Scales how long each part of a move is shown. */
  pace: stored("localStorage", "pace", 1),
  computer: stored("localStorage", "computer", { level: "medium", bots: 2, rules: "standard" }),
  /** The last list that a room accepted, as it was pasted. */
  words: stored("localStorage", "words", ""),
};

/**
 * @typedef {{token: string, code: string, name: string, avatar: string, waiting?: boolean, left?: boolean}} OwnSeat
 *   `waiting` for a game to start, when last seen; `left` in mid-game, to a stand-in.
 * @typedef {OwnSeat & {at: number}} SavedSeat
 */

/**
 * Who this tab is. Each tab has its own, so that one computer can hold two players.
 *
 * @param {boolean} [bigScreen] It never borrows a player's token, or it would show the room their cards.
 */
export function tabSeat(bigScreen = false) {
  const nobody = /** @type {{token: string, code: string} | null} */ (null);
  return stored("sessionStorage", bigScreen ? "screen" : "seat", nobody);
}

/** The command with which the home page wants a room opened. It isn't in the URL, or a link could open rooms. */
export const tabErrand = stored("sessionStorage", "errand", /** @type {Command | null} */ (null));

const seats = stored("localStorage", "seats", /** @type {SavedSeat[]} */ ([]));

/** The newest first. */
export function savedSeats() {
  return seats.get().filter((seat) => Date.now() - seat.at < SEAT_LIFE_MS);
}

/** @param {OwnSeat} seat */
export function saveSeat(seat) {
  const others = savedSeats().filter(({ token }) => token !== seat.token);
  seats.set([{ ...seat, at: Date.now() }, ...others].slice(0, MAX_SEATS));
}

/** @param {(seat: SavedSeat) => boolean} matches */
export function forgetSeats(matches) {
  seats.set(savedSeats().filter((seat) => !matches(seat)));
}
