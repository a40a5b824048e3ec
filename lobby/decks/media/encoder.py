"""A program that re-encodes pictures and sounds. It reads a `Request` and writes a list of results, in MessagePack."""

import sys
from typing import Literal, TypeAlias

import msgspec

from lobby.decks.media.limits import Reason, Refused


class Request(msgspec.Struct):
    files: list[bytes]
    may_be_silent: bool


class Encoded(msgspec.Struct):
    extension: Literal["webp", "mp3"]
    data: bytes


Result: TypeAlias = Encoded | Reason


def _encode(data: bytes, may_be_silent: bool) -> Result:
    # The server imports this file for its types, and must not load the decoders. Nor does a picture need FFmpeg.
    from lobby.decks.media import pictures

    try:
        if pictures.is_picture(data):
            return Encoded("webp", pictures.encode(data))
        from lobby.decks.media import sounds

        return Encoded("mp3", sounds.encode(data, may_be_silent=may_be_silent))
    except Refused as refusal:
        return refusal.reason
    except MemoryError:
        return "too_much_work"


def respond(encoded_request: bytes) -> bytes:
    """Any other error of a decoder ends the program, which is taken to mean a damaged file."""
    request = msgspec.msgpack.decode(encoded_request, type=Request)
    return msgspec.msgpack.encode([_encode(data, request.may_be_silent) for data in request.files])


if __name__ == "__main__":
    sys.stdout.buffer.write(respond(sys.stdin.buffer.read()))
