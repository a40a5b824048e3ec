"""`gofish deck`."""

import json
import re
import shlex
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Any, get_args

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import Error
from msgspec.structs import replace

from lobby.decks import saved
from lobby.decks.importing import guesses, reading, wording
from lobby.decks.importing.grid import EntrySeparator, Separator, Unreadable
from lobby.decks.media import deck_files
from lobby.decks.media.limits import MAX_DECK_FILE_BYTES, Refused
from lobby.decks.media.store import Uploader
from lobby.decks.media.wording import of_refusal
from lobby.protocol import decks, text
from lobby.storage.sql.limits import LimitReached

MAX_LIST_BYTES = 20 * 1024 * 1024


class Command(BaseCommand):
    help = "Saves a word list or a deck file as a deck, and prints its link. The server can be running."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.allow_abbrev = False  # `gofish_site.cli` looks for "--check" to know whether to prepare the database.
        parser.add_argument("file", help="a CSV, TSV, text, xlsx, xls, ods or .gofish file, or - for standard input")
        parser.add_argument("--check", action="store_true", help="save nothing, and print the entries as JSON")
        parser.add_argument("--name", help="the deck's name (default: the list's title, or the file's name)")
        parser.add_argument("--languages", metavar="TAGS", help="one for each side, such as en,es")
        parser.add_argument("--rows", type=_rows, metavar="N-N,N", help="take only these rows, such as 201-400")
        group = parser.add_argument_group("to override a guess")
        group.add_argument("--sheet", metavar="NAME")
        group.add_argument("--encoding", metavar="NAME", help="such as utf-8, utf-16, cp1252 or mac-roman")
        group.add_argument("--entry-separator", metavar="NAME", help=", ".join(get_args(EntrySeparator)))
        group.add_argument("--separator", metavar="NAME", help=", ".join(get_args(Separator)))
        group.add_argument("--formatting", metavar="remove|keep", help="HTML in the cells")
        group.add_argument("--first-row", metavar="N", help="the row of the first entry")
        group.add_argument("--columns", metavar="N,N", help="1, 2 or 5 of them, counted from 1, in the order wanted")
        group.add_argument("--numbering", metavar="remove|keep", help="numbers or bullets that begin a cell")

    def handle(self, *args: Any, file: str, check: bool, **options: Any) -> None:
        data = _load(file)
        try:
            if deck_files.is_one(data) or file.endswith(f".{deck_files.EXTENSION}"):
                opened = deck_files.DeckFile(data)
                whole = opened.deck if check else opened.store_media(Uploader())
                deck = _chosen(whole, range(1, len(whole.entries) + 1), options)
            else:
                report = _read(data, file, options)
                self._explain(report)
                whole = decks.WordDeck(report.name or "Words", report.languages, report.entries)
                deck = _chosen(whole, report.rows, options)
            if check:
                self.stdout.write(json.dumps({"entries": deck.entries}, ensure_ascii=False))
            else:
                self._save(deck)
        except Refused as refusal:
            raise CommandError(of_refusal(refusal.reason)) from None
        except (LimitReached, Error) as error:
            raise CommandError(f"can't save the deck: {error}") from None

    def _explain(self, report: reading.Report) -> None:
        guessed = (_option(each["name"], each["value"]) for each in report.guesses)
        for line in (f"Read with {' '.join(guessed)}", *(note.text for note in report.notes)):
            self.stderr.write(line, str)
        for question in report.questions:
            answers = (f"  {_option(question['name'], each['value'])}  {each['label']}" for each in question["options"])
            self.stderr.write("\n".join([f"{question['text']} The first answer was assumed:", *answers]), str)

    def _save(self, deck: decks.WordDeck) -> None:
        row = saved.create(deck)
        site = settings.GOFISH_PUBLIC_URL or settings.GOFISH_LAN_URL or f"http://{settings.CONFIG.address}"
        link = f"{str(site).rstrip('/')}/decks/{row.id}"
        # The private link isn't on standard output, since a script may pass all of that on to a class.
        self.stderr.write(f"Saved “{deck.name}”, with {len(deck.entries)} entries.", str)
        self.stderr.write(f"To edit or delete it, keep this private link: {link}/edit#{row.key}", str)
        self.stdout.write(link)


def _chosen(whole: decks.WordDeck, rows: Sequence[int], options: dict[str, Any]) -> decks.WordDeck:
    """With the rows, the name and the languages that the options give."""
    chosen = {
        row: entry
        for row, entry in zip(rows, whole.entries, strict=True)
        if not options["rows"] or any(row in span for span in options["rows"])
    }
    languages = re.split(r"\s*,\s*|\s+", options["languages"].strip()) if options["languages"] else whole.languages
    name = whole.name if options["name"] is None else options["name"]
    deck = decks.cleaned(replace(whole, name=name, languages=tuple(languages), entries=tuple(chosen.values())))
    if problems := decks.problems(deck):
        if problems[0].code == "too_many":
            raise CommandError(f"{wording.of_problem(problems[0], list(chosen)).text} Choose some with --rows.")
        raise CommandError("\n".join(wording.of_problem(problem, list(chosen)).text for problem in problems))
    return deck


def _option(name: str, value: str) -> str:
    return f"--{name.replace('_', '-')} {shlex.quote(text.clean(value))}"


def _rows(typed: str) -> list[range]:
    spans = [re.split("[-–:]", span) for span in re.split("[,;]", typed)]
    return [range(int(span[0]), int(span[-1]) + 1) for span in spans]


def _load(file: str) -> bytes:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
            return source.read(MAX_DECK_FILE_BYTES + 1)
    except OSError as error:
        raise CommandError(f"can't read {file}: {error.strerror}") from None


def _read(data: bytes, file: str, options: dict[str, Any]) -> reading.Report:
    try:
        if len(data) > MAX_LIST_BYTES:
            raise Unreadable("too_large")
        return reading.of_file(data, "" if file == "-" else file, guesses.overrides(options))
    except Unreadable as error:
        raise CommandError(wording.of_error(error)) from None
