"""The client's codec for the resumable dialect: it encodes commands and decodes the server's frames."""

from typing import Any, cast, get_args

import msgspec
from msgspec.structs import astuple

from lobby.protocol import framing, resumable, tournament_views
from lobby.protocol.commands import Command, Unwrapped
from lobby.protocol.events import Event
from lobby.protocol.refusals import Code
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
    fields = msgspec.to_builtins(command)
    del fields[command.__struct_config__.tag_field]
    return {name: fields} if fields else name


def command_frame(command_id: str, command: Command) -> str:
    return framing.frame("Command", {"id": command_id, "body": body(command)})


def read(text: str) -> object:
    """The payload of a server's frame, or None for a frame that this version has no name for.

    A newer server may also send types of event that this version lacks, which are left out, and other refusal codes.
    """
    name, payload = framing.parse(text)
    match name, payload:
        case "Update", {"events": list(events), **rest}:
            payload = {**rest, "events": [event for event in events if not _is_of_unknown_type(event)]}
        case "Rejected", {"id": str(command_id), "code": str(code)}:
            return resumable.Rejected(command_id, cast(Code, code))
    return framing.convert(payload, FROM_SERVER[name]) if name in FROM_SERVER else None


def _is_of_unknown_type(event: object) -> bool:
    return isinstance(event, dict) and isinstance(kind := event.get("type"), str) and kind not in _EVENT_TYPES
