/**
 * What this browser remembers: preferences, and the tokens of its seats.
 *
 * @import {CommandBody} from "../net/protocol.js"
 */

import { PREFIX } from "../lib/url-prefix.js";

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
  /** The last list of words for cards that a room accepted, as it was pasted. */
  words: stored("localStorage", "words", ""),
};

/**
 * @typedef {{token: string, code: string, name: string, avatar: string, waiting?: boolean, left?: boolean}} OwnSeat
 *   `waiting`: no game had started when the seat was last seen. `left`: its owner left it to the computer in mid-game.
 * @typedef {OwnSeat & {at: number}} SavedSeat
 */

/**
 * This tab's token and room. Each tab has its own, so that two people can play on one computer.
 *
 * @param {boolean} [bigScreen] A big screen has its own key, since with a player's token it would show their cards.
 */
export function tabSeat(bigScreen = false) {
  const nobody = /** @type {{token: string, code: string} | null} */ (null);
  return stored("sessionStorage", bigScreen ? "screen" : "seat", nobody);
}

/** The command that the home page leaves for the room page to send. If it were in the URL, a link could open rooms. */
export const pendingCommand = stored("sessionStorage", "errand", /** @type {CommandBody | null} */ (null));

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
