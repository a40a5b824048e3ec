/**
 * What ranks and cards are called, in each kind of deck.
 *
 * @import {Cell, Deck, WordDeck} from "../net/protocol.js"
 *
 * @typedef {Cell & {language: string, name: string}} Word A cell as a game shows it. `name` stands for it in a sentence.
 */

import { _ } from "../shared/i18n.js";
import { hasTwoSides, isFamily, languageOf, splitCell, typedEntries } from "./cells.js";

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
const WORD_JOINER = "\u2060";

/** @type {WeakMap<WordDeck, Word[][]>} */
const entriesByDeck = new WeakMap();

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
  if (!suit) return word ? word.name : pictured ? PICTURES[place][1] : RANK_NAMES[place];
  const card = word ? word.name : pictured ? PICTURES[place][2] : CARD_NAMES[place];
  if (isDeckOfFamilies(deck)) return _("{card} from {family}", { card, family: groupName(wanted, deck) });
  return _("{card} of {suit}", { card, suit: groupName(wanted, deck) });
}

/**
 * What tells a card from others with its word: its family, or else its suit.
 *
 * @param {string} card
 * @param {Deck} deck
 * @returns {string}
 */
export function groupName([rank, suit], deck) {
  return isDeckOfFamilies(deck) ? rankName(rank, deck) : SUIT_NAMES[SUITS.indexOf(suit)];
}

/** @param {string} word */
export function quoted(word) {
  return _("“{word}”", { word });
}

/**
 * Text in quotation marks, and then as many invisible characters as make it unlike any name so far. Two cells may have
 * the same text and differ in language or picture, as the sides of a picture card do, or two families' mothers.
 *
 * @param {string} text
 * @param {{has(name: string): boolean}} taken
 */
export function uniqueName(text, taken) {
  let name = quoted(text);
  while (taken.has(name)) name += WORD_JOINER;
  return name;
}

/**
 * The word on a rank or a card, if the deck has words. A family's rank has its category, and a card has a member.
 *
 * @param {string} wanted
 * @param {Deck} deck
 * @param {number} [side] Matters only in a two-sided deck.
 * @returns {Word | undefined}
 */
export function wordFor([rank, suit], deck, side = ASKED_SIDE) {
  const entry = entryFor(rank, deck) ?? [];
  if (isFamily(entry)) return entry[suit ? SUITS.indexOf(suit) + 1 : 0];
  return entry.length === 1 || side === HAND_SIDE ? entry[0] : entry[1];
}

/** @param {Deck} deck */
export function wordsOf(deck) {
  return entriesOf(deck).flat();
}

/**
 * @param {string} rank
 * @param {Deck} deck
 * @returns {Word[] | undefined}
 */
export function entryFor(rank, deck) {
  return entriesOf(deck)[RANKS.indexOf(rank)];
}

/** @param {Deck} deck */
function entriesOf({ word_deck: deck }) {
  if (!deck) return [];
  const names = new Set();
  const entries =
    entriesByDeck.get(deck) ??
    typedEntries(deck).map((cells) =>
      (hasTwoSides(cells) ? [cells[0], withoutClues(cells[1], cells[0])] : cells).map((cell, column) => {
        const name = uniqueName(cell.text, names);
        names.add(name);
        return { ...cell, name, language: languageOf(cells, deck.languages, column) ?? "" };
      }),
    );
  entriesByDeck.set(deck, entries);
  return entries;
}

/**
 * A picture or an emoji that is on both sides would give the card away, so an ask has the word alone, if it shows one.
 *
 * @param {Cell} asked
 * @param {Cell} held
 * @returns {Cell}
 */
function withoutClues(asked, held) {
  const { emoji, label } = splitCell(asked.text);
  if (!label || asked.hide_word) return asked;
  return {
    ...asked,
    text: emoji === splitCell(held.text).emoji ? label : asked.text,
    picture: asked.picture === held.picture ? undefined : asked.picture,
  };
}

/** @param {Deck} deck */
export function hasWords(deck) {
  return Boolean(entryFor(RANKS[0], deck));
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
