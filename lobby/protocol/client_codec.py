"""The client's codec for the resumable dialect: it encodes commands and decodes the server's frames."""

from typing import Any

import msgspec
from msgspec.structs import astuple

from lobby.protocol import framing, resumable
from lobby.protocol.commands import Command, Unwrapped
from lobby.protocol.views import Listing

FROM_SERVER: dict[str, Any] = {
    "Welcome": resumable.Welcome,
    "Update": resumable.Update,
    "Ack": resumable.Ack,
    "Rejected": resumable.Rejected,
    "Pong": resumable.Pong,
    "LobbyList": list[Listing],
    "Error": str,
}
"""Each frame's payload, by its name."""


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
    """The payload of a server's frame, or None for a frame that this version has no name for."""
    name, payload = framing.parse(text)
    return framing.convert(payload, FROM_SERVER[name]) if name in FROM_SERVER else None
