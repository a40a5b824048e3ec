"""The line between one web process and the worker.

Redis pub/sub keeps order but can lose messages, so both directions are numbered, and both ends count the beats
since they last heard from the other. On a gap, a silence or a new worker, the line is dropped: the web process
closes its sockets and opens a new line, and the ordinary reconnect does the rest.
"""

from typing import Any

import msgspec
from msgspec import Struct

from lobby.core.messages import Addressed, Delivery, Input, Socket

BEAT_SECONDS = 1.0
SILENT_BEATS = 6


class Measure(Addressed, frozen=True):
    """Answered with the worker's metrics. It skips the queue, since they matter most when the queue is stuck."""


class Dispatch(Struct, frozen=True, array_like=True):
    """To the worker. Number 0 opens a line and is repeated until it is answered."""

    line: str
    reply_to: str
    number: int
    inputs: list[Input | Measure]


class Envelope(Struct, frozen=True, array_like=True):
    """From the worker, numbered from 1. Number 0 says that the line is dropped."""

    line: str
    epoch: int
    number: int
    deliveries: list[Delivery]


def socket_name(line: str, number: int) -> Socket:
    return f"{line}.{number}"


def line_of(socket: Socket) -> str:
    return socket.partition(".")[0]


# Clients choose what is in a dispatch, and JSON carries integers that msgpack can't.
# An envelope is mostly JSON text, which msgpack carries without escaping it.
_dispatches = msgspec.json.Decoder(Dispatch)
_envelopes = msgspec.msgpack.Decoder(Envelope)


def pack_dispatch(dispatch: Dispatch) -> dict[str, Any]:
    return {"type": "lobby.dispatch", "body": msgspec.json.encode(dispatch)}


def unpack_dispatch(message: dict[str, Any]) -> Dispatch:
    return _dispatches.decode(message["body"])


def pack_envelope(envelope: Envelope) -> dict[str, Any]:
    return {"type": "lobby.envelope", "body": msgspec.msgpack.encode(envelope)}


def unpack_envelope(message: dict[str, Any]) -> Envelope:
    return _envelopes.decode(message["body"])
