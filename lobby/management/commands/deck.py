"""`gofish deck`."""

import json
import re
import shlex
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any, get_args

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import Error

from lobby.decks import saved
from lobby.decks.importing import guesses, reading, wording
from lobby.decks.importing.grid import EntrySeparator, Separator, Unreadable
from lobby.protocol import decks, text

MAX_FILE_BYTES = 20 * 1024 * 1024


class Command(BaseCommand):
    help = "Saves a word list as a deck, and prints its link. The server can be running."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.allow_abbrev = False  # `gofish_site.cli` looks for "--check" to know whether to prepare the database.
        parser.add_argument("file", help="a CSV, TSV, text, xlsx, xls or ods file, or - for standard input")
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
        report = _read(file, options)
        guessed = (_option(each["name"], each["value"]) for each in report.guesses)
        for line in (f"Read with {' '.join(guessed)}", *(note.text for note in report.notes)):
            self.stderr.write(line, str)
        for question in report.questions:
            answers = (f"  {_option(question['name'], each['value'])}  {each['label']}" for each in question["options"])
            self.stderr.write("\n".join([f"{question['text']} The first answer was assumed:", *answers]), str)
        chosen = {
            row: entry
            for row, entry in zip(report.rows, report.entries, strict=True)
            if not options["rows"] or any(row in span for span in options["rows"])
        }

        languages = re.split(r"\s*,\s*|\s+", options["languages"].strip()) if options["languages"] else report.languages
        name = (report.name or "Words") if options["name"] is None else options["name"]
        deck = decks.cleaned(decks.WordDeck(name, tuple(languages), tuple(chosen.values())))
        if problems := decks.problems(deck):
            if problems[0].code == "too_many":
                raise CommandError(f"{wording.of_problem(problems[0], list(chosen)).text} Choose some with --rows.")
            raise CommandError("\n".join(wording.of_problem(problem, list(chosen)).text for problem in problems))
        if check:
            self.stdout.write(json.dumps({"entries": deck.entries}, ensure_ascii=False))
        else:
            self._save(deck)

    def _save(self, deck: decks.WordDeck) -> None:
        try:
            row = saved.create(deck)
        except (saved.LimitReached, Error) as error:
            raise CommandError(f"can't save the deck: {error}") from None
        site = settings.GOFISH_PUBLIC_URL or settings.GOFISH_LAN_URL or f"http://{settings.CONFIG.address}"
        link = f"{str(site).rstrip('/')}/decks/{row.id}"
        # The private link isn't on standard output, since a script may pass all of that on to a class.
        self.stderr.write(f"Saved “{deck.name}”, with {len(deck.entries)} entries.", str)
        self.stderr.write(f"To edit or delete it, keep this private link: {link}/edit#{row.key}", str)
        self.stdout.write(link)


def _option(name: str, value: str) -> str:
    return f"--{name.replace('_', '-')} {shlex.quote(text.clean(value))}"


def _rows(typed: str) -> list[range]:
    spans = [re.split("[-–:]", span) for span in re.split("[,;]", typed)]
    return [range(int(span[0]), int(span[-1]) + 1) for span in spans]


def _read(file: str, options: dict[str, Any]) -> reading.Report:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
            if len(data := source.read(MAX_FILE_BYTES + 1)) > MAX_FILE_BYTES:
                raise Unreadable("too_large")
        return reading.of_file(data, "" if file == "-" else file, guesses.overrides(options))
    except OSError as error:
        raise CommandError(f"can't read {file}: {error.strerror}") from None
    except Unreadable as error:
        raise CommandError(wording.of_error(error)) from None
