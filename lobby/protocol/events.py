"""What happened in a room, as its viewers are told. Events are numbered from 1 in each room, without gaps."""

from typing import Literal, TypeAlias

from msgspec import Struct

from game.cards import Card, Rank, Wanted
from game.engine import Ending
from lobby.protocol.settings import Avatar, Phrase

Departure: TypeAlias = Literal["left", "kicked", "away", "disconnected", "finished"]
"""`away`: the seat was needed while its owner was. `finished`: a classic player's game is over."""
Closure: TypeAlias = Literal["empty", "idle", "admin", "error", "next_round"]
Automatic: TypeAlias = Literal["bot", "stand_in", "clock"]


class Numbered(Struct, frozen=True, gc=False, tag_field="type"):
    seq: int


class Joined(Numbered, frozen=True, tag="joined"):
    name: str
    role: Literal["player", "bot", "watcher"]


class Seated(Numbered, frozen=True, tag="seated"):
    """A watcher took a free seat."""

    name: str


class Left(Numbered, frozen=True, tag="left"):
    name: str
    why: Departure
    stand_in: bool


class Away(Numbered, frozen=True, tag="away"):
    name: str


class Lapsed(Numbered, frozen=True, tag="lapsed"):
    """An away player's grace ran out."""

    name: str
    stand_in: bool


class Back(Numbered, frozen=True, tag="back"):
    name: str


class Moved(Numbered, frozen=True, tag="moved"):
    """The seat went to another device. Only a room that an earlier release stored has this in its history."""

    name: str


class Leads(Numbered, frozen=True, tag="leads"):
    name: str


class Renamed(Numbered, frozen=True, tag="renamed"):
    name: str
    to: str


class ScoreReset(Numbered, frozen=True, tag="score_reset"): ...


class Ready(Numbered, frozen=True, tag="ready"):
    name: str
    ready: bool


class AvatarChosen(Numbered, frozen=True, tag="avatar"):
    name: str
    avatar: Avatar


class Helper(Numbered, frozen=True, tag="helper"):
    name: str
    on: bool


class Configured(Numbered, frozen=True, tag="configured"):
    changed: tuple[str, ...]


class Rematch(Numbered, frozen=True, tag="rematch"):
    """The leader wants to start as soon as everyone is ready."""


class Started(Numbered, frozen=True, tag="started"):
    game: int
    players: tuple[str, ...]
    first: str


class Asked(Numbered, frozen=True, tag="asked"):
    asker: str
    target: str
    rank: Wanted
    caught: int
    automatic: Automatic | None


class Drew(Numbered, frozen=True, tag="drew"):
    """`cards` is empty in everyone's copy but the drawer's, unless the draw was lucky."""

    name: str
    count: int
    why: Literal["go_fish", "lucky", "refill"]
    cards: tuple[Card, ...]


class Booked(Numbered, frozen=True, tag="booked"):
    name: str
    rank: Rank


class LastRound(Numbered, frozen=True, tag="last_round"): ...


class GamePaused(Numbered, frozen=True, tag="paused"): ...


class GameResumed(Numbered, frozen=True, tag="resumed"): ...


class Ended(Numbered, frozen=True, tag="ended"):
    winners: tuple[str, ...]
    reason: Ending


class Said(Numbered, frozen=True, tag="said"):
    """`name` and `colour` are null once the speaker has left. A fixed phrase has its English as `text`."""

    name: str | None
    colour: int | None
    text: str
    phrase: Phrase | None


class Closed(Numbered, frozen=True, tag="closed"):
    why: Closure


Event: TypeAlias = (
    Joined
    | Seated
    | Left
    | Away
    | Lapsed
    | Back
    | Moved
    | Leads
    | Renamed
    | ScoreReset
    | Ready
    | AvatarChosen
    | Helper
    | Configured
    | Rematch
    | Started
    | Asked
    | Drew
    | Booked
    | LastRound
    | GamePaused
    | GameResumed
    | Ended
    | Said
    | Closed
)
