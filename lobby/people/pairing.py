"""Puts a guest on another device: the first makes a link, the second spends it, and the first confirms."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from lobby.models import Device, Hold, Pairing
from lobby.people import devices, persons

LIFE = timedelta(minutes=2)


def offer(hold: Hold) -> str:
    """Returns the link's secret. Any earlier link from this hold stops working."""
    secret = secrets.token_hex(16)
    Pairing.objects.filter(until__lt=timezone.now()).delete()
    Pairing.objects.filter(hold=hold).delete()
    Pairing.objects.create(digest=_digest(secret), hold=hold, until=timezone.now() + LIFE)
    return secret


def find(secret: str) -> Pairing | None:
    return _live(secret).select_related("hold__person", "device").first()


def spend(secret: str, device: Device) -> None:
    _live(secret).filter(device=None).exclude(hold__device=device).update(device=device)


def confirm(secret: str) -> None:
    with transaction.atomic():
        pairing = find(secret)
        if not (pairing and pairing.device and pairing.hold.person and persons.lock(pairing.hold.person)):
            return
        if _live(secret).filter(confirmed=False).update(confirmed=True, until=timezone.now() + LIFE):
            devices.hold(pairing.device, pairing.hold.person)


def check_number(pairing: Pairing) -> int:
    """Both devices show it, so that the first can tell that the one asking is the one in front of them."""
    return (
        10
        + int(
            salted_hmac("gofish.pairing", f"{pairing.digest} {pairing.device_id}", algorithm="sha256").hexdigest(), 16
        )
        % 90
    )


def _live(secret: str) -> QuerySet[Pairing]:
    return Pairing.objects.filter(pk=_digest(secret), until__gt=timezone.now(), hold__person__isnull=False)


def _digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
