"""Everything that can happen to a room.

A command is decided once, with the clock, the dice and the bots at hand, and comes out as facts. Applying a fact
needs none of those: it changes the room and adds the events that tell of it. The journal stores the facts, so
recovery is the same `apply` again, and a better bot or a new default never changes an old game.

These classes are a stored format.
"""

from typing import TypeAlias

from lobby.core.facts.base import Mismatch
from lobby.core.facts.games import CalledLastRound, Dealt, Played, Stopped
from lobby.core.facts.people import (
    CameBack,
    ChoseAvatar,
    Entered,
    Helped,
    Lapsed,
    Led,
    Left,
    Moved,
    Offered,
    OfferExpired,
    Queued,
    Readied,
    Retook,
    Seated,
    WentAway,
)
from lobby.core.facts.whole_room import CalledRematch, Closed, Configured, Paused, Spoke

Fact: TypeAlias = (
    Entered
    | Queued
    | Seated
    | Left
    | Retook
    | WentAway
    | Lapsed
    | CameBack
    | Offered
    | OfferExpired
    | Moved
    | Led
    | Readied
    | ChoseAvatar
    | Helped
    | Configured
    | Spoke
    | CalledRematch
    | Dealt
    | Played
    | CalledLastRound
    | Stopped
    | Paused
    | Closed
)

__all__ = [
    "CalledLastRound",
    "CalledRematch",
    "CameBack",
    "ChoseAvatar",
    "Closed",
    "Configured",
    "Dealt",
    "Entered",
    "Fact",
    "Helped",
    "Lapsed",
    "Led",
    "Left",
    "Mismatch",
    "Moved",
    "OfferExpired",
    "Offered",
    "Paused",
    "Played",
    "Queued",
    "Readied",
    "Retook",
    "Seated",
    "Spoke",
    "Stopped",
    "WentAway",
]
