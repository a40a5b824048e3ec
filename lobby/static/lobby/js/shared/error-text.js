/** The text for each refusal, close code, connection problem, and reason for being out of a room. */

import { _ } from "./i18n.js";

/** @type {Record<string, string>} By the code in a `Rejected`. */
export const REFUSALS = {
  invalid_command: _("The server didn't understand that. Try reloading the page."),
  invalid_setting: _("That setting isn't possible."),
  rate_limited: _("Too many tries in a short time. Wait a moment, then try again."),
  server_full: _("This server has no space for another room. Try again in a few minutes."),
  too_many_rooms: _("Your network has too many rooms open. Leave one, or join one instead."),
  too_many_kept: _("No more rooms can be kept just now. You can still play in this one."),
  server_error: _("Something went wrong on the server."),
  account_needed: _("On this server, only someone with an account can open a room to others."),
  listing_off: _("This server doesn't list rooms."),
  chat_limited: _("This server doesn't allow that kind of chat."),
  room_not_found: _("There is no room with that code. It may have closed."),
  room_full: _("Every seat in this room is taken."),
  room_locked: _("This room is locked. Ask the host to unlock it."),
  too_many_watchers: _("This room has as many people watching as it can hold."),
  already_in_room: _("You are already in a room."),
  name_taken: _("Someone in this room already has that name."),
  pairs_unsupported: _("Someone here is using a terminal client, which can't play pairs."),
  card_asks_unsupported: _("Someone here is using a terminal client, which can't ask for one card."),
  link_expired: _("That link has expired."),
  banned: _("The host has banned you from this room."),
  kicked: _("The host freed your seat."),
  not_in_room: _("You are no longer in this room."),
  not_seated: _("Only players with a seat can do that."),
  not_leader: _("Only the host can do that."),
  not_host: _("Only the person whose room this is can do that."),
  in_game: _("That has to wait until this game is over."),
  not_in_game: _("No game is being played."),
  not_enough_players: _("It takes two to play. Invite someone, or add a computer player."),
  not_ready: _("Not everyone is ready yet."),
  too_many_seated: _("More players than that are already seated."),
  avatar_taken: _("Someone else has that animal."),
  empty_name: _("Type a name first."),
  name_fixed: _("Only their teacher can change a pupil's name, on the class's page."),
  pause_unsupported: _("Someone here is using a terminal client, which can't be paused."),
  still_playing: _("Someone still has cards to play."),
  deck_not_found: _("That deck wasn't found. Check the link: it may have been deleted."),
  invalid_deck: _("That deck can't be played. Open it in the editor to see why."),
  tournament_full: _("This tournament is full: it already has 1,000 players."),
  too_many_on_device: _("Too many players have joined this tournament from this device."),
  not_teacher: _("Only the class's teacher can do that. Log in first."),
  not_in_class: _("This lesson is only for its class."),
  tournament_over: _("The tournament is over."),
  tournament_unsupported: _("That client can't play in a tournament."),
  in_tournament: _("That isn't possible in a tournament."),
  homework_not_found: _("That homework isn't set for you. Your teacher may have taken it back."),
  nothing_to_practise: _("Those words are no longer here to practise."),
  in_practice: _("That isn't possible in homework or practice."),
  stale_turn: _("The game moved on before your ask arrived."),
  paused: _("The game is paused."),
  not_your_turn: _("It isn't your turn yet."),
  unknown_player: _("That player isn't in the game."),
  cannot_target_yourself: _("Choose someone other than yourself."),
  rank_not_held: _("You can only ask for a card that you hold."),
  wrong_kind_of_ask: _("That isn't how this game asks. Reload the page and try again."),
  card_held: _("You have that card already."),
  chat_off: _("Chat is off in this room."),
  phrases_only: _("Only the ready-made phrases are allowed in this room."),
  empty_message: _("Type something first."),
  message_too_long: _("That is too long. A message can have 200 characters."),
};

/** @type {Record<number, string>} By the socket's close code. */
export const CLOSE_REASONS = {
  4000: _("The server is restarting. Your game is safe."),
  4001: _("This page sent too much too quickly."),
  4002: _("This page sent a message that was too large."),
  4003: _("The connection was too slow to start."),
  4004: _("This device fell too far behind the game."),
  4005: _("Too many devices on your network are connected. Close some Go Fish tabs."),
  4006: _("You have been logged out, or forgotten on this device."),
};

/** @type {Record<string, string>} By the `obstacle` that keeps a socket from connecting. */
export const CONNECTION_PROBLEMS = {
  offline: _("This device is offline. Check its Wi-Fi or mobile data."),
  down: _("The server isn't answering. It may be off, or on another network."),
  full: _("The server is full. You will get in when someone leaves."),
  origin: _("The server doesn't accept games from this address. Whoever runs it should set public_url to it."),
  upgrade: _("Pages load, but the game can't connect. A proxy or firewall is probably not passing WebSocket upgrades."),
};

/** @type {Record<string, string>} Why the viewer is no longer in the room. */
export const EXIT_REASONS = {
  left: _("You left the room."),
  kicked: _("The host freed your seat."),
  away: _("Your seat was freed while you were away."),
  disconnected: _("You were disconnected from the room."),
  finished: _("The game is over."),
  empty: _("The room closed because all its players left."),
  next_round: _("The table closed because the next round has started."),
  idle: _("The room closed because nobody had played for a long time."),
  admin: _("Whoever runs this server closed the room."),
  error: _("The room closed because something went wrong on the server."),
  unknown: _("While you were away, the room closed or your seat was freed."),
};

/** @param {string} code */
export function refusalText(code) {
  return REFUSALS[code] ?? REFUSALS.server_error;
}
