"""The LobbyManager's inputs, and the outcome that it makes of them."""

from dataclasses import dataclass, field
from typing import Any, TypeAlias

from msgspec import Struct

from lobby.core.replies import Reply
from lobby.core.room.quiz import FirstTry
from lobby.core.room.state import Match, Person, PlayerId, Room
from lobby.core.room.transaction import RoomEntry
from lobby.core.tournament.facts import TournamentEntry
from lobby.core.tournament.state import Tournament
from lobby.protocol.commands import Command
from lobby.protocol.decks import Deck
from lobby.protocol.refusals import Close, Code
from lobby.protocol.resumable import Position
from lobby.protocol.settings import Quiz, Settings
from lobby.protocol.tournament_views import Results, TournamentListing
from lobby.protocol.views import Listing

Socket: TypeAlias = str
"""Names one connection among those of all web processes."""
Aggregate: TypeAlias = Room | Tournament
"""State with a code of its own. It changes only by entries, so a snapshot and the entries since then rebuild it."""
JournalEntry: TypeAlias = RoomEntry | TournamentEntry


class Message(Struct, frozen=True, tag=True, array_like=True): ...


class SocketMessage(Message, frozen=True):
    socket: Socket


# From sockets.


class Identify(SocketMessage, frozen=True):
    """The first message of a client that has no token and can't resume."""

    address: str


class Greet(SocketMessage, frozen=True):
    """A resumable client's first message, with its credential already checked and its nickname cleaned."""

    address: str
    person: Person
    token: str
    nickname: str
    after: Position | None = None


class Assignment(Struct, frozen=True):
    """What to deal in a game of practice."""

    homework: str
    deck: Deck
    ranks: int
    """So many of the deck's first entries are dealt."""
    quiz: Quiz


Checked: TypeAlias = Assignment | PlayerId | None
"""What a web process found for a command: the game of a `PlayHomework`, or the player behind a `Practise`'s token."""


class Request(SocketMessage, frozen=True):
    command: Command
    id: str | None = None
    """The idempotency key. Only a resumable client gives one."""
    checked: Checked = None
    """Beside the command and not in it, so that no client can send it."""


class Decline(SocketMessage, frozen=True):
    """A command that its consumer refused. The manager sends the refusal, because the id may already have a reply."""

    id: str
    code: Code


class Echo(SocketMessage, frozen=True):
    """A consumer's own error for a bad frame. It is sent back from here so that it can't overtake earlier replies."""

    text: str


class Disconnect(SocketMessage, frozen=True):
    others: list[Socket] = []
    """Lost at the same moment, with their web process, so that none of them counts as the first to leave."""


# From pages and admin, as remote procedure calls. Each docstring gives the result.


class ListRooms(Message, frozen=True):
    """The `Listing`s for the lobby browser."""


class FindRoom(Message, frozen=True):
    """A `Found`."""

    code: str
    address: str


class FindSeats(Message, frozen=True):
    """The `OwnSeat`s that these players have reason to go back to."""

    players: dict[PlayerId, str]
    """Each with its room's code, if that is known."""


class Recognise(Message, frozen=True):
    """A `Standing` for each person, in the room or tournament that has the code beside them."""

    people: list[tuple[str, Person]]


class GetAttendance(Message, frozen=True):
    """The `Attendance` of the lesson that has this code."""

    code: str


class FindLessons(Message, frozen=True):
    """By the id of each of these classes that has a lesson under way, its code."""

    classes: list[str]


class InspectRooms(Message, frozen=True):
    """A watcher's view of each of these rooms that is open."""

    codes: list[str]


class SearchRooms(Message, frozen=True):
    """The codes of the rooms in which each of these words is part of some member's name, in any letter case."""

    words: list[str]


class GetStats(Message, frozen=True):
    """`Stats`."""


class GetMetrics(Message, frozen=True):
    """Prometheus text. The worker answers this ahead of the queue, since it matters most when that is stuck."""


class CloseRoom(Message, frozen=True):
    """Whether the room or tournament was open."""

    code: str
    results: str | None = None
    """Close only the tournament that has these results. Its code may have been given to something else since."""


class Expel(Message, frozen=True):
    """True, once this player, whose credential is revoked, has left their room and had their sockets closed."""

    player: PlayerId


class Erase(Message, frozen=True):
    """True, once these players of a deleted person are expelled, their rooms passed on, and their games renamed."""

    players: dict[PlayerId, str]
    """As for `FindSeats`."""
    name: str
    pupil: int = 0
    """Their id, if they are one. Every player with that id is then erased too, and so is what they typed in chat."""


Action: TypeAlias = CloseRoom | Expel | Erase
Procedure: TypeAlias = (
    ListRooms
    | FindRoom
    | FindSeats
    | Recognise
    | GetAttendance
    | FindLessons
    | InspectRooms
    | SearchRooms
    | GetStats
    | GetMetrics
    | Action
)


class Call(Message, frozen=True):
    id: str
    procedure: Procedure


class Found(Struct, frozen=True):
    room: Listing | None
    refusal: Code | None = None
    tournament: TournamentListing | None = None


class OwnSeat(Struct, frozen=True):
    code: str
    name: str
    avatar: str
    kept: bool = False
    turn: bool = False
    others: list[str] = []
    """The other people who have seats there."""
    tournament: bool = False


class Standing(Struct, frozen=True):
    name: str = ""
    """Empty if it has no record of them."""
    avatar: str = ""
    banned: bool = False
    elsewhere: str = ""
    """The code of another room or tournament that this player is in."""


class Attendance(Struct, frozen=True):
    school_class: str = ""
    """Empty if the code is no lesson's."""
    screen_key: str = ""
    pupils: dict[str, int] = {}
    """The id of each entrant, by the name that they have there."""
    present: list[int] = []
    banned: list[str] = []


class Stats(Struct, frozen=True):
    rooms: int
    sockets: int
    commands: dict[str, int]
    refusals: dict[str, int]


Input: TypeAlias = Identify | Greet | Request | Decline | Echo | Disconnect | Call

# To web processes.


class Send(SocketMessage, frozen=True):
    text: str


class JoinGroup(SocketMessage, frozen=True):
    room: str


class LeaveGroup(SocketMessage, frozen=True):
    room: str


class HangUp(SocketMessage, frozen=True):
    code: Close


class Broadcast(Message, frozen=True):
    """What one transaction tells a room's group. Each socket's frames are read with `frames_for`."""

    room: str
    public: bytes
    """The start of an `Update`, which is the same for every viewer and holds no secret."""
    private: dict[Socket, bytes]
    """The rest of that `Update`, for each socket that gets one."""
    whole: dict[Socket, list[bytes]]
    """For the sockets whose frames don't start with `public`."""
    asker: Socket | None = None
    """Its ask was accepted, so that doesn't count against its frame rate."""

    def frames_for(self, socket: Socket) -> list[bytes]:
        """The only place where a public part is joined to a private one."""
        if socket in self.private:
            return [self.public + self.private[socket]]
        return self.whole.get(socket, [])


class CallResult(Message, frozen=True):
    id: str
    value: Any


Delivery: TypeAlias = Send | JoinGroup | LeaveGroup | HangUp | Broadcast | CallResult


@dataclass(frozen=True)
class Finished:
    """A game for the archive."""

    code: str
    settings: Settings
    match: Match
    at: int


@dataclass(frozen=True)
class TournamentResults:
    """For the archive, in place of any earlier ones with this id."""

    id: str
    code: str
    key: str
    account: int | None
    created_at: int
    at: int
    closed: bool
    results: Results
    school_class: str = ""
    pupils: tuple[tuple[PlayerId, int], ...] = ()
    """A lesson's entrants, each with their id as a pupil."""


@dataclass(frozen=True)
class Label:
    """For the archive: what to call a seat in a finished game of the tournament with this code."""

    code: str
    replay: str
    seat: int
    name: str


@dataclass
class Outcome:
    """What some steps produced. Everything else here must be stored before any of `deliveries` is sent."""

    entries: list[tuple[Aggregate, int, JournalEntry]] = field(default_factory=list)
    """Each with what it changed, and its number there."""
    converted: list[Aggregate] = field(default_factory=list)
    """Read from an earlier format. Each needs a snapshot, since the entries that follow one share its format."""
    replies: list[Reply] = field(default_factory=list)
    entries_by_reply: list[range] = field(default_factory=list)
    """For each reply, the places in `entries` of those that its command made."""
    finished: list[Finished] = field(default_factory=list)
    results: list[TournamentResults] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    answers: list[tuple[Room, FirstTry]] = field(default_factory=list)
    failed: dict[int, tuple[Aggregate, Exception]] = field(default_factory=dict)
    """Closed by a bug, by their `id`. None of their entries is stored."""
    bugs: list[Exception] = field(default_factory=list)
    """Those that harmed no room. They are only logged."""
    deliveries: list[Delivery] = field(default_factory=list)
