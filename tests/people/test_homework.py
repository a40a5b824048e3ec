"""Who gets a homework's page and its game, through the real pages and sockets."""

import pytest
from asgiref.sync import sync_to_async

from lobby.classes import roster
from lobby.models import Answer, OpenRoom, Person
from lobby.web import erasure
from tests.people.in_process import browser, last_room, logged_in, signed_up
from tests.people.test_pupils import device_of, order
from tests.support import classes
from tests.support.web import props
from tests.support.word_decks import ANIMALS, answer_in


@pytest.fixture
async def homework(connect):
    """Set for Ana and Ben. Cleo is their classmate, and Dev is in another class."""

    def prepare():
        school_class, pupils = classes.make_class()
        work = classes.set_homework(school_class, pupils=pupils[:2])
        return work.id, *pupils, *classes.make_class(["Dev"], "Year 4")[1]

    return await sync_to_async(prepare)()


async def players_at(device, path):
    return props((await device.get(path)).text, "PracticePage")["players"]


async def practice_socket(connect, device):
    socket = await connect()
    await socket.hello(token=next((each["token"] for each in await players_at(device, "/practise")), None))
    return socket


async def test_only_a_pupil_whom_it_is_set_for_gets_its_page_its_progress_or_its_game(connect, homework):
    work, ana, ben, cleo, dev = homework
    tablet = await device_of(ana, cleo, ben, dev)
    assert {each["realName"] for each in await players_at(tablet, f"/homework/{work}")} == {"Ana", "Ben"}
    progress = [await tablet.get(f"/api/homework/{work}", headers={"X-Person": str(each.pk)}) for each in (ana, cleo)]
    assert [each.json() for each in progress] == [{"name": "Animals", "percent": 0, "done": False}, {}]
    others = await browser(), await signed_up("Mr Other"), await logged_in("Ms Reed"), await device_of(cleo)
    for device in (*others, await device_of(dev)):
        page = await device.get(f"/homework/{work}")
        assert (page.status_code, "Animals" in page.text) == (404, False)
        assert (await device.get(f"/api/homework/{work}", headers={"X-Person": str(ana.pk)})).status_code == 404
        assert await order(await practice_socket(connect, device), {"PlayHomework": work}) == "homework_not_found"
    socket = await practice_socket(connect, await device_of(ana))
    assert {await order(socket, {"PlayHomework": each}) for each in ("", "\0", "é")} == {"homework_not_found"}


async def test_a_pupils_other_device_comes_back_to_the_game_and_erasure_closes_it(connect, homework):
    work, ana, *_ = homework
    socket = await practice_socket(connect, await device_of(ana))
    room = last_room(await socket.command("1", {"PlayHomework": work}))
    await socket.command("2", answer_in(room["game"], "no idea"))
    assert [(each.pupil_id, each.homework, each.right) async for each in Answer.objects.all()] == [
        (ana.pk, work, False)
    ]
    other = await practice_socket(connect, await device_of(ana))
    assert (await other.next())["Update"]["room"]["code"] == room["code"]
    await sync_to_async(erasure.erase_person)(await Person.objects.aget(pk=ana.pk))
    assert not await OpenRoom.objects.aexists()


async def test_practise_takes_only_a_token_that_is_still_good(connect, homework):
    _, ana, *_ = homework
    seat, token = await connect(), await (await device_of(ana)).token()
    await seat.hello(token=token)
    room = last_room(await seat.command("1", {"PlayComputer": {"deck": ANIMALS, "quiz": "type", "rules": "classic"}}))
    await seat.command("2", answer_in(room["game"], "no idea"))
    socket = await practice_socket(connect, await browser())
    for forged in (token[:-1], token.split(".")[2]):
        assert await order(socket, {"Practise": {"seat": forged}}) == "nothing_to_practise"
    assert await order(socket, {"Practise": {"seat": token}}) is None
    await sync_to_async(roster.replace_code)(ana)
    assert await order(socket, {"Practise": {"seat": token}}) == "nothing_to_practise"
