"""The client's codec for the resumable dialect: it encodes commands and decodes the server's frames."""

from contextlib import suppress
from types import UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

import msgspec
from msgspec.structs import astuple, fields

from game.cards import RankName, SuitName
from lobby.protocol import framing, resumable, tournament_views
from lobby.protocol.commands import Command, Unwrapped
from lobby.protocol.events import Event
from lobby.protocol.views import Listing

FROM_SERVER: dict[str, Any] = {
    "Welcome": resumable.Welcome,
    "Update": resumable.Update,
    "Ack": resumable.Ack,
    "Rejected": resumable.Rejected,
    "Pong": resumable.Pong,
    "LobbyList": list[Listing],
    "Tournament": tournament_views.Tournament,
    "Tables": list[tournament_views.TableStatus],
    "LeftTournament": tournament_views.LeftTournament,
    "Error": str,
}
"""Each frame's payload, by its name."""
_EVENT_TYPES = {event.__struct_config__.tag for event in get_args(Event)}


def body(command: Command) -> object:
    """The inverse of `framing.command`."""
    name = type(command).__name__
    if isinstance(command, Unwrapped):
        return {name: astuple(command)[0]}
    payload = msgspec.to_builtins(command)
    del payload[command.__struct_config__.tag_field]
    return {name: payload} if payload else name


def command_frame(command_id: str, command: Command) -> str:
    return framing.frame("Command", {"id": command_id, "body": body(command)})


def read(text: str) -> object:
    """The payload of a server's frame, or None for a frame that this version has no name for.

    A newer server may also send types of event that this version lacks, which are left out.
    """
    name, payload = framing.parse(text)
    match name, payload:
        case "Update", {"events": list(events), **rest}:
            payload = {**rest, "events": [event for event in events if not _is_of_unknown_type(event)]}
    return convert(payload, FROM_SERVER[name]) if name in FROM_SERVER else None


def convert(value: object, kind: Any) -> Any:
    """Reads what a newer server may send: unknown fields are dropped, and unknown values are kept as they came.

    So a field may hold a value that its `Literal` doesn't list, unless it names a card, which nobody could then play.
    Raises `Malformed` for a missing field or a value of the wrong type.
    """
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        with suppress(framing.Malformed):
            return _convert_parts(value, kind)
        raise framing.Malformed(str(error)) from None


def _convert_parts(value: object, kind: Any) -> Any:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Literal and type(value) is type(parts[0]) and kind not in (RankName, SuitName):
        return value
    if origin is Annotated:
        return convert(value, parts[0])
    if origin is list and isinstance(value, list):
        return [convert(each, parts[0]) for each in value]
    if origin is dict and isinstance(value, dict):
        return {convert(key, parts[0]): convert(each, parts[1]) for key, each in value.items()}
    if origin in (Union, UnionType):
        for part in parts:
            with suppress(framing.Malformed):
                return convert(value, part)
    config = getattr(kind, "__struct_config__", None)
    if config and isinstance(value, dict) and value.get(config.tag_field) == config.tag:
        sent = [field for field in fields(kind) if field.required or field.encode_name in value]
        with suppress(KeyError):
            return kind(**{field.name: convert(value[field.encode_name], field.type) for field in sent})
    raise framing.Malformed


def _is_of_unknown_type(event: object) -> bool:
    return isinstance(event, dict) and isinstance(kind := event.get("type"), str) and kind not in _EVENT_TYPES
