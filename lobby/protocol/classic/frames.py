"""The types of the classic dialect's payloads."""

from typing import Any, Literal

from msgspec import UNSET, Struct, UnsetType

from game.cards import RankName, SuitName


class Hook(Struct):
    target_name: str
    rank: RankName


class Card(Struct):
    suit: SuitName
    rank: RankName


class Book(Struct):
    """Cards of one rank: four once completed, and fewer in a hand."""

    rank: RankName
    cards: list[Card]


class Hand(Struct):
    books: list[Book]


class HandState(Struct):
    hand: Hand
    completed_books: list[Book]


class Opponent(Struct):
    name: str
    card_count: int
    completed_books: list[Book]


class HookOutcome(Struct):
    fisher_name: str
    target_name: str
    rank: RankName
    result: Literal["GoFish"] | dict[Literal["Catch"], Book]


class GameSnapshot(Struct):
    hand_state: HandState
    opponents: list[Opponent]
    active_player: str
    last_hook_outcome: HookOutcome | None
    deck_size: int


class GameResult(Struct):
    winners: list[str]
    losers: list[str]
    reason: Literal["disconnection"] | UnsetType = UNSET


class Participant(Struct):
    name: str
    bot_type: Literal["SimpleBot"] | UnsetType = UNSET


class LobbyUpdated(Struct):
    leader: str
    players: list[dict[Literal["Human", "Bot"], Participant]]


class LobbyJoined(LobbyUpdated):
    lobby_id: str
    max_players: int


class LobbyInfo(Struct):
    lobby_id: str
    player_count: int
    max_players: int


class BadAsk(Struct, rename="pascal"):
    """Why an ask was refused. Exactly one field is set."""

    unknown_player: str | UnsetType = UNSET
    you_do_not_have_rank: RankName | UnsetType = UNSET


FROM_SERVER: dict[str, Any] = {
    "PlayerIdentity": str,
    "LobbyList": list[LobbyInfo],
    "LobbyJoined": LobbyJoined,
    "LobbyUpdated": LobbyUpdated,
    "LobbyLeft": Literal["RequestedByPlayer"],
    "GameStarted": None,
    "GameSnapshot": GameSnapshot,
    "PlayerTurn": Literal["YourTurn"] | dict[Literal["OtherTurn"], str],
    "HookError": Literal["NotYourTurn", "CannotTargetYourself"] | BadAsk,
    "GameResult": GameResult,
    "GameAborted": None,
    "Error": str,
}
"""Each frame's payload, by its name."""
