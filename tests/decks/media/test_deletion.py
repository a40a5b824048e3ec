"""What keeps a picture or a sound, and what deletes one."""

from datetime import timedelta

import pytest
from asgiref.sync import sync_to_async
from django.utils import timezone

from lobby.decks.media import deletion, uses
from lobby.models import (
    Account,
    ClassDeck,
    FinishedGame,
    JournalEntry,
    Media,
    MediaContent,
    OpenRoom,
    Person,
    SavedDeck,
    SchoolClass,
    SetAsideRoom,
)
from lobby.people import deletion as people
from lobby.people import persons
from lobby.web import housekeeping
from tests.people.in_process import browser, signed_up, staff
from tests.support.media import row
from tests.support.word_decks import PICTURE, SOUND, WITH_MEDIA

pytestmark = pytest.mark.usefixtures("connect")
UNUSED = "c" * 32 + ".webp"
stored = sync_to_async(row)


async def sweep(days_later=0, sweeper=None):
    """Returns what is left."""
    async for media in Media.objects.all() if days_later else Media.objects.none():
        await Media.objects.filter(pk=media.pk).aupdate(used_on=media.used_on - timedelta(days=days_later))
    job = sync_to_async((sweeper or deletion.Sweeper()).forget_unused_media)
    while await job():
        pass
    return {each async for each in MediaContent.objects.values_list("pk", flat=True)}


async def saved_deck(device=None):
    response = await (device or await browser()).post("/api/decks", WITH_MEDIA, "application/json")
    assert response.status_code == 200, response.text
    return response.json()


@pytest.fixture
async def files(connect):
    return [await stored(each) for each in (PICTURE, SOUND, UNUSED)]


async def test_a_files_month_starts_when_its_last_use_ends(files):
    await saved_deck()
    assert await sweep(29) == {PICTURE, SOUND, UNUSED}
    await SavedDeck.objects.all().adelete()
    assert await sweep(2) == await sweep(28) == {PICTURE, SOUND}
    assert await sweep(1) == set()
    assert not await Media.objects.aexists()


async def test_the_server_sweeps_by_itself_a_few_at_a_time(files, monkeypatch):
    monkeypatch.setattr(deletion, "DELETED_AT_ONCE", 1)
    await Media.objects.aupdate(used_on=timezone.localdate() - timedelta(days=31))
    await housekeeping.run_once()
    assert not await Media.objects.aexists()


@pytest.mark.parametrize("kind", ["CreateLobby", "CreateTournament"])
async def test_a_deck_sent_on_a_socket_keeps_its_files(files, connect, kind):
    await (socket := await connect()).hello()
    if kind == "CreateLobby":
        await socket.command("1", "CreateLobby")
        await socket.command("2", {"Configure": {"deck": WITH_MEDIA}})
    else:
        await socket.command("1", {"CreateTournament": {"settings": {"deck": WITH_MEDIA}}})
    assert await sweep(31) == {PICTURE, SOUND}


async def test_a_finished_game_keeps_what_it_was_played_with(files, connect):
    await (socket := await connect()).hello()
    for number, command in enumerate(["CreateLobby", {"Configure": {"deck": WITH_MEDIA}}, "AddBot", "StartGame"]):
        frames = await socket.command(f"c{number}", command)
    game = frames[0]["Update"]["room"]["game"]
    while not (game.get("legal") or {}).get("ranks"):
        game = (await socket.next())["Update"]["room"]["game"]
    ask = {"target_name": game["legal"]["targets"][0], "rank": game["legal"]["ranks"][0]}
    ask |= {"game": game["number"], "turn": game["turn"]}
    assert "Ack" in (await socket.command("ask", {"Hook": ask}))[-1]
    await socket.command("leave", "LeaveLobby")
    assert (await FinishedGame.objects.acount(), await OpenRoom.objects.acount()) == (1, 0)
    assert await sweep(31) == {PICTURE, SOUND}


async def test_every_page_of_every_other_place_is_searched(connect, monkeypatch):
    monkeypatch.setattr(uses, "PLACES", [place._replace(rows_at_once=2) for place in uses.PLACES])
    await signed_up()
    ids = [(await stored(f"{number:032x}.mp3")).id for number in range(9)]
    texts = (f'{{"sound":"{each}"}}' for each in ids)
    for code, number in (("aaaaa", 1), ("aaaaa", 2), ("aaaaa", 3), ("bbbbb", 1), ("bbbbb", 2)):
        await JournalEntry.objects.acreate(code=code, number=number, text=next(texts))
    await OpenRoom.objects.acreate(code="aaaaa", format=3, snapshot=next(texts))
    await SetAsideRoom.objects.acreate(code="ccccc", journal=next(texts))
    school_class = await SchoolClass.objects.acreate(teacher=await Account.objects.aget())
    await ClassDeck.objects.acreate(school_class=school_class, content=next(texts))
    assert await sweep(31) == set(ids[:-1])


async def test_a_deleted_persons_files_go_at_once_unless_someone_else_uses_them(files):
    await saved_deck()
    guest = await Person.objects.aget()
    await Media.objects.aupdate(uploader=guest)
    await signed_up()
    account = await Person.objects.exclude(pk=guest.pk).aget()
    await sync_to_async(persons.merge)(guest, account, ())
    await saved_deck()
    assert await sweep(sweeper=(sweeper := deletion.Sweeper())) == {PICTURE, SOUND, UNUSED}

    await sync_to_async(people.delete)(account)
    assert await sweep(sweeper=sweeper) == {PICTURE, SOUND}
    assert not await Media.objects.exclude(uploader=None).aexists()


async def test_admin_finds_a_file_and_removes_it_everywhere(files):
    admin, page = await staff(), "/admin/lobby/media/"
    made = await saved_deck(teacher := await browser())
    await Media.objects.filter(pk=UNUSED).aupdate(uploader=await Person.objects.acreate(name="Álvaro"))
    for search, expected in {
        f"https://example.org/fish/media/{PICTURE}": {PICTURE},
        SOUND[:32].upper(): {SOUND},
        "álv": {UNUSED},
        f"https://example.org/decks/{made['id']}": {PICTURE, SOUND},
        "PICTURES": {PICTURE, SOUND},
        "nothing": set(),
    }.items():
        response = await admin.get(page, {"q": search})
        assert {each.id for each in response.context["cl"].result_list} == expected
    shown = (await admin.get(f"{page}{PICTURE}/change/")).text
    assert f'<img src="/media/{PICTURE}"' in shown
    assert f"/admin/lobby/saveddeck/{made['id']}/change/" in shown

    removal = {"action": "remove", "_selected_action": PICTURE}
    assert "Yes, remove them" in (await admin.post(page, removal)).text
    assert (await teacher.get(f"/media/{PICTURE}")).status_code == 200
    await admin.post(page, removal | {"sure": "yes"})
    assert (await teacher.get(f"/media/{PICTURE}")).status_code == 404
    for deck in (made, await saved_deck()):  # The second is from an editor that was open all along.
        cells = (await teacher.get(f"/api/decks/{deck['id']}")).json()["details"][0]["cells"]
        assert cells == [{"text": "dog"}, WITH_MEDIA["details"][0]["cells"][1]]

    assert await sweep(31) == {SOUND}
    assert await Media.objects.filter(pk=PICTURE, removed=True).aexists()
    await admin.post(page, {"action": "allow_again", "_selected_action": [PICTURE, SOUND]})
    assert [each.id async for each in Media.objects.all()] == [SOUND]
