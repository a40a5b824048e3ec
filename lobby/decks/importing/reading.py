"""Reads a paste or a file as a deck, for the HTTP API and for `gofish deck`."""

from pathlib import PurePath

import msgspec

from lobby.decks.importing import delimited, files, guesses, layout, wording
from lobby.decks.importing.grid import Choices, Grid
from lobby.protocol import decks
from lobby.protocol.decks import Entry, WordDeck


class Report(msgspec.Struct):
    """The "reading" of docs/decks.md."""

    name: str
    languages: tuple[str, ...]
    entries: tuple[Entry, ...]
    rows: list[int]
    guesses: list[guesses.Guess]
    notes: list[wording.Message]
    problems: list[wording.Message]
    """Of the entries alone, since the name and the languages are only suggestions."""


def of_text(pasted: str, given: Choices) -> Report:
    return _report(delimited.read(pasted, msgspec.structs.replace(given, sheet=None, encoding=None)), "")


def of_file(data: bytes, file_name: str, given: Choices) -> Report:
    return _report(files.open_file(data, given), PurePath(file_name).stem.replace("_", " "))


def _report(grid: Grid, file_name: str) -> Report:
    reading = layout.read(grid)
    names = (decks.cleaned(WordDeck(name, (), ())).name for name in (reading.title, file_name))
    name = next((name for name in names if name and decks.NAME_LENGTH.allows(name)), "")
    deck = decks.cleaned(WordDeck(name, reading.languages, reading.entries))
    problems = [problem for problem in decks.problems(deck) if problem.code != "no_name"]
    return Report(
        name=deck.name,
        languages=deck.languages,
        entries=deck.entries,
        rows=reading.rows,
        guesses=list(guesses.of(reading, grid.sheets)),
        notes=list(map(wording.of_note, reading.notes)),
        problems=[wording.of_problem(problem, reading.rows) for problem in problems],
    )
