"""What the league and a competitor's process say to each other.

Requests are pickled. Replies are lines of JSON, checked against these types, since that process runs anybody's code.
"""

from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

from game.bots import Bot
from game.cards import Wanted
from game.view import SeatView
from lobby.clients.strategies import Source

FailureKind: TypeAlias = Literal["crash", "exit", "illegal", "timeout"]


class Load(NamedTuple):
    player: Source | Bot
    seed: int


class Decide(NamedTuple):
    view: SeatView
    """Its history holds only what is new since the last request of this game."""
    seed: int | None
    """Given with the first request of each game."""


class Loaded(Struct, tag=True):
    place: str


class Running(Struct, tag=True):
    """Sent while a request is taking long, so that the line is known if the process has to be killed."""

    place: str


class Chose(Struct, tag=True):
    target: int
    wanted: Wanted
    cpu_seconds: float


class Failure(Struct, tag=True, frozen=True):
    kind: FailureKind
    place: str
    """The competitor's file, and the line if there is one: `class/ana.py:12`."""
    reason: str


Reply: TypeAlias = Loaded | Running | Chose | Failure
