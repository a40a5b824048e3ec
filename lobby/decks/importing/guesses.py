"""The guesses made in reading a list, as controls for a page or the command line, and the user's overrides."""

from collections.abc import Iterator, Mapping, Sequence

import msgspec
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from lobby.decks.importing.files import ENCODINGS
from lobby.decks.importing.grid import MAX_COLUMNS, Choices, EntrySeparator, Separator
from lobby.decks.importing.layout import Reading
from lobby.decks.importing.wording import shortened

_LABELS = {
    "sheet": gettext_noop("Sheet"),
    "encoding": gettext_noop("Encoding"),
    "entry_separator": gettext_noop("Between entries"),
    "separator": gettext_noop("Between an entry's sides"),
    "formatting": gettext_noop("HTML and other formatting"),
    "first_row": gettext_noop("The list begins at"),
    "columns": gettext_noop("Columns to use"),
    "numbering": gettext_noop("Numbers or bullets before the words"),
}
_ENTRY_SEPARATORS: dict[EntrySeparator, str] = {
    "line": gettext_noop("A new line"),
    "blank_line": gettext_noop("An empty line"),
    "comma": gettext_noop("A comma"),
    "semicolon": gettext_noop("A semicolon"),
    "space": gettext_noop("A space"),
    "character": gettext_noop("Nothing: each character is an entry"),
}
_SEPARATORS: dict[Separator, str] = {
    "none": gettext_noop("Nothing: there is one side"),
    "tab": gettext_noop("A tab"),
    "comma": gettext_noop("A comma"),
    "semicolon": gettext_noop("A semicolon"),
    "dash": gettext_noop("A dash"),
    "hyphen": gettext_noop("A hyphen with no spaces"),
    "equals": gettext_noop("An equals sign"),
    "colon": gettext_noop("A colon"),
    "arrow": gettext_noop("An arrow"),
    "slash": gettext_noop("A slash"),
    "pipe": gettext_noop("A vertical bar"),
    "space": gettext_noop("A space"),
    "gap": gettext_noop("Several spaces"),
    "family": gettext_noop("A colon, then commas"),
}
_REMOVE_OR_KEEP = {"remove": gettext_noop("Leave out"), "keep": gettext_noop("Keep on the cards")}


class Option(msgspec.Struct):
    value: str
    label: str


class Guess(msgspec.Struct):
    name: str
    label: str
    value: str
    multiple: bool
    options: list[Option]


class BadOverride(Exception):
    """Its text is for the user."""


def of(reading: Reading, sheets: Sequence[str]) -> Iterator[Guess]:
    options = _options(reading, sheets)
    for name, value in msgspec.structs.asdict(reading.choices).items():
        if value and options[name]:
            multiple = isinstance(value, tuple)
            text = ",".join(map(str, value)) if multiple else str(value)
            yield Guess(name, _(_LABELS[name]), text, multiple, [Option(*each) for each in options[name].items()])


def overrides(fields: Mapping[str, object]) -> Choices:
    """From a form's fields or a command's options. One that is missing or empty is left to be guessed."""
    choices = Choices()
    for name in _LABELS:
        if typed := str(fields.get(name) or ""):
            try:
                choices = msgspec.structs.replace(choices, **{name: _parsed(name, typed)})
            except ValueError:
                text = _("“%(value)s” isn't a choice for %(name)s.") % {"value": shortened(typed), "name": name}
                raise BadOverride(text) from None
    return choices


def _parsed(name: str, typed: str) -> object:
    if name == "sheet":
        return typed
    value = typed.strip().lower()
    if name == "columns":
        numbers = tuple(dict.fromkeys(int(each) for each in value.replace(",", " ").split()))
        if not numbers or not all(1 <= number <= MAX_COLUMNS for number in numbers):
            raise ValueError
        return numbers
    if name == "encoding":
        if (value := value.replace("windows-", "cp")) not in ENCODINGS:
            raise ValueError
        return value
    return getattr(msgspec.convert({name: value.replace("-", "_")}, Choices, strict=False), name)


def _options(reading: Reading, sheets: Sequence[str]) -> dict[str, dict[str, str]]:
    row_label = _("Row %(row)d: %(cells)s")
    remove_or_keep = {value: _(label) for value, label in _REMOVE_OR_KEEP.items()}
    return {
        "sheet": {name: shortened(name) for name in sheets},
        "encoding": ENCODINGS,
        "entry_separator": {value: _(label) for value, label in _ENTRY_SEPARATORS.items()},
        "separator": {value: _(label) for value, label in _SEPARATORS.items()},
        "formatting": remove_or_keep,
        "first_row": {
            str(row.number): row_label % {"row": row.number, "cells": shortened(", ".join(row.filled))}
            for row in reading.top_rows
        },
        "columns": {
            str(column.number): shortened(column.sample) for column in reading.columns if len(reading.columns) > 1
        },
        "numbering": remove_or_keep,
    }
