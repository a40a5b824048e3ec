"""The shape that both dialects share: a message is a bare name, or an object with its name as the only key."""

from typing import Any, TypeVar, get_args

import msgspec

from lobby.protocol.commands import Command, Hook, Unwrapped

T = TypeVar("T")
COMMANDS: dict[str, type[Command]] = {command.__name__: command for command in get_args(Command)}
_encode = msgspec.json.Encoder().encode


class Malformed(ValueError):
    """Text that isn't a message of the dialect."""


def parse(text: str) -> tuple[str, object]:
    try:
        return split(msgspec.json.decode(text))
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Malformed(str(error)) from None


def split(message: object) -> tuple[str, object]:
    if isinstance(message, str):
        return message, None
    if isinstance(message, dict) and len(message) == 1:
        return next(iter(message.items()))
    raise Malformed("not a name, or an object with one key")


def convert(payload: object, kind: type[T]) -> T:
    try:
        return msgspec.convert({} if payload is None else payload, kind)
    except msgspec.ValidationError as error:
        raise Malformed(str(error)) from None


def command(name: str, payload: object) -> Command:
    if name not in COMMANDS:
        raise Malformed("no such command")
    kind = COMMANDS[name]
    if issubclass(kind, Unwrapped):
        payload = {kind.__struct_fields__[0]: payload}
    return convert(payload, kind)


def hook(target_name: str, rank: str, game: int, turn: int) -> Hook:
    """The command for an ask. Its field `rank` is a `Literal`, so a plain string has to be checked."""
    return convert({"target_name": target_name, "rank": rank, "game": game, "turn": turn}, Hook)


def encoded(name: str, payload: Any = None) -> bytes:
    return _encode(name if payload is None else {name: payload})


def frame(name: str, payload: Any = None) -> str:
    return encoded(name, payload).decode()


def error(text: str) -> str:
    return frame("Error", text)


INVALID_MESSAGE = error("invalid message")
