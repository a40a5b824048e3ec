"""The two messages that cross between a web process and the worker, over what is called a link.

Redis pub/sub keeps order but can lose messages. So the envelopes in each direction are numbered, and each end counts
the heartbeats since it last heard from the other. After a gap, a silence or a change of worker the link is dropped: the
web process closes its sockets and opens a new link, and clients catch up as they do after any reconnection.

An envelope is encoded only if it has to cross Redis. Within one process the object itself is passed.
"""

from collections import defaultdict
from typing import Any

import msgspec
from msgspec import Struct

from lobby.core.messages import Broadcast, CallResult, Delivery, Input

HEARTBEAT_SECONDS = 1.0
MISSED_HEARTBEATS = 6


class ToWorker(Struct, frozen=True, array_like=True):
    """Number 0 opens a link, and is repeated until the worker answers."""

    link: str
    reply_to: str
    number: int
    inputs: list[Input]

    def pack(self, *, encode: bool = True) -> dict[str, Any]:
        """As JSON, because clients choose what is in it, and JSON carries integers too large for msgpack."""
        return {"type": "lobby.to_worker", "body": msgspec.json.encode(self) if encode else self}


class FromWorker(Struct, frozen=True, array_like=True):
    """Numbered from 1. Number 0 says that the link is dropped."""

    link: str
    epoch: int
    """The worker's fencing token."""
    number: int
    deliveries: list[Delivery]

    def pack(self, *, encode: bool = True) -> dict[str, Any]:
        """As msgpack, because it is mostly frames, which JSON would have to escape."""
        return {"type": "lobby.from_worker", "body": msgspec.msgpack.encode(self) if encode else self}


def unpack_to_worker(body: bytes | ToWorker) -> ToWorker:
    return msgspec.json.decode(body, type=ToWorker) if isinstance(body, bytes) else body


def unpack_from_worker(body: bytes | FromWorker) -> FromWorker:
    return msgspec.msgpack.decode(body, type=FromWorker) if isinstance(body, bytes) else body


def name_on(link: str, number: int) -> str:
    """A name for a socket or a call, from which the worker can tell where to send what is meant for it."""
    return f"{link}.{number}"


def link_of(name: str) -> str:
    return name.partition(".")[0]


def split_by_link(deliveries: list[Delivery]) -> dict[str, list[Delivery]]:
    """Each web process's share, in order. It is given no private part but those of its own sockets."""
    by_link: defaultdict[str, list[Delivery]] = defaultdict(list)
    for delivery in deliveries:
        if isinstance(delivery, Broadcast):
            for link, share in _split_broadcast(delivery).items():
                by_link[link].append(share)
        else:
            by_link[link_of(delivery.id if isinstance(delivery, CallResult) else delivery.socket)].append(delivery)
    return by_link


def _split_broadcast(broadcast: Broadcast) -> dict[str, Broadcast]:
    shares: dict[str, Broadcast] = {}
    for socket, part in broadcast.private.items():
        if share := shares.get(link := link_of(socket)):
            share.private[socket] = part
        else:
            shares[link] = Broadcast(broadcast.room, broadcast.public, {socket: part}, {}, broadcast.asker)
    for socket, frames in broadcast.whole.items():
        if share := shares.get(link := link_of(socket)):
            share.whole[socket] = frames
        else:
            shares[link] = Broadcast(broadcast.room, b"", {}, {socket: frames}, broadcast.asker)
    return shares
