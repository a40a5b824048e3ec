"""Saved decks. Whoever has a deck's id may use or copy it, and whoever has its key may edit or delete it."""

import hashlib
import re
import secrets
from contextlib import suppress
from datetime import timedelta

import msgspec
from django.conf import settings
from django.db import DatabaseError, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from lobby.decks import starters
from lobby.models import Person, SavedDeck
from lobby.protocol import decks
from lobby.protocol.decks import WordDeck
from lobby.storage.sql import few_rows
from lobby.storage.sql.limits import LimitReached

DECKS_PER_ADDRESS_A_DAY = 500
"""Every pupil of a dozen classes."""
DECKS_PER_PERSON = 500
KEPT_UNUSED = timedelta(days=2 * 365)
"""For a deck of no account. A teacher may want one only once a year, and then miss a year."""
EXPIRED_AT_ONCE = 50
_LONGEST_LINK = 2000
_ID = re.compile(r"(?:.*/decks/|\W*)([a-z0-9]+(?:-[a-z0-9]+)*)(?:[/?#].*|\W*)", re.DOTALL)


def find(link_or_id: str) -> WordDeck | None:
    """A starter deck or a saved one, by its id or either of its links."""
    deck_id = id_in(link_or_id)
    if starter := starters.by_id().get(deck_id):
        return starter
    row = use(deck_id)
    return row.read_deck() if row else None


def id_in(pasted: str) -> str:
    """Empty if there is none. A link may have come with a sentence's punctuation around it."""
    found = _ID.fullmatch(pasted[:_LONGEST_LINK].strip().lower())
    return found[1] if found else ""


def use(deck_id: str) -> SavedDeck | None:
    """Notes that the deck is still wanted, with at most one write a day."""
    row, today = SavedDeck.objects.filter(pk=deck_id).first(), timezone.localdate()
    if row and row.used_on < today:
        with suppress(DatabaseError):  # A full disk mustn't stop a deck from being read. Its next use is noted instead.
            SavedDeck.objects.filter(pk=deck_id).update(used_on=today)
    return row


def create(deck: WordDeck, address: str = "", owner: Person | None = None, token: str = "") -> SavedDeck:
    """Saves a deck that has no problems. One from the command line has no address."""
    deck_id = hashlib.sha256(msgspec.json.encode((token or secrets.token_hex(16), deck))).hexdigest()[:24]
    if row := use(deck_id):  # The same secret token and the same deck: a retry of a save whose reply was lost.
        return row
    with transaction.atomic():
        owner = _locked_with_room(owner) if owner else None
        _check_limits(address)
        return SavedDeck.objects.create(
            id=deck_id, key=secrets.token_hex(16), address=address, owner=owner, **_columns(deck, deck_id)
        )


def opens(row: SavedDeck, key: str) -> bool:
    return secrets.compare_digest(row.key.encode(), key.encode())


def edit(row: SavedDeck, deck: WordDeck, version: int) -> bool:
    """False if the deck is no longer at that version, so that one tab doesn't undo another's work."""
    unchanged = SavedDeck.objects.filter(pk=row.pk, version=version)
    return bool(unchanged.update(version=F("version") + 1, **_columns(deck, row.id)))


def claim(row: SavedDeck, person: Person) -> None:
    """Lists it for someone who has its key. A private link that was shared must not take the deck from its owner."""
    with transaction.atomic():
        if not listed_for(person).filter(pk=row.pk).exists() and (locked := _locked_with_room(person)):  # noqa: SIM102
            if not SavedDeck.objects.filter(pk=row.pk, owner=None).update(owner=locked):
                row.editors.add(locked)


def listed_for(person: Person) -> QuerySet[SavedDeck]:
    return SavedDeck.objects.filter(Q(owner=person) | Q(pk__in=person.shared_decks.values("pk")))


def _columns(deck: WordDeck, deck_id: str) -> dict[str, object]:
    deck = replace(deck, id=deck_id).typed().on_the_wire()
    return {
        "name": deck.name,
        "summary": msgspec.json.encode(decks.summary(deck)).decode(),
        "content": msgspec.json.encode(deck).decode(),
        "used_on": timezone.localdate(),
    }


def _locked_with_room(person: Person) -> Person | None:
    """The lock keeps them from being deleted before the deck is linked to them. None if they have been."""
    locked = Person.objects.select_for_update().filter(pk=person.pk).first()
    if listed_for(person).count() >= DECKS_PER_PERSON:
        raise LimitReached(_("You can have %(most)d decks. Delete one first.") % {"most": DECKS_PER_PERSON})
    return locked


def _check_limits(address: str) -> None:
    if SavedDeck.objects.count() >= settings.CONFIG.max_decks:
        raise LimitReached(_("This server has no room for more decks."))
    if address and settings.GOFISH_POLICY.address_limits:
        from_there = SavedDeck.objects.filter(address=address)
        if from_there.count() >= settings.CONFIG.max_decks_per_address:
            raise LimitReached(_("Too many decks were saved from your network. Delete one first."))
        if from_there.filter(created_at__gte=timezone.now() - timedelta(days=1)).count() >= DECKS_PER_ADDRESS_A_DAY:
            raise LimitReached(_("Too many decks were saved from your network today. Try again tomorrow."))


def forget_unused() -> bool:
    """Deletes a few, and returns whether there were any."""
    unused = SavedDeck.objects.filter(owner__account=None, used_on__lt=timezone.localdate() - KEPT_UNUSED)
    return few_rows.delete(unused, EXPIRED_AT_ONCE)
