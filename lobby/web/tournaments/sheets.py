"""Lays out a tournament's results as HTML and as spreadsheets.

A thousand entrants may all open them when it ends, so each is made once and cached. The caches are keyed by the time of
the last change, which the caller has just read. So results that have changed or been deleted are never served.
Those with pupils' real names are made afresh, so that no cached name reaches a stranger or outlasts an erasure.
"""

from datetime import datetime
from functools import lru_cache
from threading import Lock
from typing import NamedTuple, TypeAlias

import msgspec
from django.core.paginator import Paginator
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.translation import get_language

from lobby.core.room.names import distinct
from lobby.models import FinishedGame, Tournament
from lobby.protocol.tournament_views import Options, Standing, TableResult, WordResult
from lobby.spreadsheet import WRITERS, Format

SEATS_PER_PAGE = 1000
"""A page has as many whole rounds as fit in this, so a class's results print from one page."""
CACHED_PAGES = 32
"""The largest takes about 500 KB."""
CACHED_TOURNAMENTS = 4
"""The largest takes about 10 MB."""

_one_at_a_time = Lock()
"""First views that come together do the work once, and at most one thread competes with play for the GIL."""

RealNames: TypeAlias = dict[str, str]
"""By alias."""


class _Results(msgspec.Struct):
    """`Results` with its rounds still encoded. Decoding them all in one call would hold the GIL for too long."""

    options: Options
    finished: bool
    standings: list[Standing]
    rounds: list[msgspec.Raw]
    words: list[WordResult] = []
    uncounted: list[int] = []
    names: dict[str, str] = {}

    def __post_init__(self) -> None:
        """Earlier versions stored a row for each side of a word, and not who missed both."""
        rows: dict[frozenset[str], WordResult] = {}
        for new in self.words:
            old = rows.get(sides := frozenset((new.word, new.answer)), WordResult(new.word, new.answer, 0, 0, 0))
            counts = old.asked + new.asked, old.missed + new.missed, max(old.players, new.players)
            rows[sides] = WordResult(old.word, old.answer, *counts)
        self.words = sorted(rows.values(), key=lambda row: -row.missed)

    def tables(self, number: int) -> list[TableResult]:
        return msgspec.json.decode(self.rounds[number - 1], type=list[TableResult])


class Sheet(NamedTuple):
    """One page of the results."""

    finished: bool
    html: str


def html(tournament: Tournament, page: str | None, real: RealNames) -> Sheet:
    """The standings are on the first page. A page that doesn't exist gives the nearest one."""
    with _one_at_a_time:
        results = _read(tournament.id, tournament.updated_at)
        number = _pages(results).get_page(page).number
        replays = _replays(tournament.id, tournament.updated_at, number)
    # `keep_games_days` deletes games before their tournament, and so does a deletion that was interrupted.
    stored = frozenset(FinishedGame.objects.filter(replay__in=replays).order_by().values_list("replay", flat=True))
    with _one_at_a_time:
        if real:
            return Sheet(results.finished, _render(tournament.id, _renamed(results, real), number, stored))
        return Sheet(results.finished, _html(tournament.id, tournament.updated_at, number, stored, get_language()))


def names(tournament: Tournament) -> dict[str, str]:
    """Each entrant's, by player id."""
    with _one_at_a_time:
        return _read(tournament.id, tournament.updated_at).names


def counted(tournament: Tournament) -> list[tuple[int, bool]]:
    """Each round's number, and whether it counts."""
    with _one_at_a_time:
        results = _read(tournament.id, tournament.updated_at)
    return [(number, number not in results.uncounted) for number in range(1, len(results.rounds) + 1)]


def standings_file(tournament: Tournament, format: Format, real: RealNames) -> bytes:
    with _one_at_a_time:
        if real:
            return _write_standings(_renamed(_read(tournament.id, tournament.updated_at), real), format)
        return _standings_file(tournament.id, tournament.updated_at, format)


def words_file(tournament: Tournament, format: Format) -> bytes:
    with _one_at_a_time:
        words = _read(tournament.id, tournament.updated_at).words
        rows = ((each.word, each.answer, each.missed, each.asked, each.players) for each in words)
        return WRITERS[format](["word", "answer", "missed", "asked", "players"], rows)


@lru_cache(CACHED_TOURNAMENTS)
def _read(results_id: str, updated_at: datetime) -> _Results:
    return msgspec.json.decode(get_object_or_404(Tournament, pk=results_id).results, type=_Results)


def _renamed(results: _Results, real: RealNames) -> _Results:
    """Rows are matched by name, so someone else who has a pupil's real name is given a number."""
    taken = [*results.names.values(), *real.values()]
    shown = {name: distinct(name, taken) for name in real.values() if name in results.names.values()} | real
    replace = msgspec.structs.replace

    def of(table: TableResult) -> TableResult:
        scores = [replace(score, name=shown.get(score.name, score.name)) for score in table.scores]
        return replace(table, players=[shown.get(name, name) for name in table.players], scores=scores)

    rounds = (list(map(of, results.tables(number))) for number in range(1, len(results.rounds) + 1))
    return replace(
        results,
        standings=[replace(row, name=shown.get(row.name, row.name)) for row in results.standings],
        rounds=[msgspec.Raw(msgspec.json.encode(tables)) for tables in rounds],
    )


def _pages(results: _Results) -> "Paginator[int]":
    rounds_per_page = max(1, SEATS_PER_PAGE // max(1, len(results.standings)))
    return Paginator(range(1, len(results.rounds) + 1), rounds_per_page)


@lru_cache(CACHED_PAGES)
def _replays(results_id: str, updated_at: datetime, page: int) -> list[str]:
    results = _read(results_id, updated_at)
    return [table.replay for number in _pages(results).get_page(page) for table in results.tables(number)]


@lru_cache(CACHED_PAGES)
def _html(results_id: str, updated_at: datetime, page: int, replays: frozenset[str], language: str) -> str:
    return _render(results_id, _read(results_id, updated_at), page, replays)


def _render(results_id: str, results: _Results, page: int, replays: frozenset[str]) -> str:
    pages = _pages(results)
    context = {
        "id": results_id,
        "results": results,
        "page": page,
        "pages": list(pages),
        "rounds": [(number, list(map(_ranked, results.tables(number)))) for number in pages.get_page(page)],
        "replays": replays,
        "leavers": _leavers(results),
    }
    return render_to_string("tournament/results_sheet.html", context)


def _leavers(results: _Results) -> set[str]:
    """Those who have withdrawn, except anyone who first played the latest round to its end."""
    tables = results.tables(len(results.rounds)) if results.rounds else []
    seated = {name for table in tables for name in table.players}
    went = {score.name for table in tables for score in table.scores if not score.stayed}
    return {row.name for row in results.standings if row.withdrawn} - (seated - went)


def _ranked(table: TableResult) -> TableResult:
    scores = sorted(table.scores, key=lambda score: (score.stayed, score.points, score.books), reverse=True)
    return msgspec.structs.replace(table, scores=scores)


def _points(tables: list[TableResult]) -> dict[str, int]:
    """An entrant who was merged from two may have two games, and the better counts."""
    return dict(sorted((score.name, score.points) for table in tables for score in table.scores))


@lru_cache(CACHED_TOURNAMENTS)
def _standings_file(results_id: str, updated_at: datetime, format: Format) -> bytes:
    return _write_standings(_read(results_id, updated_at), format)


def _write_standings(results: _Results, format: Format) -> bytes:
    """A round's cell is empty for someone who had no game that counted in it."""
    numbers = range(1, len(results.rounds) + 1)
    rounds = [{} if number in results.uncounted else _points(results.tables(number)) for number in numbers]
    rows = (
        (row.place, row.name, row.points, row.books, row.games, *(each.get(row.name) for each in rounds))
        for row in results.standings
    )
    return WRITERS[format](["place", "name", "points", "books", "games", *(f"round_{n}" for n in numbers)], rows)
