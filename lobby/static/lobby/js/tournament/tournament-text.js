/**
 * The text of a tournament's screens that more than one of them needs.
 *
 * @import {Tournament} from "../net/protocol.js"
 */

import { _, ngettext } from "../shared/i18n.js";
import { refusalText } from "../shared/error-text.js";

/** @type {Record<string, string>} The refusals whose usual sentence speaks of a room or its host. */
const REFUSALS = {
  room_not_found: _("There is no tournament with that code. It may have closed."),
  room_locked: _("This tournament is locked. Ask the organiser to let you in."),
  banned: _("The organiser has banned you from this tournament."),
  link_expired: _("That isn't this tournament's private link. Check that all of it was copied."),
  too_many_rooms: _("Your network has too many tournaments open. Finish one first."),
  server_full: _("This server has no space for another tournament. Try again later."),
  too_many_watchers: _("This tournament is open on too many screens. Close one first."),
  name_taken: _("Someone in this tournament already has that name."),
  unknown_player: _("That player is no longer here."),
  not_enough_players: _("There aren't enough players here for that."),
  in_game: _("A round is being played."),
  not_in_game: _("The round is over."),
};

/** @type {Record<string, string>} Why the viewer is no longer in the tournament. */
export const TOURNAMENT_EXITS = {
  left: _("You have left the tournament, or gone on with it on another device."),
  kicked: _("The organiser removed you from the tournament."),
  idle: _("The tournament has closed."),
  admin: _("The tournament has closed."),
  error: _("The tournament closed because something went wrong on the server."),
  unknown: _("The tournament closed while you were away."),
};

/** @param {string} code */
export function tournamentRefusal(code) {
  return REFUSALS[code] ?? refusalText(code);
}

/** @param {Tournament} tournament */
export function tournamentName({ name }) {
  return name || _("Tournament");
}

/** @param {Tournament} tournament */
export function roundText({ phase, round, rounds }) {
  if (phase === "finished") return _("Finished");
  if (phase === "playing") return _("Round {round} of {rounds}", { round, rounds });
  return round ? _("After round {round} of {rounds}", { round, rounds }) : roundCount(rounds);
}

/** @param {number} count */
export function roundCount(count) {
  return ngettext("{count} round", "{count} rounds", count);
}

/** @param {number} count */
export function pointCount(count) {
  return ngettext("{count} point", "{count} points", count);
}

/** @param {number} count */
export function moreText(count) {
  return ngettext("and {count} more", "and {count} more", count);
}

/** @param {Tournament} tournament */
export function isQuiz({ options: { settings } }) {
  return settings.faces === "deck" && settings.deck?.kind === "two_sided" && settings.quiz !== "off";
}
