"""Encodes an `Update` in parts, so that what viewers share is encoded once, and what an ask leaves alone isn't again.

`views` marks each field of a room and of its game as `Own`, as `Changing`, or as neither, which is lasting. Each mark
has a struct of its own here, so a public part has nowhere to put a hand. The fields are sent in this order, and a frame
is the public line followed by the private one:

    {"Update":{"room":{ CHANGING ROOM, LASTING ROOM, "game":{ LASTING GAME, CHANGING GAME
    , OWN GAME }, OWN ROOM }, "events":[...]}}
"""

from collections.abc import Callable
from typing import get_type_hints

from msgspec import NODEFAULT, Struct, defstruct
from msgspec.json import Encoder
from msgspec.structs import fields

from lobby.protocol import views
from lobby.protocol.events import Event

_encode = Encoder().encode


def _part(whole: type[Struct], *marks: str) -> Callable[..., Struct]:
    hints = get_type_hints(whole, include_extras=True)
    chosen = [
        (each.name, each.type, each.default if each.default_factory is NODEFAULT else each.default_factory())
        for each in fields(whole)
        if getattr(hints[each.name], "__metadata__", ()) == marks and each.name != "game"
    ]
    return defstruct(whole.__name__, chosen, kw_only=True, gc=False)


LastingRoom, LastingGame = _part(views.Room), _part(views.Game)
ChangingRoom, ChangingGame = _part(views.Room, views.CHANGING), _part(views.Game, views.CHANGING)
OwnRoom, OwnGame = _part(views.Room, views.OWN), _part(views.Game, views.OWN)


def lasting(room: Struct, game: Struct | None) -> bytes:
    return b'%b,"game":%b' % (_encode(room)[1:-1], b"null" if game is None else _encode(game)[:-1] + b",")


def public(room: Struct, lasting: bytes, game: Struct | None) -> bytes:
    """The start of every viewer's frame."""
    return b'{"Update":{"room":%b,%b%b' % (_encode(room)[:-1], lasting, b"" if game is None else _encode(game)[1:-1])


def own_room(room: Struct) -> bytes:
    return _encode(room)[1:]


def events(told: list[Event], *, gap: bool) -> bytes:
    return _encode(told) + b',"gap":true' if gap else _encode(told)


def private(game: Struct | None, own_room: bytes, events: bytes) -> bytes:
    """The rest of one viewer's frame."""
    if game is None:
        return b',%b,"events":%b}}' % (own_room, events)
    return b',%b,%b,"events":%b}}' % (_encode(game)[1:], own_room, events)
