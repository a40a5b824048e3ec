/**
 * What ranks and cards are called, in each kind of deck.
 *
 * @import {Deck} from "../net/protocol.js"
 */

import { _ } from "../shared/i18n.js";
import { isFamily, splitCell } from "./cells.js";

export const RANKS = [..."23456789TJQKA"];
export const SUITS = [..."CDHS"];
/** In a game, the server has turned a two-sided deck so that its sides are these. */
export const [HAND_SIDE, ASKED_SIDE] = [0, 1];

/** For each rank of the picture deck, its symbol in templates/art/pictures.svg and its name in an ask for all or one. */
export const PICTURES = [
  ["fish", _("fish"), _("the fish")],
  ["crab", _("crabs"), _("the crab")],
  ["whale", _("whales"), _("the whale")],
  ["turtle", _("turtles"), _("the turtle")],
  ["octopus", _("octopuses"), _("the octopus")],
  ["star", _("starfish"), _("the starfish")],
  ["duck", _("ducks"), _("the duck")],
  ["boat", _("boats"), _("the boat")],
  ["jellyfish", _("jellyfish"), _("the jellyfish")],
  ["shell", _("shells"), _("the shell")],
  ["shark", _("sharks"), _("the shark")],
  ["snail", _("snails"), _("the snail")],
  ["anchor", _("anchors"), _("the anchor")],
];
const RANK_NAMES = [
  ...[_("twos"), _("threes"), _("fours"), _("fives"), _("sixes"), _("sevens"), _("eights"), _("nines"), _("tens")],
  ...[_("jacks"), _("queens"), _("kings"), _("aces")],
];
const CARD_NAMES = [
  ...[_("the two"), _("the three"), _("the four"), _("the five"), _("the six"), _("the seven"), _("the eight")],
  ...[_("the nine"), _("the ten"), _("the jack"), _("the queen"), _("the king"), _("the ace")],
];
const SUIT_NAMES = [_("clubs"), _("diamonds"), _("hearts"), _("spades")];

/**
 * What a rank or a card is called in a sentence: "sevens", "the crab of hearts", or the deck's own word.
 *
 * @param {string} wanted A rank, or a card such as "7H".
 * @param {Deck} deck
 * @param {number} [side]
 * @returns {string}
 */
export function rankName(wanted, deck, side = ASKED_SIDE) {
  const [rank, suit] = wanted;
  const place = RANKS.indexOf(rank);
  const word = wordFor(wanted, deck, side);
  const pictured = deck.faces === "pictures";
  if (!suit) return word ? quoted(word.cell) : pictured ? PICTURES[place][1] : RANK_NAMES[place];
  const card = word ? quoted(word.cell) : pictured ? PICTURES[place][2] : CARD_NAMES[place];
  if (isDeckOfFamilies(deck)) return _("{card} from {family}", { card, family: rankName(rank, deck) });
  return _("{card} of {suit}", { card, suit: SUIT_NAMES[SUITS.indexOf(suit)] });
}

/** @param {string} word */
export function quoted(word) {
  return _("“{word}”", { word });
}

/**
 * The word on a rank or a card, if the deck has words. A family's rank has its category, and a card has a member.
 *
 * @param {string} wanted
 * @param {Deck} deck
 * @param {number} [side] Matters only in a two-sided deck.
 * @returns {{cell: string, language: string} | undefined}
 */
export function wordFor([rank, suit], deck, side = ASKED_SIDE) {
  const entry = entryFor(rank, deck);
  if (!entry) return undefined;
  const [first = "", second = ""] = deck.word_deck?.languages ?? [];
  if (isFamily(entry)) return { cell: entry[suit ? SUITS.indexOf(suit) + 1 : 0], language: first };
  if (entry.length === 1 || side === HAND_SIDE) return { cell: entry[0], language: first };
  // An emoji that is on both sides would give the card away.
  const { emoji, label } = splitCell(entry[1]);
  return { cell: label && emoji === splitCell(entry[0]).emoji ? label : entry[1], language: second };
}

/**
 * Every word of the deck. Those of the hand's side come first.
 *
 * @param {Deck} deck
 */
export function wordsOf(deck) {
  const cards = isDeckOfFamilies(deck) ? RANKS.flatMap((rank) => SUITS.map((suit) => rank + suit)) : [];
  const sides = isTwoSided(deck) ? [HAND_SIDE, ASKED_SIDE] : [HAND_SIDE];
  return sides.flatMap((side) => [...RANKS, ...cards].flatMap((wanted) => wordFor(wanted, deck, side) ?? []));
}

/**
 * @param {string} rank
 * @param {Deck} deck
 * @returns {string[] | undefined}
 */
export function entryFor(rank, { word_deck: wordDeck }) {
  return wordDeck?.entries[RANKS.indexOf(rank)];
}

/** @param {Deck} deck */
export function hasWords(deck) {
  return Boolean(entryFor(RANKS[0], deck));
}

/** @param {Deck} deck */
export function isTwoSided(deck) {
  return entryFor(RANKS[0], deck)?.length === 2;
}

/** @param {Deck} deck */
export function isDeckOfFamilies(deck) {
  return isFamily(entryFor(RANKS[0], deck) ?? []);
}

/**
 * Whether an ask names one card, so that suits matter.
 *
 * @param {Deck} deck
 */
export function asksForCards({ rules }) {
  return typeof rules === "object" && rules.ask_for === "card";
}
