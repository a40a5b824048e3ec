"""The server's side of the classic dialect: it decodes commands, and writes replies and snapshots."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from operator import itemgetter
from typing import Any, cast

import msgspec
from msgspec import Raw, Struct

from game.cards import RANK_BY_NAME, RANK_NAMES, SUIT_NAMES, Card, Rank
from game.rules import Rules
from lobby.protocol import commands, framing
from lobby.protocol.classic.frames import Book, GameSnapshot, Hand, HandState, Hook, HookOutcome, LobbyInfo, Opponent
from lobby.protocol.framing import Malformed, encoded, frame
from lobby.protocol.refusals import Code
from lobby.protocol.settings import Settings
from lobby.protocol.views import Listing

GAME_STARTED = encoded("GameStarted")
GAME_ABORTED = encoded("GameAborted")
LOBBY_LEFT = encoded("LobbyLeft", "RequestedByPlayer")
YOUR_TURN = encoded("PlayerTurn", "YourTurn")
IDENTITY_FIRST = framing.error("must send Identity first")
ALREADY_IDENTIFIED = framing.error("already identified")

NAME_LETTERS = "0123456789abcdefghijklmnopqrstuvwxyz"
PLAIN_COMMANDS = {"RequestLobbies", "CreateLobby", "JoinLobby", "LeaveLobby", "AddBot", "RemoveBot", "StartGame"}
_ERRORS: dict[Code | tuple[Code, type[commands.Command]], str] = {
    "already_in_room": "not in pre-lobby state",
    "account_needed": "only an account can create a lobby on this server: join one instead",
    "room_not_found": "lobby not found",
    "room_full": "lobby is full",
    "room_locked": "lobby is locked",
    "name_taken": "someone in that lobby has your name: reconnect for a new one",
    "pairs_unsupported": "that lobby plays pairs, which this client can't show",
    "card_asks_unsupported": "that lobby asks for one card at a time, which this client can't do",
    "tournament_unsupported": "that is a tournament, which this client can't follow from table to table",
    "not_in_room": "not in a lobby",
    "in_game": "not in a lobby",
    "not_enough_players": "need at least 2 players to start",
    "not_ready": "not everyone is ready",
    ("in_game", commands.JoinLobby): "lobby is in game",
    ("in_game", commands.LeaveLobby): "cannot leave during game",
    ("not_leader", commands.AddBot): "only the leader can add bots",
    ("not_leader", commands.RemoveBot): "only the leader can remove bots",
    ("not_leader", commands.StartGame): "only the leader can start the game",
    ("not_in_room", commands.Hook): "not in a game",
    ("stale_turn", commands.Hook): "not in a game",
}


class Identity(Struct, frozen=True): ...


def identity(name: str) -> str:
    return frame("PlayerIdentity", name)


def unsupported(rules: Rules) -> Code | None:
    """Why this dialect can't play by these rules, if it can't. Its books have four cards, and its asks name a rank."""
    if rules.book_size != 4:
        return "pairs_unsupported"
    return "card_asks_unsupported" if rules.ask_for == "card" else None


def room_settings(max_players: int) -> Settings:
    """The settings under which a room behaves as a lobby of the Rust server does."""
    return Settings("classic", max_players, listed=True, auto_start=True, on_leave="end", chat="phrases")


def decode(name: str, payload: object) -> Identity | commands.Command:
    if name == "Identity":
        return framing.convert(payload, Identity)
    if name in PLAIN_COMMANDS:
        return framing.command(name, payload)
    if name != "Hook":
        raise Malformed("no such message")
    hook = framing.convert(payload, Hook)
    # This dialect can't name a game or a turn, and the core doesn't check them for a client that can't resume.
    return framing.hook(hook.target_name, RANK_BY_NAME[hook.rank], game=0, turn=0)


def refusal(command: commands.Command, code: Code) -> str:
    match code, command:
        case "not_your_turn", _:
            return frame("HookError", "NotYourTurn")
        case "cannot_target_yourself", _:
            return frame("HookError", "CannotTargetYourself")
        case "unknown_player", commands.Hook(target_name=name):
            return frame("HookError", {"UnknownPlayer": name})
        case "rank_not_held", commands.Hook(rank=rank):
            return frame("HookError", {"YouDoNotHaveRank": RANK_NAMES[rank]})
    return framing.error(_ERRORS.get((code, type(command))) or _ERRORS.get(code) or code.replace("_", " "))


def sent_to_menu(*, in_a_game: bool) -> str:
    """For a player whose lobby is gone."""
    return frame("GameAborted") if in_a_game else frame("LobbyUpdated", {"leader": "", "players": []})


def lobby_list(rooms: list[Listing]) -> str:
    return frame("LobbyList", [LobbyInfo(room.lobby_id, room.player_count, room.max_players) for room in rooms])


def player(name: str, *, bot: bool) -> dict[str, Any]:
    # The client drops a whole frame over one unknown enum value, so bots of every level are sent as SimpleBot.
    return {"Bot": {"name": name, "bot_type": "SimpleBot"}} if bot else {"Human": {"name": name}}


@cache  # Kept already encoded: there are only 195 sets of cards of one rank, and they are most of every snapshot.
def book(cards: tuple[Card, ...]) -> Book:
    rank = RANK_NAMES[cards[0][0]]
    listed = [{"suit": SUIT_NAMES[suit], "rank": rank} for suit in map(itemgetter(1), cards)]
    return cast(Book, Raw(msgspec.json.encode({"rank": rank, "cards": listed})))


def outcome(fisher: str, target: str, rank: Rank, caught: tuple[Card, ...]) -> HookOutcome:
    return HookOutcome(fisher, target, RANK_NAMES[rank], {"Catch": book(caught)} if caught else "GoFish")


def snapshot(
    hand: Sequence[Card],
    completed: list[Book],
    opponents: list[Opponent],
    active: str,
    last_outcome: HookOutcome | None,
    deck_size: int,
) -> bytes:
    hand_state = HandState(Hand([book(tuple(cards)) for _, cards in groupby(hand, itemgetter(0))]), completed)
    return encoded("GameSnapshot", GameSnapshot(hand_state, opponents, active, last_outcome, deck_size))
