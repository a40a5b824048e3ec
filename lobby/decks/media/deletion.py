"""Deletes the pictures and sounds that nothing has used for a month, and those that an administrator removes."""

from collections.abc import Iterator
from datetime import date, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from lobby.decks import saved
from lobby.decks.media import in_decks, store, uses
from lobby.models import Media, MediaContent, SavedDeck

KEPT_UNUSED = timedelta(days=30)
DELETED_AT_ONCE = 20
"""On SQLite, moves wait while they are deleted."""


class Sweeper:
    """Mark and sweep. It marks daily, even if nothing is due, so that a file's month starts when its last use ends."""

    def __init__(self) -> None:
        self._steps: Iterator[bool] | None = None
        self._marked_on: date | None = None

    def forget_unused_media(self) -> bool:
        """Does a little, and returns whether there is more. After an error it starts again, with the marking."""
        steps, self._steps = self._steps or self._one_pass(), None
        if more := next(steps, False):
            self._steps = steps
        return more

    def _one_pass(self) -> Iterator[bool]:
        today = timezone.localdate()
        stored = Media.objects.filter(removed=False)
        expired = stored.filter(used_on__lt=today - KEPT_UNUSED)
        if not (expired if self._marked_on == today else stored).exists():
            return
        marked: set[str] = set()
        for found in uses.everything():
            for some in store.in_batches(found - marked):
                store.note_used(some)
                yield True
            marked |= found
            yield True
        self._marked_on = today
        while _delete_some(expired):
            yield True


@transaction.atomic
def _delete_some(expired: QuerySet[Media]) -> bool:
    """The lock is against a deck that is being saved with one of them."""
    ids = list(expired.select_for_update().values_list("pk", flat=True)[:DELETED_AT_ONCE])
    Media.objects.filter(pk__in=ids).delete()
    return bool(ids)


def remove(media_id: str) -> None:
    """Its row stays, to refuse it if it comes again. Rooms and games keep a dead link, and so show the word."""
    with transaction.atomic():
        Media.objects.filter(pk=media_id).update(removed=True)
        MediaContent.objects.filter(pk=media_id).delete()
    for deck_id in list(SavedDeck.objects.filter(content__contains=media_id).values_list("pk", flat=True)):
        if row := SavedDeck.objects.filter(pk=deck_id).first():  # If an edit wins, it has dropped the file itself.
            saved.edit(row, in_decks.without_removed(row.read_deck()), row.version)
