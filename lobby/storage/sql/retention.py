"""Deletes finished games, tournaments' results and quarantined rooms that are older than `keep_games_days`."""

from datetime import UTC, datetime, timedelta
from typing import Any

from django.db.models import QuerySet

from lobby.models import FinishedGame, SetAsideRoom, Tournament

AT_ONCE = 200
"""Rows deleted at a time. Moves wait meanwhile."""


def forget_some(days: float) -> bool:
    """Delete one batch. False once there is nothing left to delete."""
    before = datetime.now(UTC) - timedelta(days=days)
    found = False
    expired: list[tuple[QuerySet[Any], int]] = [
        (FinishedGame.objects.filter(ended_at__lt=before), AT_ONCE),
        (Tournament.objects.filter(closed=True, updated_at__lt=before), 1),  # One row can hold megabytes.
        (SetAsideRoom.objects.filter(set_aside_at__lt=before), AT_ONCE),
    ]
    for old, at_once in expired:
        if keys := list(old.values_list("pk", flat=True)[:at_once]):
            old.filter(pk__in=keys).only("pk").delete()
            found = True
    return found
