"""Devices that wait for a lesson's teacher to say which pupil each is. She tells them apart by the number on each."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from lobby.models import Device, SchoolClass, WaitingDevice
from lobby.storage.sql.limits import LimitReached

LIFE = timedelta(minutes=5)
NUMBERS = range(10, 100)
MAX_FROM_AN_ADDRESS = 45
"""A whole class, and yet few enough that a stranger elsewhere leaves the class its numbers."""


def of_class(school_class: str) -> QuerySet[WaitingDevice]:
    return WaitingDevice.objects.filter(school_class=school_class, until__gt=timezone.now()).order_by("number")


@transaction.atomic
def add(school_class: str, device: Device, address: str) -> WaitingDevice | None:
    """A device that is waiting already keeps its number. None if the class has been erased."""
    if not SchoolClass.objects.select_for_update(no_key=True).filter(pk=school_class).first():
        return None
    WaitingDevice.objects.filter(until__lte=timezone.now()).delete()
    waiting = list(of_class(school_class))
    if own := next((each for each in waiting if each.device_id == device.pk), None):
        return own
    free = list(set(NUMBERS) - {each.number for each in waiting})
    if not free or sum(each.address == address for each in waiting) >= MAX_FROM_AN_ADDRESS:
        raise LimitReached(_("Too many devices are waiting for the teacher. Use your card, or try again soon."))
    number, until = secrets.choice(free), timezone.now() + LIFE
    return WaitingDevice.objects.create(
        school_class_id=school_class, device=device, number=number, address=address, until=until
    )
