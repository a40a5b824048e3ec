"""Creates accounts, limits sign-ups from each address, and turns a player's name into a Django username."""

import unicodedata
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy

from lobby.models import Account, Person, SignUp, unused_id
from lobby.people import devices, persons
from lobby.protocol.text import clean, folded

SIGN_UPS_PER_ADDRESS = 70
"""In `SIGN_UP_PERIOD`: two classes of 35."""
SIGN_UP_PERIOD = timedelta(days=1)
USERNAME_PREFIX = "player:"
"""Begins every player's username. Staff names can't hold a colon, so players can't take, find or log in to one."""
LONGEST_USERNAME = 150
NAME_TAKEN = gettext_lazy("Someone already has that name.")
TOO_MANY = gettext_lazy("Too many accounts were made on your network today. You can play as a guest.")


def username(name: str) -> str:
    """The same for every way of typing a name. Normalised last, since Django does that to any username it is given."""
    return unicodedata.normalize("NFKC", USERNAME_PREFIX + folded(clean(name)))


def sign_up(name: str, password: str, address: str, guest: Person | None = None) -> Account:
    _count_a_sign_up(address)
    return create(name, password, guest)


def create(name: str, password: str, guest: Person | None = None) -> Account:
    """A guest becomes the account, and from then on a device needs its password."""
    user = User(username=username(name))
    user.set_password(password)  # Slow, so outside the transaction: on SQLite, every move would wait for it.
    try:
        with transaction.atomic():
            user.save()
            guest = guest and persons.lock(guest)
            if guest and guest.holds.exists():
                devices.end(guest.holds.all())
            else:
                guest = persons.unsaved(unused_id())
            guest.name = name
            guest.save()
            return Account.objects.create(user=user, name=name, person=guest)
    except IntegrityError:
        raise ValidationError({"username": NAME_TAKEN}) from None


def _count_a_sign_up(address: str) -> None:
    since = timezone.now() - SIGN_UP_PERIOD
    if settings.GOFISH_POLICY.address_limits:
        own = SignUp.objects.create(address=address)  # Before counting, so that requests made at once see each other.
        if SignUp.objects.filter(address=address, at__gte=since).count() > SIGN_UPS_PER_ADDRESS:
            own.delete()
            raise ValidationError(TOO_MANY, code="too_many")
