"""Deletes what is older than the operator wants to keep."""

from datetime import UTC, datetime, timedelta

from lobby.models import FinishedGame, SetAsideRoom

AT_ONCE = 200
"""Moves wait while these are deleted."""


def forget_some(days: float) -> bool:
    """False once there is nothing left to delete."""
    before = datetime.now(UTC) - timedelta(days=days)
    found = False
    for old in (FinishedGame.objects.filter(ended_at__lt=before), SetAsideRoom.objects.filter(set_aside_at__lt=before)):
        if keys := list(old.values_list("pk", flat=True)[:AT_ONCE]):
            old.filter(pk__in=keys).only("pk").delete()
            found = True
    return found
