/**
 * Where an ask is for one card: the four cards of the family that the viewer has opened. They tap one that they lack.
 *
 * A hand may lack 39 cards, which a phone can't show at once, so it shows one family's at a time.
 *
 * @import {Game, Room} from "../net/protocol.js"
 */

import { h, icon } from "../lib/dom.js";
import { _ } from "../lib/i18n.js";
import { HAND_SIDE, SUITS, rankName, wordFor } from "../text/rank-names.js";
import { cardFace } from "./cards.js";
import { holdersBadge, withSpokenLabel } from "./table-seats.js";
import { wordTile } from "./word-tiles.js";

/**
 * @param {Room} room
 * @param {Game} game
 * @param {string} rank
 * @returns {[card: string, button: HTMLElement][]}
 */
export function familyButtons(room, game, rank) {
  return SUITS.map((suit) => {
    const card = rank + suit;
    const held = game.hand.includes(card);
    const button = withSpokenLabel(
      h("button", { "data-held": held }),
      game,
      [rankName(card, game, HAND_SIDE), held && _("in your hand")],
      wordFor(card, game) ? wordTile(card, game) : cardFace(card, game),
      h("span.count", {}, held ? icon("tick") : "?"),
      holdersBadge(room, game, card),
    );
    return [card, button];
  });
}
