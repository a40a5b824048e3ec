"""`gofish replay`."""

import codecs
import json
import logging
import sys
import threading
import webbrowser
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from django.core.management import BaseCommand, CommandError
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler

from game.record import Record, RecordError, replay, result_of
from lobby.protocol.text import clean
from lobby.web.replays import record_viewer


class Command(BaseCommand):
    help = "Plays game records through the rules, and refuses any that disagrees. Or shows one in a browser."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="one JSON record, one a line, or an array of them; - for standard input")
        parser.add_argument("--json", action="store_true", help='print {"books": [...], "winners": [...]} for each')
        parser.add_argument("--game", type=int, metavar="N", help="take only the file's Nth record")
        parser.add_argument("--open", action="store_true", help="show the first, or that one, in the replay page")

    def handle(self, *args: Any, **options: Any) -> None:
        found: Iterable[tuple[str, object]] = _records(_read(options["file"]))
        if options["open"] or options["game"] is not None:
            found = [_nth(list(found), 1 if options["game"] is None else options["game"])]
        records = refused = 0
        for place, value in found:
            records += 1
            try:
                record = _record(value)
                self.stdout.write(_report(record, as_json=options["json"]))
            except (RecordError, msgspec.ValidationError) as error:
                refused += 1
                self.stderr.write(f"The record at {place} is refused: {clean(str(error))}")
        if not records:
            raise CommandError("the file holds no record")
        if refused:
            raise CommandError(f"{refused} of {records} refused")
        if options["open"]:
            self._open(record)

    def _open(self, record: Record) -> None:
        logging.getLogger("django.server").disabled = True
        with ThreadedWSGIServer(("127.0.0.1", 0), WSGIRequestHandler) as server, suppress(KeyboardInterrupt):
            server.set_app(record_viewer.application(record))
            url = f"http://127.0.0.1:{server.server_port}{record_viewer.page_path()}"
            self.stdout.write(f"The replay is at {url}\nPress Ctrl-C to stop.")
            self.stdout.flush()
            # With some browsers, `open` returns only when the window is closed.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
            server.serve_forever()


def _nth(found: list[tuple[str, object]], number: int) -> tuple[str, object]:
    if not 1 <= number <= len(found):
        raise CommandError(f"there is no game {number}: the file holds {len(found)}")
    return found[number - 1]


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


def _record(value: object) -> Record:
    try:
        record = msgspec.convert(value, Record)
        msgspec.json.encode(record)  # `json` reads a lone surrogate, which can't be hashed or sent to a page.
    except UnicodeEncodeError as error:
        raise RecordError(f"it holds {error.object[error.start]!a}, which is only half of a character") from None
    return record


def _report(record: Record, *, as_json: bool) -> str:
    result = result_of(replay(record))
    if as_json:
        return json.dumps({"books": result.books, "winners": result.winners})
    names = [clean(name) for name in record.players]
    scores = ", ".join(f"{name} {len(books)}" for name, books in zip(names, result.books, strict=True))
    winners = " and ".join(names[seat] for seat in result.winners) or "nobody"
    verdict = f"Won by {winners}." if result.reason else "Not finished."
    return f"{len(record.moves)} asks. Books: {scores}. {verdict}" + (" The seal matches." if record.seal else "")
