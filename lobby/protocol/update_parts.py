"""Encodes an `Update` in parts, so that what viewers share is encoded once, and what an ask leaves alone isn't again.

Each field of `views.Room` and `views.Game` is in one of these structs, so a public part has nowhere to put a hand.
A frame is the public line followed by the private one. Each object opens with a field of its own, so any part can be
empty:

    {"Update":{"room":{"seq":N LASTING ROOM ,"game":{"number":N LASTING GAME CHANGING GAME
    OWN GAME } OWN ROOM },"events":[...]}}
"""

from typing import Literal

from msgspec import Struct, field
from msgspec.json import Encoder

from game.cards import Card, Rank
from game.rules import Rules
from lobby.protocol import views
from lobby.protocol.decks import WordDeck
from lobby.protocol.events import Event
from lobby.protocol.settings import Faces, Quiz, Settings

_encode = Encoder().encode


class LastingRoom(Struct, gc=False):
    code: str
    leader: str
    phase: Literal["waiting", "playing"]
    settings: Settings
    rules: Rules
    rematch: bool
    seats: list[views.Seat]
    watchers: list[views.Watcher]
    tournament: str | None
    absent: list[views.Regular]
    keep_pending: bool
    labels: dict[str, str]
    practice: views.Practice | None


class LastingGame(Struct, gc=False):
    rules: Rules
    last_round: bool
    seal: str
    result: views.Result | None
    restored: bool
    faces: Faces
    paused: bool
    word_deck: WordDeck | None
    quiz: Quiz
    also_right: dict[Rank, list[Rank]]
    waits: bool


class ChangingGame(Struct, gc=False):
    """All the public fields that an ask can change."""

    turn: int
    active: str | None
    deadline: int | None
    deck_size: int
    players: list[views.Player]
    skippable: bool
    skipping: bool


class OwnGame(Struct, gc=False):
    """The defaults are a watcher's."""

    seat: int | None = None
    hand: list[Card] = []
    legal: views.Legal = field(default_factory=views.Legal)
    hints: list[views.Hint] = []
    answer: views.Graded | None = None
    missed: list[Rank] = []


class OwnRoom(Struct, gc=False):
    """The defaults are those of someone who isn't in it."""

    you: str = ""
    host: bool = False
    banned: list[str] = []
    withheld: dict[str, list[views.Power]] = {}
    screen_key: str = ""


def lasting(room: LastingRoom, number: int, game: LastingGame | None) -> bytes:
    return fields(room) + (b',"game":{"number":%d%b' % (number, fields(game)) if game else b',"game":null')


def public(seq: int, lasting: bytes, game: ChangingGame | None) -> bytes:
    """The start of every viewer's frame."""
    return b'{"Update":{"room":{"seq":%d%b%b' % (seq, lasting, fields(game) if game else b"")


def events(told: list[Event], *, gap: bool) -> bytes:
    return _encode(told) + b',"gap":true' if gap else _encode(told)


def private(game: OwnGame | None, own_room: bytes, events: bytes) -> bytes:
    """The rest of one viewer's frame."""
    return b'%b%b},"events":%b}}' % (fields(game) + b"}" if game else b"", own_room, events)


def fields(part: Struct) -> bytes:
    """Each with a comma before it."""
    inside = _encode(part)[1:-1]
    return b"," + inside if inside else b""
