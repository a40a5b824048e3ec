"""Makes persons, limits them by address, and merges a guest into an account."""

from collections.abc import Collection
from datetime import timedelta
from typing import cast

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from lobby.core.room import state
from lobby.models import Person, Player, unused_id
from lobby.people import devices, results
from lobby.protocol.settings import AVATARS, Avatar
from lobby.storage.sql.limits import LimitReached

PERSONS_PER_ADDRESS = 2000
"""In `LIMIT_PERIOD`: the largest tournament, twice over."""
LIMIT_PERIOD = timedelta(days=1)


def unsaved(person_id: int, name: str = "") -> Person:
    return Person(id=person_id, name=name, avatar=AVATARS[person_id % len(AVATARS)])


def newcomer(beside: Collection[Person]) -> Person:
    """With an animal of their own if one is free, since that is how a child who can't read finds themselves."""
    free = set(AVATARS) - {each.avatar for each in beside} or set(AVATARS)
    return next(each for each in map(unsaved, iter(unused_id, None)) if each.avatar in free)


def create(person: Person, address: str) -> Person:
    made_today = Person.objects.filter(address=address, made_at__gte=timezone.now() - LIMIT_PERIOD)
    if settings.GOFISH_POLICY.address_limits and made_today.count() >= PERSONS_PER_ADDRESS:
        raise LimitReached(gettext("Too many new players came from your network today. Try again tomorrow."))
    person.address = address
    person.save(force_insert=True)
    return person


def lock(person: Person) -> Person | None:
    """Their current row, which nothing merges or deletes until the transaction ends. None if something already has."""
    return Person.objects.select_for_update().filter(pk=person.pk).first()


def as_player(person: Person, player: str, device: str, account: int | None = None) -> state.Person:
    made_at = round(person.made_at.timestamp() * 1000)
    return state.Person(player, account=account, device=device, made_at=made_at, avatar=cast(Avatar, person.avatar))


def merge(guest: Person, into: Person, in_use: Collection[str]) -> None:
    """`in_use` are the player ids that a room still knows. The caller has checked that no room knows both persons."""
    with transaction.atomic():
        current_into, current_guest = lock(into), lock(guest)
        if not (current_into and current_guest and guest.holds.exists()):
            return
        both = Player.objects.filter(person__in=[guest, into])
        shared = set(guest.players.values_list("code", flat=True)) & set(into.players.values_list("code", flat=True))
        both.filter(code__in=shared - {None}).exclude(pk__in=in_use).update(code=None)
        guest.players.update(person=into)
        guest.decks.update(owner=into)
        guest.uploads.update(uploader=into)
        into.shared_decks.add(*guest.shared_decks.only("pk"))
        into.tournaments.add(*guest.tournaments.only("pk"))
        results.add_earlier(current_into, results.earlier(current_guest))
        devices.end(guest.holds.all())
        guest.delete()
