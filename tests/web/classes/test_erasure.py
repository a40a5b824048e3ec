"""Exporting and erasing a pupil or a class, by every way that there is, with the real worker."""

import csv
import io
from datetime import timedelta
from zipfile import ZipFile

import openpyxl
import pytest
from asgiref.sync import sync_to_async
from django.contrib.auth.models import Permission, User
from django.utils import timezone

from lobby import models
from lobby.classes import roster
from lobby.core.room import handlers
from lobby.people import deletion
from lobby.protocol import commands
from lobby.realtime.bus.gateway import Gateway, Unavailable
from lobby.web import erasure, housekeeping
from tests.people.in_process import REVOKED, close_code, enter, last_room, logged_in, play_out, room_when, staff
from tests.people.test_pupils import api, come_in, device_of, order, socket_of, start_lesson
from tests.realtime.conftest import connect
from tests.support import classes, whole_database, word_decks
from tests.support.web import PASSWORD

__all__ = ["connect"]
NAME = "Zébedee Quill"
tables_with, files_with = sync_to_async(whole_database.tables_with), sync_to_async(whole_database.files_with)
SURE = {"sure": "on"}


@pytest.fixture
async def otters(connect):
    """The class, its two pupils and their homework, of which each has played a game."""

    def make():
        school_class, pupils = classes.make_class([NAME, "Benedict"], "Otters")
        work = classes.set_homework(school_class)
        for pupil in pupils:
            classes.record_game(pupil, work, right=["cat"], missed=["dog"])
        return school_class, *pupils, work

    return await sync_to_async(make)()


async def answer_wrongly(socket, room):
    """True if it was their turn."""
    if mine := bool(room["game"]["legal"]["ranks"]):
        assert not await order(socket, word_decks.answer_in(room["game"], NAME))
    return mine


async def hold_a_lesson(connect, school_class, *devices):
    _, organiser, code = await start_lesson(connect, school_class, deck="animals", quiz="type")
    sockets = [await come_in(connect, device, code) for device in devices]
    assert not await order(organiser, "StartRound")
    assert any([await answer_wrongly(each, await room_when(each, bool)) for each in sockets])
    assert not await order(organiser, "EndRound")
    return sockets


async def test_after_an_erasure_the_name_is_nowhere_in_the_database(connect, otters, monkeypatch):
    school_class, pupil, classmate, work = otters
    device, other, teacher = await device_of(pupil), await device_of(classmate), await logged_in("Ms Reed")
    introduction = {"Say": {"text": f"I am {NAME}"}}

    at_homework = await socket_of(connect, device)
    assert await answer_wrongly(at_homework, last_room(await at_homework.command("go", {"PlayHomework": work.id})))
    in_lesson, _ = await hold_a_lesson(connect, school_class, device, other)
    solo = await enter(connect, device, {"PlayComputer": {"rules": "little"}}, name=NAME)
    await play_out(solo, solo.room)

    host = await enter(connect, other, "CreateLobby")
    visiting = await enter(connect, device, {"AskForSeat": host.room["code"]}, name=NAME)
    assert not await order(visiting, introduction)
    for _ in range(70):  # Until that line is in a snapshot's compressed history.
        await order(host, {"SetReady": True})
    assert not await order(visiting, introduction)

    doomed = await enter(connect, device, "CreateLobby")
    assert not await order(doomed, introduction)
    monkeypatch.setitem(handlers.HANDLERS, commands.SetReady, handlers.Handler("anyone", "always", lambda *_: 1 / 0))
    assert await order(doomed, {"SetReady": True}) == "server_error"
    deck = await device.post("/api/decks", word_decks.ANIMALS | {"name": f"By {NAME}"}, "application/json")
    assert deck.status_code == 200
    await teacher.post(f"/classes/{school_class.id}/pupils/{pupil.pk}/rename", {"name": f"{NAME} II"})
    await (admin := await staff()).get("/admin/lobby/schoolclass/", {"q": NAME})
    holders = {"pupil", "openroom", "journalentry", "setasideroom", "saveddeck"}
    assert await tables_with(NAME) == {f"lobby_{table}" for table in holders}
    assert await files_with(NAME)

    erased = await teacher.post(f"/classes/{school_class.id}/pupils/{pupil.pk}/erase", SURE)
    assert (erased.status_code, await tables_with(NAME), await files_with(NAME)) == (302, set(), [])
    assert [await close_code(each) for each in (at_homework, in_lesson, solo, visiting, doomed)] == [REVOKED] * 5
    assert [seat["name"] for seat in (await room_when(host, lambda room: len(room["seats"]) == 1))["seats"]] == [
        "Panda"
    ]
    assert (await device.site())["people"] == []
    assert "person" not in await api(device, "pupils/use-card", code=pupil.code)
    assert {each async for each in models.Answer.objects.values_list("pupil_id", flat=True)} == {classmate.pk}
    assert not await models.Person.objects.filter(pk=pupil.pk).aexists()
    for page in (await teacher.get(erased.url), await teacher.get(f"/t/{(await models.Lesson.objects.aget()).pk}")):
        assert (page.status_code, NAME in page.text, "Benedict" in page.text) == (200, False, True)
    assert NAME not in (await admin.get("/admin/")).text


async def by_the_teacher(school_class):
    await (await logged_in("Ms Reed")).post(f"/classes/{school_class.id}/erase", SURE)


async def with_her_account(school_class):
    await (await logged_in("Ms Reed")).send("delete", password=PASSWORD)


async def by_admin(school_class):
    chosen = {"action": "erase", "_selected_action": school_class.id, "class": school_class.id}
    await (await staff()).post("/admin/lobby/schoolclass/", chosen | SURE)


async def with_her_account_by_admin(school_class):
    user = await User.objects.aget(account__classes=school_class)
    await (await staff()).post(f"/admin/auth/user/{user.pk}/delete/", {"post": "yes"})


async def by_disuse(school_class):
    for days, is_left in ((roster.KEPT_UNUSED.days - 1, True), (roster.KEPT_UNUSED.days, False)):
        its_row = models.SchoolClass.objects.filter(pk=school_class.pk)
        await its_row.aupdate(used_on=timezone.localdate() - timedelta(days))
        await housekeeping.run_once()
        assert await its_row.aexists() == is_left


@pytest.mark.parametrize("erase", [by_the_teacher, with_her_account, by_admin, with_her_account_by_admin, by_disuse])
async def test_a_class_leaves_no_person_answer_or_lesson_and_takes_nothing_of_anothers(connect, otters, erase):
    school_class, *pupils, _ = otters
    sockets = await hold_a_lesson(connect, school_class, *[await device_of(each) for each in pupils])
    assert await models.FinishedGame.objects.aexists()
    seals, (dev,) = await sync_to_async(lambda: classes.make_class(["Dev"], "Seals", classes.teacher("Mr Gil")))()
    await sync_to_async(lambda: classes.record_game(dev, classes.set_homework(seals), right=["cat"]))()

    await erase(school_class)
    assert [await tables_with(text) for text in (NAME, "Benedict", "Otters")] == [set()] * 3
    assert [await close_code(each) for each in sockets] == [REVOKED] * 2
    gone = (models.Tournament, models.Lesson, models.FinishedGame, models.OpenRoom)
    others = (models.SchoolClass, models.Pupil, models.Homework, models.ClassDeck, models.Answer)
    assert [await each.objects.acount() for each in (*gone, *others)] == [0] * len(gone) + [1] * len(others)
    assert [each.pk async for each in models.Person.objects.filter(account=None)] == [dev.pk]


async def test_nothing_is_erased_unasked_or_while_the_worker_is_silent(otters, monkeypatch):
    school_class, pupil, *_ = otters
    teacher, pages = await logged_in("Ms Reed"), ("erase", f"pupils/{pupil.pk}/erase")

    async def silent(*_):
        raise Unavailable

    with monkeypatch.context() as patch:
        for path in (f"/classes/{school_class.id}/{page}" for page in pages):
            assert [(await teacher.get(path, SURE)).status_code, (await teacher.post(path)).status_code] == [200, 200]
        patch.setattr(Gateway.current, "call", silent)
        for page in pages:
            assert (await teacher.post(f"/classes/{school_class.id}/{page}", SURE)).status_code == 503
    assert [await models.Pupil.objects.filter(code=pupil.code).acount(), await models.Answer.objects.acount()] == [1, 4]
    for _ in range(2):
        assert (await teacher.post(f"/classes/{school_class.id}/{pages[1]}", SURE)).url == f"/classes/{school_class.id}"


async def test_admin_needs_the_permission_and_erases_only_the_pupil_who_is_ticked(otters):
    school_class, pupil, classmate, _ = otters
    admin, listed = await staff(), "/admin/lobby/schoolclass/"
    chosen = {"action": "erase", "_selected_action": school_class.id}
    user = await User.objects.aget(username="admin")
    await User.objects.filter(pk=user.pk).aupdate(is_superuser=False)
    for permission, left in (("view_schoolclass", [pupil.pk, classmate.pk]), ("delete_schoolclass", [classmate.pk])):
        await user.user_permissions.aadd(await Permission.objects.aget(codename=permission))
        assert (f'value="{pupil.pk}"' in (await admin.post(listed, chosen)).text) == (len(left) == 1)
        await admin.post(listed, chosen | SURE | {"pupil": pupil.pk})
        assert {each.pk async for each in models.Pupil.objects.all()} == set(left)
    assert await tables_with(NAME) == set()
    assert (await admin.post(listed, chosen | {"action": "export"}))["Content-Type"] == "application/zip"


async def test_answers_go_in_small_writes_with_any_that_the_worker_stores_meanwhile_or_afterwards(otters, monkeypatch):
    school_class, pupil, classmate, work = otters
    delete, counts = deletion.delete, []

    def store_late():
        classes.record_game(pupil, work, right=["cat"])

    monkeypatch.setattr(erasure, "ANSWERS_AT_ONCE", 1)
    monkeypatch.setattr(erasure, "sleep", lambda _: counts.append(models.Answer.objects.count()))
    monkeypatch.setattr(deletion, "delete", lambda person: (delete(person), store_late()))
    await sync_to_async(erasure.erase_person)(pupil.person)
    assert counts == [3, 2, 2]

    await sync_to_async(store_late)()
    await models.Lesson.objects.acreate(pk="late", school_class_id="erased")
    await models.Lesson.objects.acreate(pk="sound", school_class=school_class)
    await housekeeping.run_once()
    assert [each.pupil_id async for each in models.Answer.objects.all()] == [classmate.pk] * 2
    assert [each.pk async for each in models.Lesson.objects.all()] == ["sound"]

    await models.Account.objects.all().adelete()  # As from a shell.
    assert not await models.Person.objects.filter(pk=classmate.pk).aexists()


async def test_an_export_has_all_of_one_pupil_and_nothing_of_another_and_no_code(connect, otters):
    school_class, pupil, _, work = otters
    device, teacher = await device_of(pupil), await logged_in("Ms Reed")
    solo = await enter(connect, device, {"PlayComputer": {"rules": "little"}})
    replay = (await play_out(solo, solo.room))["result"]["replay"]
    await device.post("/api/decks", word_decks.ANIMALS | {"name": "=1/2"}, "application/json")

    file = await teacher.get(f"/classes/{school_class.id}/pupils/{pupil.pk}/export.xlsx")
    own = {sheet.title: list(sheet.values)[1:] for sheet in openpyxl.load_workbook(io.BytesIO(file.content))}
    assert {row[0] for rows in own.values() for row in rows} == {NAME}
    assert own["pupils"][0][1:4] == ("Fox", "Otters", "Ms Reed")
    assert [row[2:] for row in own["answers"]] == [
        ("homework", "Animals", "dog", "perro", "no"),
        ("homework", "Animals", "cat", "gato", "yes"),
    ]
    assert [(row[2].date(), *row[5:]) for row in own["homework"]] == [(work.due_on, 2, 1, "no")]
    assert (own["games"][0][-1].endswith(f"/g/{replay}"), len(own["devices"]), own["decks"][0][1]) == (True, 1, "=1/2")

    archive = ZipFile(io.BytesIO((await teacher.get(f"/classes/{school_class.id}/export.zip")).content))
    texts = {name: archive.read(name).decode("utf-8-sig") for name in archive.namelist()}
    assert list(texts) == [f"{title}.csv" for title in own]
    assert [row["pupil"] for row in csv.DictReader(io.StringIO(texts["answers.csv"]))] == ["Benedict"] * 2 + [NAME] * 2
    assert pupil.code not in str(texts).replace("-", "").lower()
