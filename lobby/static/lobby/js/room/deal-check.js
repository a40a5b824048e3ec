/**
 * Checks the deck that a finished game reveals against what this tab saw while the deck was still secret.
 *
 * @import {Game, Result, Room} from "../net/protocol.js"
 */

import { sha256Hex } from "../shared/digest.js";
import { hasPond } from "./room-model.js";
import { stored } from "../shared/storage.js";

/**
 * @typedef {object} Sighting This tab's first sight of a running game.
 * @property {string} game The room's code and the game's number.
 * @property {string} seal
 * @property {boolean} atDeal Nobody had asked yet.
 * @property {{seat: number, hand: string[], books: string[]} | null} dealt The viewer's cards at the deal.
 *
 * @typedef {"seal_differs" | "hand_differs" | "seal_and_hand" | "seal" | "seal_seen_late" | "seal_unseen"} Verdict
 */

const sighting = stored("sessionStorage", "deal", /** @type {Sighting | null} */ (null));

/**
 * @param {Room} room
 * @param {boolean} justDealt A server that was restored from a backup can deal a game of the same number again.
 */
export function noteDeal(room, justDealt) {
  const { game } = room;
  if (!game || game.result || (sightingOf(room) && !justDealt)) return;
  const { seal, seat, hand } = game;
  const atDeal = game.turn === 0;
  const dealt = atDeal && seat !== null ? { seat, hand, books: game.players[seat].books } : null;
  sighting.set({ game: `${room.code} ${game.number}`, seal, atDeal, dealt });
}

/** @param {Room} room */
export function sightingOf({ code, game }) {
  const seen = sighting.get();
  return seen?.game === `${code} ${game?.number}` ? seen : null;
}

/**
 * @param {Sighting | null} seen
 * @param {Game} game
 * @param {Result} result
 * @returns {Verdict}
 */
export function checkDeal(seen, game, { salt, deck }) {
  if (sha256Hex(`${salt} ${deck}`) !== (seen ?? game).seal) return "seal_differs";
  if (!seen) return "seal_unseen";
  if (!seen.dealt) return seen.atDeal ? "seal" : "seal_seen_late";
  const { hand, books } = deal(deck.split(" "), game)[seen.dealt.seat];
  // A hand that went down whole as books may have drawn again before the first ask, so only those books are compared.
  const shown = hand.length ? [...seen.dealt.hand, ...seen.dealt.books] : seen.dealt.books.slice(0, books.length);
  return shown.sort().join() === [...hand, ...books].sort().join() ? "seal_and_hand" : "hand_differs";
}

/**
 * What each seat holds before the first ask, by the rules in docs/rules.md.
 *
 * @param {string[]} pond The deck, in drawing order.
 * @param {Game} game
 */
function deal(pond, game) {
  const { rules, players } = game;
  return players.map((_player, seat) => {
    /** @type {{hand: string[], books: string[]}} */
    const held = { hand: [], books: [] };
    for (const card of pond.splice(0, handSize(game, seat))) {
      const others = held.hand.filter(([rank]) => rank !== card[0]);
      const completesBook = held.hand.length - others.length + 1 === rules.book_size;
      held.hand = completesBook ? others : [...held.hand, card];
      if (completesBook) held.books.push(card[0]);
    }
    return held;
  });
}

/**
 * With no pond the whole deck is shared out, and the first seats get any cards that are over.
 *
 * @param {Game} game
 * @param {number} seat
 */
function handSize(game, seat) {
  const [ranks, seats] = [game.rules.ranks, game.players.length];
  if (hasPond(game)) return Math.min(seats <= 3 ? 7 : 5, Math.floor((ranks * 3) / seats));
  return Math.ceil((ranks * 4 - seat) / seats);
}
