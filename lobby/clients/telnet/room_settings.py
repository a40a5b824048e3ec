"""Turns what follows telnet's `set` into a `Configure` command. The server decides whether it is allowed."""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple, get_args, get_type_hints

from game.rules import MAX_PLAYERS, MIN_PLAYERS, PRESETS, Preset, Rules
from lobby.clients.narration.wording import joined
from lobby.clients.telnet.parsing import UnclearInput, choose
from lobby.decks.importing import reading, wording
from lobby.decks.importing.grid import Choices, Unreadable
from lobby.protocol import framing
from lobby.protocol.commands import Configure
from lobby.protocol.refusals import Refused
from lobby.protocol.settings import ChatMode, Faces, OnLeave, Quiz

SWITCH = {"on": True, "off": False, "yes": True, "no": False, "true": True, "false": False}
PRESET_NAMES: dict[str, Preset] = {name: name for name in PRESETS}
PRESET_NAMES |= {"happy families": "families", "authors": "families", "quartets": "families"}
_NUMBER = re.compile(r"(\d{1,9}) ?(?:s|secs?|seconds?|cards?|players?|seats?)?")
_RULE_TYPES = get_type_hints(Rules, include_extras=True)


class Option(NamedTuple):
    field: str
    """A field of `Configure`, or "rules." and a field of `Rules`."""
    values: str
    read: Callable[[str], object]
    verbatim: bool = False
    """The value keeps its case, and a leading "to", with which a list of verbs may well begin."""


def _one_of(field: str, values: Mapping[str, object], shown: int | None = None) -> Option:
    return Option(field, joined(list(values)[:shown], "or"), lambda typed: choose(typed, values, "value"))


def _named(field: str, literal: object) -> Option:
    return _one_of(field, {name.replace("_", " "): name for name in get_args(literal)})


def _rule_range(rule: str, unit: str = "") -> Option:
    _, bounds = get_args(_RULE_TYPES[rule])
    return Option(f"rules.{rule}", f"{bounds.ge} to {bounds.le}{unit}", _number)


def _switch(field: str) -> Option:
    return _one_of(field, SWITCH, shown=2)


def _number(typed: str) -> int:
    if typed in ("off", "none"):
        return 0
    if found := _NUMBER.fullmatch(typed):
        return int(found[1])
    raise UnclearInput("That setting needs a number.")


def _deck(typed: str) -> str | None:
    link = typed.split()[-1]
    return None if link.lower() in ("off", "none") else link


def _deck_of_words(typed: str) -> dict[str, object]:
    try:
        report = reading.of_text(typed, Choices())
        if any(question["name"] == "first_row" for question in report.questions):  # A typed line has no heading.
            report = reading.of_text(typed, Choices(first_row=1))
    except Unreadable as error:
        raise UnclearInput(wording.of_error(error)) from None
    if report.problems:
        raise UnclearInput(report.problems[0].text)
    return {"name": report.name or "Words", "languages": report.languages, "entries": report.entries}


OPTIONS = {
    "rules": _one_of("rules", PRESET_NAMES, shown=len(PRESETS)),
    "ask": _one_of("rules.ask_for", {"rank": "rank", "card": "card", "ranks": "rank", "cards": "card"}, shown=2),
    "pond": _switch("rules.pond"),
    "book": _one_of("rules.book_size", {"2": 2, "4": 4, "pairs": 2, "fours": 4}, shown=2),
    "ranks": _rule_range("ranks"),
    "lucky": _switch("rules.lucky_draw"),
    "refill": _rule_range("refill", " cards for an empty hand"),
    "next": _named("rules.after_miss", _RULE_TYPES["after_miss"]),
    "ends": _named("rules.ends", _RULE_TYPES["ends"]),
    "opener": _named("rules.opener", _RULE_TYPES["opener"]),
    "words": Option("deck", "6 or more words to play with, with commas between", _deck_of_words, verbatim=True),
    "deck": Option("deck", "a word deck's link, or off", _deck, verbatim=True),
    "flipped": _switch("flipped"),
    "quiz": _named("quiz", Quiz),
    "faces": _named("faces", Faces),
    "seats": Option("max_players", f"{MIN_PLAYERS} to {MAX_PLAYERS}", _number),
    "clock": Option("turn_seconds", "the seconds for each ask, or off", _number),
    "chat": _named("chat", ChatMode),
    "listed": _switch("listed"),
    "locked": _switch("locked"),
    "kept": _switch("kept"),
    "autostart": _switch("auto_start"),
    "leaver": _named("on_leave", OnLeave),
}


def configuration(typed: str) -> Configure:
    name, value = [*re.split(r"\s*[=:]\s*|\s+", typed, maxsplit=1), ""][:2]
    by_field = {option.field.removeprefix("rules."): option for option in OPTIONS.values()}
    option = by_field.get(name.lower()) or choose(name, OPTIONS, "setting")
    if not option.verbatim:
        value = value.lower().removeprefix("to ").removeprefix("for ")
    if not value:
        raise UnclearInput(f"Give a value too: {option.values}.")
    setting = option.read(value)
    for field in reversed(option.field.split(".")):
        setting = {field: setting}
    try:
        return framing.convert(setting, Configure)
    except framing.Malformed:
        raise Refused("invalid_setting") from None
