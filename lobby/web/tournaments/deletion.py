"""Deletes a tournament's results and games without holding up play: SQLite has one write lock, which moves need too."""

from time import monotonic, sleep

from asgiref.sync import async_to_sync

from lobby.core.messages import CloseRoom
from lobby.models import FinishedGame, Lesson, Tournament
from lobby.people.deletion import PAUSE_FACTOR
from lobby.realtime.bus.gateway import Gateway

GAMES_AT_ONCE = 100


def delete(tournament: Tournament) -> None:
    """Call outside a transaction. Raises `Unavailable`, with nothing deleted, if it is open and the worker is silent.

    The results go last, since they are the only list of the games. So if the process dies half-way, they are still
    there, and can be deleted again.
    """
    if not tournament.closed:  # Or the worker would store the results again after the next round.
        async_to_sync(Gateway.current.call)(CloseRoom(tournament.code, results=tournament.id), bool)
    row = Tournament.objects.filter(pk=tournament.id)
    for stored in row:  # Read again, because closing adds the games that it stopped.
        replays = [table.replay for tables in stored.read_results().rounds for table in tables]
        for start in range(0, len(replays), GAMES_AT_ONCE):
            began = monotonic()
            FinishedGame.objects.filter(replay__in=replays[start : start + GAMES_AT_ONCE]).only("pk").delete()
            sleep(PAUSE_FACTOR * (monotonic() - began))
    row.delete()
    Lesson.objects.filter(pk=tournament.id).delete()
