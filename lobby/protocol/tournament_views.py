"""A tournament as its members see it. Only `lobby.core.tournament.projection` builds these.

Times are in server milliseconds.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from lobby.protocol.decks import Cell, Words
from lobby.protocol.events import Closure
from lobby.protocol.settings import Avatar, Seating, Settings

Phase: TypeAlias = Literal["waiting", "playing", "finished"]
Role: TypeAlias = Literal["organiser", "watcher", "entrant"]
Exit: TypeAlias = Literal["left", "kicked", Closure]


class Options(Struct, frozen=True):
    """What the organiser has chosen. This is also a stored format."""

    name: str
    table_size: int
    rounds: int
    seating: Seating
    round_seconds: float | None
    break_seconds: float | None
    animal_names: bool
    settings: Settings
    """Each table's. `locked` is the tournament's own."""


class Standing(Struct, frozen=True, gc=False):
    place: int
    name: str
    points: int
    books: int
    games: int
    present: bool
    avatar: Avatar
    withdrawn: bool


class Table(Struct, frozen=True):
    code: str
    """Empty for the moment that a large round takes to open it."""
    players: list[str]
    done: bool


class MissedWord(Struct, frozen=True):
    entry: Words
    """The side that was shown when it was first asked, and then the answer."""
    languages: tuple[str, ...]
    """Those of its sides, since the deck may have been changed or flipped since."""
    cells: tuple[Cell, ...] = ()
    """The same sides, with their pictures and sounds."""


class Tournament(Struct, frozen=True):
    code: str
    name: str
    phase: Phase
    round: int
    rounds: int
    deadline: int | None
    """The end of the round, or of the break. Null while it is paused."""
    you: str | None
    entrants: int
    results: str | None
    standings: list[Standing]
    tables: list[Table]
    role: Role
    options: Options
    paused: bool
    time_left: int | None
    """Until the deadline, while it is paused."""
    last_round: bool
    key: str = ""
    banned: list[str] = []
    shared_devices: list[list[str]] = []
    """The entrants of each device that has several. Only the organiser is sent these three."""
    uncounted: list[int] = []
    """The numbers of the rounds that are left out of the standings."""
    missed: list[MissedWord] = []
    """The words that this entrant has got wrong in finished games."""
    lasts: bool = True
    """False if the server had too many tournaments, so this one may be closed while nobody has it open."""
    school_class: str = ""
    """The id of the class whose lesson this is. Its entrants' names are then aliases."""
    screen_key: str = ""
    """What a lesson's big screen gives in `WatchWithKey`. Only the organiser is sent it."""


class LeftTournament(Struct, frozen=True):
    code: str
    why: Exit


class SeatStatus(Struct, frozen=True, gc=False):
    name: str
    avatar: Avatar | None
    books: int
    bot: bool
    away: bool


class TableStatus(Struct, frozen=True):
    """One table at a glance, for the organiser and the big screen."""

    number: int
    code: str
    seats: list[SeatStatus]
    active: int | None
    """The place in `seats` of whoever is to ask."""
    turn_since: int
    turn_deadline: int | None
    books_in_all: int
    done: bool


class TournamentListing(Struct, frozen=True):
    """A tournament as someone outside sees it."""

    code: str
    name: str
    phase: Phase
    locked: bool
    school_class: str = ""


class Score(Struct, frozen=True, gc=False):
    name: str
    points: int
    books: int
    stayed: bool


class TableResult(Struct, frozen=True):
    players: list[str]
    bots: int
    scores: list[Score]
    """Empty if the table is void, or isn't done."""
    replay: str
    done: bool = True


class WordResult(Struct, frozen=True, gc=False):
    """How a quiz went for one entry, over all the finished games."""

    word: str
    answer: str
    asked: int
    missed: int
    players: int
    """How many entrants missed it."""


class Results(Struct, frozen=True):
    """What outlives a tournament. This is also a stored format."""

    options: Options
    finished: bool
    standings: list[Standing]
    rounds: list[list[TableResult]]
    words: list[WordResult] = []
    """The most missed first."""
    uncounted: list[int] = []
    names: dict[str, str] = {}
    """By player id, so that a person who is deleted can be found. No page shows it."""
