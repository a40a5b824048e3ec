/** @import {Deck} from "../net/protocol.js" */

import { _ } from "../lib/i18n.js";

export const RANKS = [..."23456789TJQKA"];
export const SUITS = [..."CDHS"];

/** For each rank of the picture deck, its symbol in templates/art/pictures.svg and its name in an ask. */
export const PICTURES = [
  ["fish", _("fish")],
  ["crab", _("crabs")],
  ["whale", _("whales")],
  ["turtle", _("turtles")],
  ["octopus", _("octopuses")],
  ["star", _("starfish")],
  ["duck", _("ducks")],
  ["boat", _("boats")],
  ["jellyfish", _("jellyfish")],
  ["shell", _("shells")],
  ["shark", _("sharks")],
  ["snail", _("snails")],
  ["anchor", _("anchors")],
];
const RANK_NAMES = [
  ...[_("twos"), _("threes"), _("fours"), _("fives"), _("sixes"), _("sevens"), _("eights"), _("nines"), _("tens")],
  ...[_("jacks"), _("queens"), _("kings"), _("aces")],
];

/**
 * What a rank is called in an ask: "sevens", "crabs", or the room's own word.
 *
 * @param {string} rank
 * @param {Deck} deck
 */
export function rankName(rank, deck) {
  const place = RANKS.indexOf(rank);
  const word = wordFor(rank, deck);
  if (word) return _("“{word}”", { word });
  return deck.faces === "pictures" ? PICTURES[place][1] : RANK_NAMES[place];
}

/**
 * @param {string} rank
 * @param {Deck} deck
 */
export function wordFor(rank, deck) {
  return deck.faces === "words" ? deck.words[RANKS.indexOf(rank)] : undefined;
}
