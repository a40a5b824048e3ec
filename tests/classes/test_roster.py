from datetime import timedelta

import pytest
from django.utils import timezone

from lobby.classes import codes, roster
from lobby.models import Device, Person, Pupil, SchoolClass
from lobby.people import devices
from lobby.storage.sql.limits import LimitReached
from tests.support.classes import make_class, teacher

pytestmark = pytest.mark.django_db


def test_a_full_class_has_distinct_aliases_and_codes_and_no_person_has_a_real_name():
    school_class, pupils = make_class([f"Pupil {n % 12}" for n in range(roster.MAX_PUPILS)])
    assert len({each.person.name for each in pupils}) == len({each.code for each in pupils}) == 200
    assert len({each.person.avatar for each in pupils[:144] if each.name == "Pupil 0"}) == 12
    assert not Person.objects.filter(name__contains="Pupil")
    with pytest.raises(LimitReached, match="would have 201"):
        roster.add(school_class, ["One more"])


def test_a_double_tap_makes_one_class_and_adds_once_but_a_namesake_can_be_added(monkeypatch):
    first, again = (roster.create(teacher(), "3B", ["Ana", "Ben"]) for _ in range(2))
    assert first == again
    assert [len(roster.add(first, ["Ana"], size_before)) for size_before in (2, 2, 3)] == [1, 0, 1]
    monkeypatch.setattr(roster, "MAX_CLASSES", 2)
    assert roster.create(teacher(), "3B", ["Cleo"]) != first
    with pytest.raises(LimitReached):
        roster.create(teacher(), "3C", ["Cleo"])


def test_a_code_is_found_however_it_is_typed():
    _, (ana, *_) = make_class()
    card = codes.written(ana.code)
    for typed in (card, ana.code, f" {card.replace('-', ' ').title()}. ", card.replace("-", "–"), f"a.b/pupil#{card}"):
        assert codes.pupil_with(typed) == ana
    assert codes.read("BGSZ-2345-CDFH") == "86522345cdfh"
    assert not any(map(codes.pupil_with, ("", card[:-1], card + "B", "\0" * 12)))


def test_a_new_code_ends_only_that_pupils_devices_and_a_repeat_keeps_it():
    _, (ana, ben, _) = make_class()
    device, stale = Device.objects.create(id="tablet", seen_on=timezone.localdate()), codes.pupil_with(ana.code)
    for pupil in (ana, ben):
        devices.hold(device, pupil.person)
    roster.replace_code(ana)
    assert codes.pupil_with(stale.code) is None
    assert [hold.person for hold in devices.holds_of("tablet")] == [ben.person]
    roster.replace_code(stale)
    assert codes.pupil_with(ana.code) == ana


def test_use_is_written_once_a_day(django_assert_num_queries):
    school_class, _ = make_class()
    SchoolClass.objects.update(used_on=timezone.localdate() - timedelta(days=9))
    school_class.refresh_from_db()
    with django_assert_num_queries(1):
        roster.note_used(school_class)
        roster.note_used(school_class)
    assert SchoolClass.objects.get().used_on == timezone.localdate()


def test_a_new_code_for_a_pupil_who_has_just_been_erased_does_nothing():
    _, (ana, *_) = make_class()
    Pupil.objects.filter(pk=ana.pk).delete()
    roster.replace_code(ana)
    assert not Pupil.objects.filter(pk=ana.pk).exists()
