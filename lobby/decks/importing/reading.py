"""Reads a paste or a file as a deck, for the HTTP API and for `gofish deck`."""

from pathlib import PurePath
from typing import Any

import msgspec

from lobby.decks.importing import delimited, files, guesses, layout, wording
from lobby.decks.importing.grid import Choices, Decisions, Row
from lobby.protocol import decks
from lobby.protocol.decks import WordDeck, Words


class Report(msgspec.Struct):
    """The "reading" of docs/deck-api.md."""

    name: str
    languages: tuple[str, ...]
    entries: tuple[Words, ...]
    rows: list[int]
    guesses: list[dict[str, Any]]
    questions: list[dict[str, Any]]
    notes: list[wording.Message]
    problems: list[wording.Message]
    """Of the entries alone, since the name and the languages are only suggestions."""


def of_text(pasted: str, given: Choices) -> Report:
    return _report(delimited.read(pasted, decisions := Decisions(given)), decisions, "")


def of_file(data: bytes, file_name: str, given: Choices) -> Report:
    rows = files.read(data, decisions := Decisions(given))
    return _report(rows, decisions, PurePath(file_name).stem.replace("_", " "))


def _report(grid: list[Row], decisions: Decisions, file_name: str) -> Report:
    found, rows = layout.read(grid, decisions)
    names = (decks.cleaned(WordDeck(name, (), ())).name for name in (found.name, file_name))
    name = next((name for name in names if name and decks.NAME_LENGTH.allows(name)), "")
    deck = decks.cleaned(WordDeck(name, found.languages, found.entries[: decks.ENTRY_COUNTS.stop]))
    problems = [problem for problem in decks.problems(deck) if problem.code != "no_name"]
    problems = [problem for problem in problems if problem.code == "too_many"] or problems
    return Report(
        name=deck.name,
        languages=deck.languages,
        entries=found.entries,
        rows=rows,
        guesses=list(guesses.of(decisions)),
        questions=list(guesses.questions(decisions)),
        notes=[wording.of_note(note) for note in sorted(decisions.notes, key=lambda note: note.row or 0)],
        problems=[wording.of_problem(problem, rows) for problem in problems],
    )
