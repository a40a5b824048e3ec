"""Puts a guest on another device: the first makes a link, the second spends it, and the first confirms."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from lobby.models import Device, Hold, Pairing
from lobby.people import devices, persons

LIFE = timedelta(minutes=2)


def offer(hold: Hold) -> str:
    """Returns the link's secret. Any earlier link from this hold stops working."""
    secret = secrets.token_hex(16)
    Pairing.objects.filter(hold=hold).delete()
    Pairing.objects.create(digest=_digest(secret), hold=hold, until=timezone.now() + LIFE)
    return secret


def find(secret: str) -> Pairing | None:
    live = Pairing.objects.filter(until__gt=timezone.now(), hold__person__isnull=False)
    return live.filter(pk=_digest(secret)).select_related("hold__person", "device").first()


def spend(pairing: Pairing, device: Device) -> None:
    # With a join, PostgreSQL would test `device` in a subquery, which it doesn't run again after waiting for the row.
    Pairing.objects.filter(pk=pairing.pk, device=None).update(device=device)


def confirm(pairing: Pairing) -> None:
    with transaction.atomic():
        if not (pairing.device and pairing.hold.person and (guest := persons.lock(pairing.hold.person))):
            return
        waiting = Pairing.objects.filter(pk=pairing.pk, confirmed=False, hold__person=guest)
        if waiting.update(confirmed=True, until=timezone.now() + LIFE):
            devices.hold(pairing.device, guest)


def check_number(pairing: Pairing) -> int:
    """Both devices show it, so that the first can tell that the one asking is the one in front of them."""
    mark = salted_hmac("gofish.pairing", f"{pairing.digest} {pairing.device_id}", algorithm="sha256")
    return 10 + int(mark.hexdigest(), 16) % 90


def _digest(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()
