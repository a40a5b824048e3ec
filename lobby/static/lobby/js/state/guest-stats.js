/**
 * A guest's totals and recent games, kept in their browser.
 *
 * A game is noted while it is being played and counted when its result is seen. So it counts once, however many tabs or
 * reloads show the result, and never for someone who took a player's name afterwards. As for an account, a game doesn't
 * count if it was abandoned, restored from a backup, or not stored by the server.
 *
 * @import {Room, Seat} from "../net/protocol.js"
 */

import { stored } from "./storage.js";

export const MAX_RECENT_GAMES = 20;
/** @type {OpponentKind[]} A game counts against the last of these that was at the table. */
export const OPPONENT_KINDS = ["easy", "medium", "hard", "people"];

/**
 * @typedef {NonNullable<Seat["level"]> | "people"} OpponentKind
 * @typedef {{seal: string, replay: string, at: number, won: boolean, books: number, rivals: string[]}} PastGame
 * @typedef {object} GuestStats
 * @property {{seal: string, name: string, against: OpponentKind}[]} playing
 * @property {Partial<Record<OpponentKind, {games: number, wins: number}>>} totals
 * @property {PastGame[]} recent
 */

export const guestStats = stored(
  "localStorage",
  "record",
  /** @type {GuestStats} */ ({ playing: [], totals: {}, recent: [] }),
);

/** @param {Room} room */
export function recordGame({ game, you, seats }) {
  const own = game?.players.find((player) => player.name === you);
  const { playing, totals, recent } = guestStats.get();
  if (!game || !own || recent.some((past) => past.seal === game.seal)) return;
  const { seal, result } = game;
  const noted = playing.find((each) => each.seal === seal);

  if (!result && !noted) {
    const faced = seats.filter((seat) => seat.name !== you).map((seat) => seat.level ?? "people");
    const against = OPPONENT_KINDS.findLast((kind) => faced.includes(kind)) ?? "people";
    guestStats.set({ playing: [{ seal, name: you, against }, ...playing].slice(0, MAX_RECENT_GAMES), totals, recent });
  } else if (result && noted?.name === you && result.reason !== "abandoned" && result.replay && !game.restored) {
    const won = result.winners.includes(you);
    const { games, wins } = totals[noted.against] ?? { games: 0, wins: 0 };
    const rivals = game.players.filter((player) => player !== own).map((player) => player.name);
    const past = { seal, replay: result.replay, at: Date.now(), won, books: own.books.length, rivals };
    guestStats.set({
      playing: playing.filter((each) => each !== noted),
      totals: { ...totals, [noted.against]: { games: games + 1, wins: wins + Number(won) } },
      recent: [past, ...recent].slice(0, MAX_RECENT_GAMES),
    });
  }
}
