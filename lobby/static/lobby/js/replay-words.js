/**
 * What the replay page says about each step. Step 0 is the deal, so step n shows move n - 1.
 *
 * @import {Deck, Room, RoomEvent} from "./protocol.js"
 */

import { rankName } from "./cards.js";
import { _, ngettext } from "./i18n.js";
import { ENDINGS, sentence } from "./story.js";

/**
 * @typedef {{kind: "shown", move: number, how: "asked" | "caught" | "lucky_draw"}} Shown
 * @typedef {Shown | {kind: "counted" | "sure_miss" | "guess"}} Reason
 * @typedef {object} Step
 * @property {RoomEvent[]} events
 * @property {string[][]} hands
 * @property {string[][]} books
 * @property {number} pond
 * @property {Reason} [reason] For the computer's asks.
 * @property {{target: number, rank: string, fact: Reason}[]} [missed] For people's.
 * @typedef {object} Playback
 * @property {{name: string, level: "" | "easy" | "medium" | "hard", won: boolean}[]} players
 * @property {Deck} deck
 * @property {string} ending
 * @property {Step[]} steps
 */

/** @param {Step} step */
export function askIn(step) {
  return step.events.find((event) => event.type === "asked");
}

/**
 * @param {Playback} game
 * @param {number} at
 */
export function place(game, at) {
  return at ? _("Ask {number} of {total}", { number: at, total: game.steps.length - 1 }) : _("The deal");
}

/**
 * @param {Playback} game
 * @param {number} at
 */
export function telling(game, at) {
  const onlooker = /** @type {Room} */ ({ you: "", settings: game.deck });
  const sentences = game.steps[at].events.map((event) => sentence(event, onlooker));
  if (at === 0) sentences.unshift(_("The cards are dealt."));
  if (at === game.steps.length - 1) sentences.push(ENDINGS[game.ending]);
  return sentences.join(" ");
}

/**
 * Why the computer asked, or what a person could have caught instead.
 *
 * @param {Playback} game
 * @param {number} at
 */
export function note(game, at) {
  const { reason, missed = [] } = game.steps[at];
  const ask = askIn(game.steps[at]);
  if (ask && reason) return _("Why the computer asked: {fact}", { fact: fact(game, at, reason, ask.target, ask.rank) });
  const facts = missed.map((each) => fact(game, at, each.fact, game.players[each.target].name, each.rank));
  return facts.length ? _("A sure catch got away: {fact}", { fact: facts.join(" ") }) : "";
}

/**
 * @param {Playback} game
 * @param {number} at A step at which one was missed.
 */
export function missedCatch(game, at) {
  const [{ target, rank }] = game.steps[at].missed ?? [];
  return _("Ask {number}: {asker} could have asked {target} for {cards}.", {
    number: at,
    asker: askIn(game.steps[at])?.asker ?? "",
    target: game.players[target].name,
    cards: rankName(rank, game.deck),
  });
}

/**
 * @param {Playback} game
 * @param {number} at
 * @param {Reason} reason
 * @param {string} name
 * @param {string} rank
 */
function fact(game, at, reason, name, rank) {
  const values = { name, cards: rankName(rank, game.deck) };
  switch (reason.kind) {
    case "guess":
      return _("it was a guess.");
    case "counted":
      return _("{name} had to have {cards}, since there was nowhere else for them to be.", values);
    case "sure_miss":
      return _("{name} couldn't have {cards}, so this was a way to draw without giving anything away.", values);
  }
  const dated = { ...values, when: ngettext("{count} turn ago", "{count} turns ago", at - 1 - reason.move) };
  if (reason.how === "caught") return _("{name} caught {cards} {when}.", dated);
  if (reason.how === "lucky_draw") return _("{name} asked for {cards} {when}, and drew one.", dated);
  return _("{name} asked for {cards} {when}.", dated);
}
