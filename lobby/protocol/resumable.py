"""The frames of the resumable dialect, which the browser and agents speak, and the server's codec for them."""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct
from msgspec.structs import replace

from lobby.protocol import decks, framing
from lobby.protocol.commands import Command, deck_in, with_deck
from lobby.protocol.events import Event
from lobby.protocol.framing import Malformed
from lobby.protocol.refusals import Code
from lobby.protocol.views import Room

VERSION = 1
_WITH_SETTINGS = ("Configure", "CreateTournament", "ConfigureTournament")
CommandId: TypeAlias = Annotated[str, Meta(min_length=1, max_length=64)]


class Position(Struct, frozen=True):
    room: str
    seq: int


class Hello(Struct, frozen=True):
    version: int
    nickname: str | None = None
    token: str | None = None
    after: Position | None = None
    key: str | None = None
    browser: Annotated[str, Meta(max_length=64)] | None = None
    """A random id that all the tabs of one browser share, so that a ban can cover them. It is never shown."""
    language: Annotated[str, Meta(max_length=64)] | None = None
    """A BCP 47 tag, for the names that the server gives to animals and computers."""


class Ping(Struct, frozen=True):
    echo: Any


class CommandFrame(Struct, frozen=True):
    """A command with its id, which is an idempotency key."""

    id: CommandId
    body: Command


class Welcome(Struct, frozen=True):
    token: str
    room: str | None
    now: int
    tournament: str | None = None


class Update(Struct, frozen=True, omit_defaults=True):
    events: list[Event]
    room: Room | None
    gap: bool = False


class Ack(Struct, frozen=True):
    id: str


class Rejected(Struct, frozen=True):
    id: str
    code: Code


class Pong(Struct, frozen=True):
    echo: Any
    now: int


class _Unread(Struct):
    id: CommandId
    body: Any = None


def decode(name: str, payload: object) -> Hello | Ping | CommandFrame | Rejected:
    """A command with a readable id and an unreadable body decodes to the `Rejected` that it must get."""
    if name == "Hello":
        return framing.convert(payload, Hello)
    if name == "Ping":
        return Ping(payload)
    if name != "Command":
        raise Malformed("no such message")
    unread = framing.convert(payload, _Unread)
    try:
        name, payload = framing.split(unread.body)
        command = framing.command(name, payload)
    except Malformed:
        return Rejected(unread.id, "invalid_setting" if name in _WITH_SETTINGS else "invalid_command")
    match payload:  # Other unknown settings are ignored, but with this one ignored a game would have the wrong cards.
        case {"words": _} | {"settings": {"words": _}} if name in _WITH_SETTINGS:
            return Rejected(unread.id, "invalid_setting")
    if isinstance(deck := deck_in(command), decks.WordDeck):  # Checked here, since that is too slow for the worker.
        if len(deck.entries) not in decks.ENTRY_COUNTS or decks.problems(deck := decks.cleaned(deck)):
            return Rejected(unread.id, "invalid_deck")
        command = with_deck(command, replace(deck, id=""))
    return CommandFrame(unread.id, command)


def encode(message: Welcome | Update | Ack | Rejected | Pong) -> str:
    return framing.frame(type(message).__name__, message)


def reply(command_id: str, code: Code | None) -> str:
    return encode(Ack(command_id) if code is None else Rejected(command_id, code))
