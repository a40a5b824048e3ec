"""A class's copies of decks. A copy is brought up to date when it is read, and before the saved deck is deleted."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import msgspec
from django.conf import settings
from django.db import DatabaseError, transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.signals import pre_delete
from django.dispatch import receiver
from django.utils.translation import gettext as _
from msgspec.structs import replace

from lobby.decks import starters
from lobby.models import Answer, ClassDeck, SavedDeck, SchoolClass
from lobby.protocol.decks import WordDeck
from lobby.storage.sql.limits import LimitReached

MAX_UNUSED_COPIES = 50
"""In a class, with neither homework nor answers. Each deck that is chosen for a lesson makes one."""
MAX_REMOVED_UNANSWERED = 1000
"""Of a copy's removed words. They aren't dropped at once, since a game that has one may still be going on."""


class Word(NamedTuple):
    id: str
    """Its entry's."""
    first: str
    second: str
    removed: bool = False
    """It was taken out of the deck, and is kept for its answers."""


def copy(school_class: SchoolClass, deck: WordDeck) -> ClassDeck | None:
    """The class's copy, made if need be. None unless the deck has two sides, since no other has answers to record.

    A deck that was never saved has no id, and its copy is given one. So play the copy's deck, from `read_deck`.
    """
    if deck.kind != "two_sided":
        return None
    deck = deck.typed().on_the_wire()
    deck = replace(deck, id=deck.id or hashlib.sha256(_encoded(deck).encode()).hexdigest()[:32])
    if not (deck.id in starters.by_id() or school_class.decks.filter(deck_id=deck.id).exists() or _has_room()):
        raise LimitReached(_("This server has no room for more decks."))
    row, new = school_class.decks.get_or_create(deck_id=deck.id, defaults={"content": _encoded(deck)})
    if new:
        unused = school_class.decks.filter(~Exists(_answers(school_class.pk, OuterRef("deck_id"))), homework=None)
        surplus = list(unused.order_by("-pk").values_list("pk", flat=True)[MAX_UNUSED_COPIES:])
        ClassDeck.objects.filter(pk__in=surplus).delete()
    refresh([row])
    return row


def refresh(rows: Iterable[ClassDeck]) -> None:
    """Brings these up to date, both in the database and in place."""
    rows = list(rows)
    saved = SavedDeck.objects.filter(pk__in={row.deck_id for row in rows})
    versions = dict(saved.values_list("pk", "version"))
    for row in rows:
        with suppress(DatabaseError):  # A full disk mustn't stop a page. The next reader tries again.
            if (starter := starters.by_id().get(row.deck_id)) and _encoded(starter) != row.content:
                _follow(row, starter, row.version + 1)
            elif versions.get(row.deck_id, 0) > row.version and (source := saved.filter(pk=row.deck_id).first()):
                _follow(row, source.read_deck(), source.version)


def words(row: ClassDeck) -> list[Word]:
    """In the deck's order, and then those that it once had."""
    removed = (Word(entry, first, second, removed=True) for entry, (first, second) in row.removed.items())
    return [*(Word(entry, *sides) for entry, sides in _sides(row.read_deck()).items()), *removed]


@receiver(pre_delete, sender=SavedDeck)
def _before_deletion(instance: SavedDeck, **signal: object) -> None:
    for row in ClassDeck.objects.filter(deck_id=instance.pk, version__lt=instance.version):
        _follow(row, instance.read_deck(), instance.version)


def _has_room() -> bool:
    """Anyone may be able to make an account, and each copy is as large as a saved deck."""
    return ClassDeck.objects.exclude(deck_id__in=starters.by_id()).count() < settings.CONFIG.max_decks


def _follow(row: ClassDeck, deck: WordDeck, version: int) -> None:
    unanswered: set[str] = set()
    if len(row.removed) > MAX_REMOVED_UNANSWERED:  # Read before the write begins, since moves wait for that.
        answered = _answers(row.school_class_id, row.deck_id).values_list("entry", flat=True).distinct()
        unanswered = set(row.removed).difference(answered)
    _store(row, deck, version, dropped=unanswered if len(unanswered) > MAX_REMOVED_UNANSWERED else set())


def _answers(school_class: str, deck: str | OuterRef) -> QuerySet[Answer]:
    return Answer.objects.filter(pupil__school_class=school_class, deck=deck)


@transaction.atomic
def _store(row: ClassDeck, deck: WordDeck, version: int, dropped: set[str]) -> None:
    """A deck that no longer has two sides can't be homework, so the copy stays as it was."""
    if (stored := ClassDeck.objects.select_for_update(no_key=True).filter(pk=row.pk).first()) is None:
        return
    if stored.version < version:
        if deck.kind == "two_sided":
            before, after = _sides(stored.read_deck()), _sides(deck)
            swapped = _swapped(before, after)
            kept = {entry: sides for entry, sides in stored.removed.items() if entry not in dropped}
            gone = {entry: sides for entry, sides in (kept | before).items() if entry not in after}
            stored.removed = {entry: sides[::-1] if swapped else sides for entry, sides in gone.items()}
            stored.content = _encoded(deck)
            _keep_homework_as_set(stored, list(before), swapped=swapped)
        stored.version = version
        stored.save()
    row.content, row.removed, row.version = stored.content, stored.removed, stored.version


def _keep_homework_as_set(row: ClassDeck, entries: list[str], *, swapped: bool) -> None:
    """The same words stay in hand, and words that are added after its due date don't undo finished homework."""
    for homework in row.homework.select_related("school_class"):
        if homework.overdue and not homework.only_entries:
            homework.only_entries = entries
        homework.flipped ^= swapped
        homework.save(update_fields=["only_entries", "flipped"])


def _swapped(before: dict[str, tuple[str, str]], after: dict[str, tuple[str, str]]) -> bool:
    kept = before.keys() & after.keys()
    return sum(before[each] == after[each][::-1] for each in kept) > sum(before[each] == after[each] for each in kept)


def _sides(deck: WordDeck) -> dict[str, tuple[str, str]]:
    return {entry.id: (entry.words[0], entry.words[1]) for entry in deck.details}


def _encoded(deck: WordDeck) -> str:
    return msgspec.json.encode(deck).decode()
