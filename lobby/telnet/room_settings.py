"""What `set` can change. These only put words into the protocol's terms: the server decides what is allowed."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple, get_args

from game.rules import Preset
from lobby.client.narration.wording import join_words
from lobby.protocol import framing
from lobby.protocol.commands import Configure
from lobby.protocol.refusals import Refused
from lobby.protocol.settings import ChatMode, Faces, OnLeave
from lobby.telnet.parsing import UnclearInput, choose

SWITCH = {"on": True, "off": False, "yes": True, "no": False, "true": True, "false": False}
_NUMBER = re.compile(r"(\d{1,9}) ?(?:s|secs?|seconds?|cards?|players?|seats?)?")


class Option(NamedTuple):
    field: str
    """Of `Configure`; or of its `rules`, after a dot."""
    values: str
    read: Callable[[str], object]


def _one_of(field: str, values: Mapping[str, object], shown: int | None = None) -> Option:
    return Option(field, join_words(list(values)[:shown], "or"), lambda typed: choose(typed, values, "value"))


def _named(field: str, literal: object) -> Option:
    return _one_of(field, {name: name for name in get_args(literal)})


def _switch(field: str) -> Option:
    return _one_of(field, SWITCH, shown=2)


def _number(typed: str) -> int:
    if typed in ("off", "none"):
        return 0
    if found := _NUMBER.fullmatch(typed):
        return int(found[1])
    raise UnclearInput("That setting needs a number.")


OPTIONS = {
    "rules": _named("rules", Preset),
    "book": _one_of("rules.book_size", {"2": 2, "4": 4, "pairs": 2, "fours": 4}, shown=2),
    "ranks": Option("rules.ranks", "6 to 13", _number),
    "lucky": _switch("rules.lucky_draw"),
    "refill": Option("rules.refill", "1 to 7 cards for an empty hand", _number),
    "next": _one_of("rules.after_miss", {"left": "left", "asked": "asked"}),
    "ends": _one_of("rules.ends", {"all books": "all_books", "first out": "first_out"}),
    "opener": _one_of("rules.opener", {"first seat": "first_seat", "rotating": "rotating"}),
    "words": Option("words", "6 to 13 words to play with, with commas between", str),
    "faces": _named("faces", Faces),
    "seats": Option("max_players", "2 to 6", _number),
    "clock": Option("turn_seconds", "the seconds for each ask, or off", _number),
    "chat": _named("chat", ChatMode),
    "listed": _switch("listed"),
    "locked": _switch("locked"),
    "autostart": _switch("auto_start"),
    "leaver": _named("on_leave", OnLeave),
}


def describe() -> list[str]:
    return [f"set {name}: {option.values}." for name, option in OPTIONS.items()]


def configuration(typed: str) -> Configure:
    name, value = [*re.split(r"\s*[=:]\s*|\s+", typed, maxsplit=1), ""][:2]
    by_field = {option.field.removeprefix("rules."): option for option in OPTIONS.values()}
    option = by_field.get(name.lower()) or choose(name, OPTIONS, "setting")
    if option.field != "words":  # A list of verbs may well begin with "to".
        value = value.lower().removeprefix("to ")
    if not value:
        raise UnclearInput(f"Give a value too: {option.values}.")
    setting = option.read(value)
    for field in reversed(option.field.split(".")):
        setting = {field: setting}
    try:
        return framing.convert(setting, Configure)
    except framing.Malformed:
        raise Refused("invalid_setting") from None
