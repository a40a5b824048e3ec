"""The two messages that cross between a web process and the worker, over what is called a link.

Redis pub/sub keeps order but can lose messages. So the envelopes in each direction are numbered, and each end counts
the heartbeats since it last heard from the other. After a gap, a silence or a change of worker the link is dropped: the
web process closes its sockets and opens a new link, and clients catch up as they do after any reconnection.
"""

from typing import Any

import msgspec
from msgspec import Struct

from lobby.core.messages import Delivery, Input

HEARTBEAT_SECONDS = 1.0
MISSED_HEARTBEATS = 6


class ToWorker(Struct, frozen=True, array_like=True):
    """Number 0 opens a link, and is repeated until the worker answers."""

    link: str
    reply_to: str
    number: int
    inputs: list[Input]

    def pack(self) -> dict[str, Any]:
        """As JSON, because clients choose what is in it, and JSON carries integers too large for msgpack."""
        return {"type": "lobby.to_worker", "body": msgspec.json.encode(self)}


class FromWorker(Struct, frozen=True, array_like=True):
    """Numbered from 1. Number 0 says that the link is dropped."""

    link: str
    epoch: int
    """The worker's fencing token."""
    number: int
    deliveries: list[Delivery]

    def pack(self) -> dict[str, Any]:
        """As msgpack, because it is mostly frames, which JSON would have to escape."""
        return {"type": "lobby.from_worker", "body": msgspec.msgpack.encode(self)}


unpack_to_worker = msgspec.json.Decoder(ToWorker).decode
unpack_from_worker = msgspec.msgpack.Decoder(FromWorker).decode


def name_on(link: str, number: int) -> str:
    """A name for a socket or a call, from which the worker can tell where to send what is meant for it."""
    return f"{link}.{number}"


def link_of(name: str) -> str:
    return name.partition(".")[0]
