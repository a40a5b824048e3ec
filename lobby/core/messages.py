"""What goes into the LobbyManager, and what comes out."""

from dataclasses import dataclass, field
from typing import TypeAlias

from msgspec import Struct

from lobby.core.answers import Answer
from lobby.core.change import Entry
from lobby.core.room import Match, Person, PlayerId, Room
from lobby.protocol import pictures
from lobby.protocol.commands import Command
from lobby.protocol.refusals import Close, Code
from lobby.protocol.resumable import Position
from lobby.protocol.settings import Settings

Socket: TypeAlias = str
"""Names one connection, or one page's question, among all web processes."""


class Addressed(Struct, frozen=True, tag=True, array_like=True):
    socket: Socket


class Identify(Addressed, frozen=True):
    """A classic client's first message."""

    address: str


class Greet(Addressed, frozen=True):
    """A resumable client's first message, with its credential already checked and its nickname cleaned."""

    address: str
    person: Person
    token: str
    nickname: str
    after: Position | None = None


class Request(Addressed, frozen=True):
    command: Command
    id: str | None = None


class Decline(Addressed, frozen=True):
    """A command that the socket refused. It is answered here, because its id may have an earlier answer."""

    id: str
    code: Code


class Echo(Addressed, frozen=True):
    """The socket's own answer to a bad frame, which must not overtake the answers to earlier ones."""

    text: str


class Disconnect(Addressed, frozen=True):
    others: list[Socket] = []
    """Lost at the same moment, with their web process, so that none of them counts as the first to leave."""


class ListRooms(Addressed, frozen=True):
    """Answered with the `Listing`s for the lobby browser."""


class FindRoom(Addressed, frozen=True):
    """Answered with a `Found`."""

    code: str
    address: str


class FindSeats(Addressed, frozen=True):
    """Answered with `OwnSeat`s: the one that this player is in, or else those that they may take back."""

    player: PlayerId


class InspectRooms(Addressed, frozen=True):
    """Answered with a watcher's picture of each of these rooms that is open."""

    codes: list[str]


class CloseRoom(Addressed, frozen=True):
    """Answered with whether it was open."""

    code: str


class Expel(Addressed, frozen=True):
    """This player's credential is no more: they leave their room and their sockets are closed. Answered with true."""

    player: PlayerId


class Count(Addressed, frozen=True):
    """Answered with a `Census`."""


Question: TypeAlias = ListRooms | FindRoom | FindSeats | InspectRooms | CloseRoom | Expel | Count
Input: TypeAlias = Identify | Greet | Request | Decline | Echo | Disconnect | Question


class Found(Struct, frozen=True):
    room: pictures.Listing | None
    refusal: Code | None = None


class OwnSeat(Struct, frozen=True):
    code: str
    name: str
    avatar: str
    left: bool
    """A stand-in is playing their cards."""
    in_use: bool
    """They are dealt in, or are there on some device."""


class Census(Struct, frozen=True):
    rooms: int
    sockets: int
    commands: dict[str, int]
    refusals: dict[str, int]


class Send(Addressed, frozen=True):
    text: str


class JoinGroup(Addressed, frozen=True):
    room: str


class LeaveGroup(Addressed, frozen=True):
    room: str


class Refund(Addressed, frozen=True):
    """An accepted ask doesn't count against the socket's frame rate."""


class HangUp(Addressed, frozen=True):
    code: Close


class Broadcast(Struct, frozen=True, tag=True, array_like=True):
    """For a room's group, in which each socket takes only its own frames."""

    room: str
    frames: dict[Socket, list[str]]


Delivery: TypeAlias = Send | JoinGroup | LeaveGroup | Refund | HangUp | Broadcast


@dataclass(frozen=True)
class Finished:
    code: str
    settings: Settings
    match: Match
    at: int


@dataclass
class Outcome:
    """What some steps produced. All the rest must be stored before any of `deliveries` is sent."""

    entries: list[tuple[Room, int, Entry]] = field(default_factory=list)
    """Each with its room and its number there."""
    answers: list[Answer] = field(default_factory=list)
    finished: list[Finished] = field(default_factory=list)
    broken: list[tuple[Room, Exception]] = field(default_factory=list)
    bugs: list[Exception] = field(default_factory=list)
    """Those that harmed no room. They are only logged."""
    deliveries: list[Delivery] = field(default_factory=list)
