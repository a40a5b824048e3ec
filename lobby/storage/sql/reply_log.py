"""Stores replies as a log, with one row for all those of a commit. Only its oldest rows are ever deleted."""

import logging

import msgspec
from django.db.models import Max

from lobby.core.limits import MAX_REPLIES, REPLY_LIFE_MS
from lobby.core.replies import Reply
from lobby.models import ReplyBatch
from lobby.storage.journal import formats
from lobby.storage.sql.script import Script

log = logging.getLogger(__name__)

_APPEND = (
    "INSERT INTO lobby_replybatch (total, at, text) SELECT coalesce(max(total), 0) + %s, %s, %s FROM lobby_replybatch"
)


def append(script: Script, replies: list[Reply]) -> None:
    if replies:
        script.add(_APPEND, len(replies), replies[-1].at, formats.dump(replies))


def load() -> list[Reply]:
    """Oldest first."""
    replies = []
    for text in ReplyBatch.objects.values_list("text", flat=True):
        try:
            replies += formats.load_replies(text)
        except msgspec.DecodeError as error:  # One damaged row mustn't stop every room from being recovered.
            log.error("skipped some kept replies", extra={"reason": str(error)})
    return replies


def trim(now: int) -> None:
    """Delete the rows that have expired, or that `MAX_REPLIES` newer replies follow. This reads only those."""
    if newest := ReplyBatch.objects.aggregate(total=Max("total"))["total"]:
        # With no upper bound, a row from when the clock was far ahead would keep every later one.
        fresh = ReplyBatch.objects.filter(at__range=(now - REPLY_LIFE_MS, now + REPLY_LIFE_MS))
        first_kept = fresh.filter(total__gt=newest - MAX_REPLIES).values_list("total", flat=True).first()
        ReplyBatch.objects.filter(total__lt=first_kept or newest + 1).delete()
