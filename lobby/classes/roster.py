"""Makes classes and their pupils, within the limits."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta

import regex
from django.db import DatabaseError, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone
from django.utils.translation import gettext as _

from lobby.classes import codes
from lobby.core.room.names import distinct, least_used
from lobby.models import Account, Hold, Person, Pupil, SchoolClass, WaitingDevice
from lobby.people import devices
from lobby.protocol import text
from lobby.protocol.settings import AVATARS
from lobby.storage.sql.limits import LimitReached

MAX_PUPILS = 200
MAX_CLASSES = 50
NAME_LENGTH = text.Length(60, 400)
"""Of a class or a pupil."""
KEPT_UNUSED = timedelta(days=550)
"""The longest that 18 months can be."""
REPEAT_WINDOW = timedelta(minutes=1)
"""A request for the same class within this time is a double tap, or a retry."""


@transaction.atomic
def create(teacher: Account, name: str, names: Sequence[str]) -> SchoolClass:
    """The names are already clean."""
    Account.objects.select_for_update(no_key=True).get(pk=teacher.pk)
    for recent in teacher.classes.filter(name=name, created_at__gt=timezone.now() - REPEAT_WINDOW):
        if sorted(recent.pupils.values_list("name", flat=True)) == sorted(names):
            return recent
    if teacher.classes.count() >= MAX_CLASSES:
        raise LimitReached(_("You can have %(most)d classes. Erase one first.") % {"most": MAX_CLASSES})
    school_class = SchoolClass.objects.create(teacher=teacher, name=name)
    add(school_class, names)
    return school_class


@transaction.atomic
def add(school_class: SchoolClass, names: Sequence[str], size_before: int | None = None) -> list[Pupil]:
    """Given the size that the teacher saw, a repeat of a request adds nobody."""
    SchoolClass.objects.select_for_update(no_key=True).get(pk=school_class.pk)
    pupils = list(school_class.pupils.select_related("person"))
    size = len(pupils)
    if size_before == size - len(names) and Counter(names) <= Counter(pupil.name for pupil in pupils):
        return []
    if size + len(names) > MAX_PUPILS:
        problem = _("A class can have %(most)d pupils, and this one would have %(count)d.")
        raise LimitReached(problem % {"most": MAX_PUPILS, "count": size + len(names)})
    by_name = defaultdict[str, list[Person]](list)
    for pupil in pupils:
        by_name[text.folded(pupil.name)].append(pupil.person)
    classmates = [pupil.person for pupil in pupils]
    for name in names:
        namesakes = by_name[text.folded(name)]
        person = _new_person(classmates, namesakes)
        classmates.append(person)
        namesakes.append(person)
        pupils.append(Pupil(person=person, school_class=school_class, name=name, code=codes.new()))
    Person.objects.bulk_create(pupil.person for pupil in pupils[size:])
    return Pupil.objects.bulk_create(pupils[size:])


def _new_person(classmates: Sequence[Person], namesakes: Sequence[Person]) -> Person:
    """Namesakes get different animals, since that is how they and their teacher tell their cards apart."""
    unlike_namesakes = least_used(AVATARS, [each.avatar for each in namesakes])
    person = Person(avatar=least_used(unlike_namesakes, [each.avatar for each in classmates])[0])
    person.name = distinct(person.animal_name, [each.name for each in classmates if each.avatar == person.avatar])
    return person


def pupils_of(school_class: SchoolClass) -> list[Pupil]:
    """In alphabetical order, each with a `label` that no other has."""
    pupils = list(school_class.pupils.select_related("person"))
    counts = Counter(text.folded(pupil.name) for pupil in pupils)
    for pupil in pupils:
        pupil.has_namesake = counts[text.folded(pupil.name)] > 1
    return sorted(pupils, key=lambda pupil: _alphabetical(pupil.label))


def _alphabetical(name: str) -> tuple[str, str]:
    """Without case or accents, and with "Pupil 2" before "Pupil 10"."""
    plain = regex.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.folded(name)))
    return regex.sub(r"[0-9]+", lambda number: number[0].zfill(9), plain), name


@transaction.atomic
def replace_code(pupil: Pupil) -> None:
    """Every device that knows them forgets them. Given a pupil whose code has since been replaced, it does nothing."""
    if Pupil.objects.filter(pk=pupil.pk, code=pupil.code).update(code=codes.new()):
        devices.end(Hold.objects.filter(person=pupil.pk))
        WaitingDevice.objects.filter(pupil=pupil.pk).delete()
    with suppress(Pupil.DoesNotExist):  # Two requests may be erasing them at once.
        pupil.refresh_from_db(fields=["code"])


def note_used(school_class: SchoolClass) -> None:
    """Puts off its erasure, with at most one write a day."""
    if school_class.used_on < (today := timezone.localdate()):
        with suppress(DatabaseError):  # A full disk mustn't stop a page. The next use is noted instead.
            SchoolClass.objects.filter(pk=school_class.pk).update(used_on=today)
            school_class.used_on = today


def erased_on(school_class: SchoolClass) -> date:
    """Unless it is used again."""
    return school_class.used_on + KEPT_UNUSED


@receiver(post_delete, sender=Pupil)
def _delete_their_person(instance: Pupil, **_: object) -> None:
    """For a pupil who goes in a cascade, such as one added while their teacher's account was being deleted."""
    Person.objects.filter(pk=instance.pk).delete()
