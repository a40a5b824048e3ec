"""Forgets old devices, logins and addresses. Each function deletes a few, and returns whether it found any."""

from typing import Any

from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from lobby.models import Device, Hold, Pairing, Person, SignUp, WaitingDevice
from lobby.people import devices, persons, registration
from lobby.storage.sql import few_rows

AT_ONCE = 100


def forget_devices() -> bool:
    unseen = Device.objects.filter(seen_on__lt=timezone.localdate() - devices.KEPT_UNSEEN)
    if ids := few_rows.keys(unseen, AT_ONCE):
        with transaction.atomic():
            devices.end(Hold.objects.filter(device__in=unseen.filter(pk__in=ids)))
            unseen.filter(pk__in=ids).delete()
    return bool(ids)


def forget_sessions() -> bool:
    now = timezone.now()
    return _delete_some(Session.objects.filter(expire_date__lt=now), Pairing.objects.filter(until__lt=now))


def forget_addresses() -> bool:
    """Each is stored only for a limit, which has passed."""
    now = timezone.now()
    if ids := few_rows.keys(Person.objects.filter(address__gt="", made_at__lt=now - persons.LIMIT_PERIOD), AT_ONCE):
        Person.objects.filter(pk__in=ids).update(address="")
    sign_ups = SignUp.objects.filter(at__lt=now - registration.SIGN_UP_PERIOD)
    wrong_passwords = AccessAttempt.objects.filter(attempt_time__lt=now - settings.AXES_COOLOFF_TIME)
    waiting = WaitingDevice.objects.filter(until__lt=now)
    return bool(ids) | _delete_some(sign_ups, wrong_passwords, waiting)


def _delete_some(*each_kind: QuerySet[Any]) -> bool:
    return sum(few_rows.delete(rows, AT_ONCE) for rows in each_kind) > 0
