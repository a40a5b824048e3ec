"""Deletes finished games, tournaments' results and quarantined rooms that are older than `keep_games_days`."""

from datetime import UTC, datetime, timedelta

from lobby.models import FinishedGame, SetAsideRoom, Tournament
from lobby.storage.sql import few_rows

AT_ONCE = 200


def forget_some(days: float) -> bool:
    """Delete one batch. False once there is nothing left to delete."""
    before = datetime.now(UTC) - timedelta(days=days)
    games = FinishedGame.objects.filter(ended_at__lt=before).only("pk")
    tournaments = Tournament.objects.filter(closed=True, updated_at__lt=before).only("pk")
    rooms = SetAsideRoom.objects.filter(set_aside_at__lt=before).only("pk")
    found = few_rows.delete(games, AT_ONCE) | few_rows.delete(rooms, AT_ONCE)
    return found | few_rows.delete(tournaments, 1)  # One row can hold megabytes.
