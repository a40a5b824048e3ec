"""An English sentence for each code with which the server can refuse a command."""

from lobby.clients.narration.wording import described
from lobby.protocol.refusals import Code
from lobby.protocol.text import CHAT_LENGTH

REFUSALS: dict[Code, str] = {
    "invalid_command": "The server didn't understand that.",
    "invalid_setting": "That setting can't have that value.",
    "rate_limited": "That was too fast. Wait a moment and try again.",
    "server_full": "The server has no space for another room just now.",
    "too_many_rooms": "Too many rooms are open from your address.",
    "too_many_kept": "No more rooms can be kept just now. You can still play in this one.",
    "server_error": "Something went wrong in the server, and the room had to close.",
    "room_not_found": "No room has that code.",
    "room_full": "The room is full.",
    "room_locked": "The room is locked.",
    "too_many_watchers": "The room has no space for another watcher.",
    "already_in_room": "You are already in a room.",
    "name_taken": "Someone in the room has that name.",
    "pairs_unsupported": "Someone here has a client that can't play pairs.",
    "card_asks_unsupported": "Someone here has a client that can't ask for one card.",
    "link_expired": "That link has expired.",
    "banned": "The room's leader has banned you from it.",
    "kicked": "The room's leader removed you from it.",
    "not_in_room": "You aren't in a room.",
    "not_seated": "You are watching, and that is for players.",
    "not_leader": "Only the room's leader can do that.",
    "not_host": "Only the person whose room this is can do that.",
    "in_game": "That must wait until the game is over.",
    "not_in_game": "No game is being played.",
    "not_enough_players": "A game needs at least two players.",
    "not_ready": "Not everyone is ready.",
    "too_many_seated": "More players than that are already seated.",
    "avatar_taken": "Someone else has that animal.",
    "empty_name": "A name needs at least one letter.",
    "name_fixed": "Only their teacher can change a pupil's name, on the class's page.",
    "pause_unsupported": "Someone here has a client that can't be paused.",
    "still_playing": "Someone can still ask.",
    "deck_not_found": "There is no such deck. Check the link: it may have been deleted.",
    "invalid_deck": "That deck can't be played. `gofish deck --check FILE` says why.",
    "tournament_full": "The tournament is full: it can have 1,000 entrants.",
    "too_many_on_device": "Too many of the tournament's entrants are on this device.",
    "tournament_over": "The tournament is over.",
    "tournament_unsupported": "That is a tournament, which this client can't follow from table to table.",
    "in_tournament": "That can't be done in a tournament.",
    "stale_turn": "The game moved on before that ask arrived.",
    "paused": "The game is paused.",
    "not_your_turn": "It isn't your turn.",
    "unknown_player": "That player isn't here, or is out of the game.",
    "cannot_target_yourself": "Choose someone other than yourself.",
    "rank_not_held": "You can only ask for something that you hold.",
    "wrong_kind_of_ask": "That isn't how this game asks. Type rules to see how it does.",
    "card_held": "You have that card already. Ask for one that you lack.",
    "chat_off": "Chat is off in this room.",
    "phrases_only": "This room allows only fixed phrases.",
    "empty_message": "There was nothing to say.",
    "message_too_long": f"A message can have at most {CHAT_LENGTH.characters} characters.",
}


def explanation(code: Code) -> str:
    return described(code, REFUSALS, "The server refused that: {}.")
