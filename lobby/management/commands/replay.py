"""`gofish replay`."""

import codecs
import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
from django.core.management import BaseCommand, CommandError

from game.record import Record, RecordError, replay, result_of
from lobby.protocol.text import clean


class Command(BaseCommand):
    help = "Plays game records through the rules, and refuses any that disagrees."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="one JSON record, or one a line; - for standard input")
        parser.add_argument("--json", action="store_true", help='print {"books": [...], "winners": [...]} for each')

    def handle(self, *args: Any, **options: Any) -> None:
        records = refused = 0
        for line, value in _values(_read(options["file"])):
            records += 1
            try:
                self.stdout.write(_report(msgspec.convert(value, Record), as_json=options["json"]))
            except (RecordError, msgspec.ValidationError) as error:
                refused += 1
                self.stderr.write(f"The record at line {line} is refused: {clean(str(error))}")
        if not records:
            raise CommandError("the file holds no record")
        if refused:
            raise CommandError(f"{refused} of {records} refused")


def _read(file: str) -> str:
    try:
        data = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
        return codecs.decode(data, json.detect_encoding(data))
    except (OSError, UnicodeError) as error:
        raise CommandError(f"can't read {file}: {error}") from None


def _values(text: str) -> Iterator[tuple[int, object]]:
    """Each JSON value in the text, however they are spread over lines, with the line that it starts on."""
    decoder, end, line, counted = json.JSONDecoder(), 0, 1, 0
    while (start := json.decoder.WHITESPACE.match(text, end).end()) < len(text):  # type: ignore[attr-defined]
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            raise CommandError(f"not JSON: {error}") from None
        yield line, value


def _report(record: Record, *, as_json: bool) -> str:
    result = result_of(replay(record))
    if as_json:
        return json.dumps({"books": result.books, "winners": result.winners})
    names = [clean(name) for name in record.players]
    scores = ", ".join(f"{name} {len(books)}" for name, books in zip(names, result.books, strict=True))
    winners = " and ".join(names[seat] for seat in result.winners) or "nobody"
    verdict = f"Won by {winners}." if result.reason else "Not finished."
    return f"{len(record.moves)} asks. Books: {scores}. {verdict}" + (" The seal matches." if record.seal else "")
