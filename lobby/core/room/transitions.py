"""The states that someone who has been in a room can be in, and every way of getting from one to another."""

from typing import Literal, TypeAlias, get_args

from lobby.core.mismatch import Mismatch

Role: TypeAlias = Literal[
    "seated",
    "queued",  # Watching, and waiting for a seat.
    "watching",
    "screen",  # Let in only as a big screen.
]
State: TypeAlias = Literal[
    Role,
    "away",  # These three were let go for being disconnected, and come back as they were.
    "away_watcher",
    "away_screen",
    "stepped_out",  # Left while the room was locked, so the lock isn't meant for them.
    "left",  # Also the state of a record that has just been made.
    "removed",
    "banned",
]
Change: TypeAlias = Literal[Role, "time_out", "step_out", "leave", "remove", "ban", "unban"]

INSIDE: frozenset[State] = frozenset(get_args(Role))
AWAY: frozenset[State] = frozenset({"away", "away_watcher", "away_screen"})
GONE: frozenset[State] = AWAY | {"stepped_out", "left"}

# fmt: off
TRANSITIONS: tuple[tuple[Change, frozenset[State] | set[State], State], ...] = (
    # Change     From                                                  To
    ("seated",   GONE | {"removed", "queued", "watching", "screen"},   "seated"),
    ("queued",   GONE | {"removed", "queued", "watching", "screen"},   "queued"),
    ("watching", GONE | {"removed"},                                   "watching"),
    ("screen",   GONE,                                                 "screen"),
    ("time_out", {"seated", "queued"},                                 "away"),
    ("time_out", {"watching"},                                         "away_watcher"),
    ("time_out", {"screen"},                                           "away_screen"),
    ("step_out", {"seated", "queued", "watching"},                     "stepped_out"),
    ("step_out", {"screen"},                                           "left"),
    ("leave",    INSIDE,                                               "left"),
    ("remove",   INSIDE | GONE,                                        "removed"),
    ("ban",      GONE | {"removed"},                                   "banned"),
    ("unban",    {"banned"},                                           "left"),
)
# fmt: on
_NEXT = {(change, before): after for change, states, after in TRANSITIONS for before in states}


def after(change: Change, state: State) -> State:
    if (change, state) not in _NEXT:
        raise Mismatch(f"{change} can't follow {state}")
    return _NEXT[change, state]
