"""Deletes finished games and quarantined rooms that are older than `keep_games_days`."""

from datetime import UTC, datetime, timedelta

from lobby.models import FinishedGame, SetAsideRoom

AT_ONCE = 200
"""Rows deleted at a time. Moves wait meanwhile."""


def forget_some(days: float) -> bool:
    """Delete one batch. False once there is nothing left to delete."""
    before = datetime.now(UTC) - timedelta(days=days)
    found = False
    for old in (FinishedGame.objects.filter(ended_at__lt=before), SetAsideRoom.objects.filter(set_aside_at__lt=before)):
        if keys := list(old.values_list("pk", flat=True)[:AT_ONCE]):
            old.filter(pk__in=keys).only("pk").delete()
            found = True
    return found
