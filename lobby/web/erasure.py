"""Erases a person or a class, from the worker's rooms and from the database.

Call these outside a transaction: on SQLite every move waits for a write, so they make many small ones. They raise
`Unavailable` if the worker doesn't answer. Whatever is being erased goes last, so an erasure that is cut short can be
done again.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from time import monotonic, sleep

from asgiref.sync import async_to_sync
from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import Model
from django.utils import timezone

from lobby.classes import roster
from lobby.core import messages
from lobby.models import Answer, Lesson, Person, Pupil, SchoolClass, SetAsideRoom, Tournament
from lobby.people import deletion, players, tokens
from lobby.realtime.bus.gateway import Gateway, Unavailable
from lobby.storage.sql import few_rows, write_ahead_log
from lobby.web.tournaments import deletion as tournaments

ANSWERS_AT_ONCE = 500
LONGEST_WRITE_SECONDS = 0.02
"""A step that took longer was many writes, with pauses of their own."""


def erase_person(person: Person) -> None:
    """A guest, a pupil, or an account with its classes."""
    for school_class in SchoolClass.objects.filter(teacher__person=person):
        erase_class(school_class)
    _erase_one(person)
    write_ahead_log.empty()


def erase_class(school_class: SchoolClass) -> None:
    _repeat(partial(_erase_part_of, school_class))
    write_ahead_log.empty()


def erase_unused_classes() -> bool:
    """A part of one. False once there is none."""
    unused = SchoolClass.objects.filter(used_on__lte=timezone.localdate() - roster.KEPT_UNUSED).order_by("pk").first()
    if unused:
        _erase_part_of(unused)
    return unused is not None


def erase_leftovers() -> bool:
    """The worker checks no key, so it may store an answer or a lesson just after its pupil or class is erased."""
    if lesson := Lesson.objects.exclude(school_class_id__in=SchoolClass.objects.values("pk")).first():
        _delete_lesson(lesson)
        return True
    answered = set(Answer.objects.values_list("pupil_id", flat=True).distinct())
    gone = answered - set(Pupil.objects.values_list("pk", flat=True))
    return bool(gone) and _delete_some_answers(gone.pop())


def _erase_part_of(school_class: SchoolClass) -> bool:
    """One lesson, one pupil, or at last the class. Returns whether there is more."""
    if lesson := school_class.lessons.first():
        _delete_lesson(lesson)
    elif pupil := school_class.pupils.select_related("person").first():
        _erase_one(pupil.person)
    else:
        with transaction.atomic():  # The lock keeps a pupil from being added meanwhile.
            locked = SchoolClass.objects.select_for_update().filter(pk=school_class.pk).first()
            if locked and not locked.pupils.exists():
                _forget_in_admin(locked)
                locked.delete()
    return SchoolClass.objects.filter(pk=school_class.pk).exists()


def _erase_one(person: Person) -> None:
    pupil = Pupil.objects.filter(pk=person.pk).first()
    rooms = players.rooms_of(person) | {tokens.practice_player(person.id): ""}
    erase = messages.Erase(rooms, person.animal_name, pupil.pk if pupil else 0)
    async_to_sync(Gateway.current.call)(erase, bool)
    if pupil:
        roster.replace_code(pupil)  # So that neither their devices nor their card can add to what is being deleted.
        _repeat(partial(_delete_some_answers, pupil.pk))
        _delete_set_aside_rooms(pupil)
    deletion.delete(person)
    with suppress(Unavailable):  # Again, since one of their tabs may have gone back in meanwhile.
        async_to_sync(Gateway.current.call)(erase, bool)
    if pupil:
        _repeat(partial(_delete_some_answers, pupil.pk))


def _delete_some_answers(pupil: int) -> bool:
    return few_rows.delete(Answer.objects.filter(pupil_id=pupil), ANSWERS_AT_ONCE)


def _delete_set_aside_rooms(pupil: Pupil) -> None:
    """Such a room can hold what they typed, and can't be edited, since its journal may be damaged."""
    theirs = SetAsideRoom.objects.filter(journal__contains=f'"pupil":{pupil.pk}')
    for key in list(theirs.values_list("pk", flat=True)):
        SetAsideRoom.objects.filter(pk=key).delete()


def _delete_lesson(lesson: Lesson) -> None:
    for tournament in Tournament.objects.filter(pk=lesson.pk).defer("results"):
        _forget_in_admin(tournament)
        tournaments.delete(tournament)
    Lesson.objects.filter(pk=lesson.pk).delete()


def _forget_in_admin(row: Model) -> None:
    """Admin's log of actions names what each was done to."""
    kind = {"content_type__app_label": row._meta.app_label, "content_type__model": row._meta.model_name}
    LogEntry.objects.filter(object_id=str(row.pk), **kind).delete()


def _repeat(step: Callable[[], bool]) -> None:
    began = monotonic()
    while step():
        sleep(deletion.PAUSE_FACTOR * min(monotonic() - began, LONGEST_WRITE_SECONDS))
        began = monotonic()
