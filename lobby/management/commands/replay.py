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
        parser.add_argument("file", help="one JSON record, one a line, or an array of them; - for standard input")
        parser.add_argument("--json", action="store_true", help='print {"books": [...], "winners": [...]} for each')

    def handle(self, *args: Any, **options: Any) -> None:
        records = refused = 0
        for place, value in _records(_read(options["file"])):
            records += 1
            try:
                self.stdout.write(_report(msgspec.convert(value, Record), as_json=options["json"]))
            except (RecordError, msgspec.ValidationError) as error:
                refused += 1
                self.stderr.write(f"The record at {place} is refused: {clean(str(error))}")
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


def _records(text: str) -> Iterator[tuple[str, object]]:
    """Each record in the text, however they are spread over lines, with where it is."""
    decoder, end, line, counted = json.JSONDecoder(object_pairs_hook=_fields), 0, 1, 0
    while (start := json.decoder.WHITESPACE.match(text, end).end()) < len(text):  # type: ignore[attr-defined]
        line, counted = line + text.count("\n", counted, start), start
        try:
            value, end = decoder.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            raise CommandError(f"not JSON: {error}") from None
        if isinstance(value, list):
            yield from ((f"place {number} of the array at line {line}", each) for number, each in enumerate(value, 1))
        else:
            yield f"line {line}", value


def _fields(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Reads keys in any letter case, and refuses a repeated key, since only one of its values would be checked."""
    fields: dict[str, object] = {}
    for typed, value in pairs:
        if (key := typed.strip().lower()) in fields:
            raise CommandError(f'the key "{clean(key)}" is in one object twice')
        fields[key] = value
    return fields


def _report(record: Record, *, as_json: bool) -> str:
    result = result_of(replay(record))
    if as_json:
        return json.dumps({"books": result.books, "winners": result.winners})
    names = [clean(name) for name in record.players]
    scores = ", ".join(f"{name} {len(books)}" for name, books in zip(names, result.books, strict=True))
    winners = " and ".join(names[seat] for seat in result.winners) or "nobody"
    verdict = f"Won by {winners}." if result.reason else "Not finished."
    return f"{len(record.moves)} asks. Books: {scores}. {verdict}" + (" The seal matches." if record.seal else "")
