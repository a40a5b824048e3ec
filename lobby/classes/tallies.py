"""Adds up one homework's answers in the database, in one pass over an index.

The SQL is written out because the ORM can't group rows twice, and a row for each pupil and word is too slow to fetch.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db import connection

from lobby.models import Homework, Pupil

_BY_WORD = """
    SELECT pupil_id, entry, COUNT(*) AS asked, COUNT(*) FILTER (WHERE "right") AS times_right,
        COUNT(DISTINCT game) FILTER (WHERE "right") AS games,
        COUNT(DISTINCT game) FILTER (WHERE "right" AND at < %(deadline)s) AS games_in_time
    FROM lobby_answer WHERE homework = %(homework)s AND pupil_id IN ({pupils}) GROUP BY pupil_id, entry
"""
_BY_PUPIL = f"""
    SELECT pupil_id,
        COUNT(*) FILTER (WHERE games >= %(games)s AND entry IN ({{owed}})),
        COUNT(*) FILTER (WHERE games_in_time >= %(games)s AND entry IN ({{owed}})),
        SUM(CASE WHEN entry NOT IN ({{owed}}) THEN 0 WHEN games < %(games)s THEN games ELSE %(games)s END),
        SUM(asked), SUM(times_right)
    FROM ({_BY_WORD}) AS by_word GROUP BY pupil_id
"""
_DONE = f"SELECT entry FROM ({_BY_WORD}) AS by_word WHERE games >= %(games)s"


class Tally(NamedTuple):
    """One pupil's."""

    words_done: int = 0
    words_done_in_time: int = 0
    steps_done: int = 0
    """A step is one word right in one game."""
    asked: int = 0
    right: int = 0


def by_pupil(homework: Homework, pupils: Sequence[Pupil], owed: Collection[str]) -> defaultdict[int, Tally]:
    """By their ids. An entry that isn't `owed` counts only as asked and as right."""
    rows = _rows(_BY_PUPIL, homework, pupils=[each.pk for each in pupils], owed=owed or [""]) if pupils else []
    return defaultdict(Tally, {int(pupil): Tally(*map(int, counts)) for pupil, *counts in rows})


def entries_done(homework: Homework, pupil: Pupil) -> set[str]:
    return {str(entry) for (entry,) in _rows(_DONE, homework, pupils=[pupil.pk])}


def _rows(sql: str, homework: Homework, **lists: Collection[int | str]) -> list[tuple[int | str, ...]]:
    """Each list, which can't be empty, gets a parameter for each of its items."""
    deadline = connection.ops.adapt_datetimefield_value(homework.deadline)
    values: dict[str, int | str | None] = {"homework": homework.id, "games": homework.games, "deadline": deadline}
    markers = {}
    for name, items in lists.items():
        named = {f"{name}{place}": item for place, item in enumerate(items)}
        markers[name] = ", ".join(f"%({each})s" for each in named)
        values |= named
    with connection.cursor() as cursor:
        cursor.execute(sql.format(**markers), values)
        return list(cursor.fetchall())
