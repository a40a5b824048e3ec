/**
 * What the replay page says about each step. Step 0 is the deal, so step n shows move n - 1.
 *
 * @import {Room} from "../net/protocol.js"
 * @import {Playback, Reason, Step} from "./replay-steps.js"
 */

import { _, ngettext } from "../shared/i18n.js";
import { hasPond } from "../room/room-model.js";
import { endingText, eventText } from "../narration/event-text.js";
import { rankName } from "../cards/rank-names.js";

/**
 * As much of an onlooker's room as the texts of a live game need.
 *
 * @param {Playback} game
 */
export function asRoom({ deck, players }) {
  const room = { you: "", seats: [], watchers: [], absent: [], game: { ...deck, players } };
  return /** @type {Room} */ (/** @type {unknown} */ (room));
}

/** @param {Step} step */
export function askIn(step) {
  return step.events.find((event) => event.type === "asked");
}

/** @param {Step} step */
function drewAfterMiss(step) {
  return step.events.some((event) => event.type === "drew" && event.why !== "refill");
}

/**
 * Whether the computer made this person's latest ask, as it does for someone who has left or is away.
 *
 * @param {Playback} game
 * @param {number} seat
 * @param {number} at
 */
export function hasStandIn(game, seat, at) {
  const { name, level } = game.players[seat];
  return !level && Boolean(game.steps.slice(0, at + 1).findLast((step) => askIn(step)?.asker === name)?.reason);
}

/**
 * @param {Playback} game
 * @param {number} at
 */
export function positionText(game, at) {
  return at ? _("Ask {number} of {total}", { number: at, total: game.steps.length - 1 }) : _("The deal");
}

/**
 * @param {Playback} game
 * @param {number} at
 */
export function moveText(game, at) {
  const onlooker = asRoom(game);
  const sentences = game.steps[at].events.map((event) => eventText(event, onlooker));
  if (at === 0) sentences.unshift(_("The cards are dealt."));
  if (at === game.steps.length - 1) sentences.push(endingText(game.ending, hasPond(onlooker.game)));
  return sentences.join(" ");
}

/**
 * Why the computer asked, or what a person could have caught instead.
 *
 * @param {Playback} game
 * @param {number} at
 */
export function reviewText(game, at) {
  const { reason, missed = [] } = game.steps[at];
  const ask = askIn(game.steps[at]);
  if (ask && reason)
    return _("Why the computer asked: {fact}", { fact: reasonText(game, at, reason, ask.target, ask.rank) });
  const facts = missed.map((each) => reasonText(game, at, each.fact, game.players[each.target].name, each.rank));
  return facts.length ? _("A sure catch got away: {fact}", { fact: facts.join(" ") }) : "";
}

/**
 * @param {Playback} game
 * @param {number} at A step at which a sure catch was missed.
 */
export function missedCatchText(game, at) {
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
function reasonText(game, at, reason, name, rank) {
  const values = { name, cards: rankName(rank, game.deck) };
  const oneCard = rank.length > 1;
  switch (reason.kind) {
    case "guess":
      return _("It was a guess.");
    case "counted":
      if (oneCard) return _("{name} had to have {cards}, since there was nowhere else for it to be.", values);
      return _("{name} had to have {cards}, since there was nowhere else for them to be.", values);
    case "sure_miss":
      // The pond may be empty, or be keeping its last cards for those who have yet to ask.
      if (!drewAfterMiss(game.steps[at])) return _("{name} couldn't have {cards}.", values);
      return _("{name} couldn't have {cards}, so this was a way to draw without giving anything away.", values);
  }
  const ago = at - 1 - reason.move;
  if (reason.kind === "same_family")
    return ngettext(
      "It was a guess, but {name} asked for one of that family {count} ask ago.",
      "It was a guess, but {name} asked for one of that family {count} asks ago.",
      ago,
      values,
    );
  if (reason.how === "lucky_draw" && oneCard)
    return ngettext(
      "{name} asked for {cards} {count} ask ago, and drew it.",
      "{name} asked for {cards} {count} asks ago, and drew it.",
      ago,
      values,
    );
  if (reason.how === "caught")
    return ngettext("{name} caught {cards} {count} ask ago.", "{name} caught {cards} {count} asks ago.", ago, values);
  if (reason.how === "lucky_draw")
    return ngettext(
      "{name} asked for {cards} {count} ask ago, and drew one.",
      "{name} asked for {cards} {count} asks ago, and drew one.",
      ago,
      values,
    );
  return ngettext(
    "{name} asked for {cards} {count} ask ago.",
    "{name} asked for {cards} {count} asks ago.",
    ago,
    values,
  );
}
