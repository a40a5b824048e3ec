"""A pupil's card, what a pupil can't do, and who is shown their name, through the real pages and sockets."""

import pytest
from asgiref.sync import sync_to_async

from game.cards import RANKS
from lobby.classes import codes, guesses, roster
from lobby.core.rate_limit import Rate, RateLimiter
from lobby.models import ClassDeck, Hold, JournalEntry, Lesson, OpenRoom, Person, Pupil, Tournament
from tests.people.in_process import REVOKED, browser, close_code, enter, logged_in, room_when, signed_up, words
from tests.support import classes
from tests.support.web import props
from tests.support.word_decks import ANIMALS

NAMES = ("Anabel", "Benedict", "Anabel", "Dorothea")


@pytest.fixture(autouse=True)
def quick_passwords(settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]


@pytest.fixture
async def year_3(connect):
    return await sync_to_async(classes.make_class)(NAMES)


async def api(device, path, /, **fields):
    return (await device.post(f"/api/{path}", fields)).json()


async def device_of(*pupils):
    device = await browser()
    for pupil in pupils:
        assert (await api(device, "pupils/use-card", code=pupil.code))["person"] == str(pupil.pk)
    return device


async def order(socket, body):
    """The refusal, if any. The socket keeps the tournament as it last heard of it."""
    socket.sent = getattr(socket, "sent", 0) + 1
    frames = await socket.command(f"{id(socket)} {socket.sent}", body)
    for frame in frames:
        socket.tournament = frame.get("Tournament") or getattr(socket, "tournament", None)
    return frames[-1].get("Rejected", {}).get("code")


async def socket_of(connect, device, code=""):
    socket = await connect()
    socket.token = await device.token(code)
    await socket.hello(token=socket.token, nickname="Anabel")
    return socket


async def start_lesson(connect, school_class, **settings):
    teacher = await logged_in("Ms Reed")
    socket = await socket_of(connect, teacher)
    assert not await order(socket, {"CreateTournament": {"school_class": school_class.id, "settings": settings}})
    return teacher, socket, socket.tournament["code"]


async def come_in(connect, device, code):
    socket = await socket_of(connect, device, code)
    assert not await order(socket, {"JoinLobby": code})
    await device.remember(socket.token, code)
    return socket


async def test_only_using_a_card_makes_a_device_know_its_pupil_however_the_code_is_typed(year_3):
    _, (ana, *_) = year_3
    device, typed = await browser(), f" {codes.written(ana.code).replace('-', ' - ')} "
    assert (await device.get("/join", {"code": typed}))["Location"] == f"/pupil#{ana.code}"
    assert (await api(device, "pupils/card", code=typed))["realName"] == "Anabel"
    assert (await device.get("/api/pupils/use-card", {"code": typed})).status_code == 405
    assert not await Hold.objects.aexists()
    for _ in range(2):
        await api(device, "pupils/use-card", code=typed)
    assert [(each["realName"], each["name"]) for each in (await device.site())["people"]] == [("Anabel", "Fox")]
    assert "Benedict" not in (await device.get("/")).text


async def test_a_card_asks_before_it_logs_an_account_out(connect, year_3):
    _, (ana, *_) = year_3
    device = await signed_up("Mum")
    mum = await enter(connect, device, "CreateLobby")
    assert (await api(device, "pupils/use-card", code=ana.code))["account"] == "Mum"
    assert await device.logged_in()
    assert not await Hold.objects.aexists()
    answer = await api(device, "pupils/use-card", code=ana.code, log_out="")
    assert [each["id"] for each in answer["people"]] == [str(ana.pk)]
    assert not await device.logged_in()
    assert await close_code(mum) == REVOKED


async def test_one_child_guessing_locks_out_no_other_but_an_address_has_a_limit_too(year_3, monkeypatch):
    monkeypatch.setattr(guesses, "_by_device", RateLimiter(Rate(2, 1e-6)))
    monkeypatch.setattr(guesses, "_by_address", RateLimiter(Rate(3, 1e-6)))
    right, (naughty, other, elsewhere) = year_3[1][0].code, [await browser(f"10.0.0.{n}") for n in (1, 1, 2)]

    async def statuses(device, *tries):
        return [(await device.post("/api/pupils/card", {"code": code})).status_code for code in tries]

    assert await statuses(naughty, "bcdfbcdfbcdf", "\0", "x", "x", right) == [404, 404, 429, 429, 429]
    assert await statuses(other, right, "x", right) == [200, 404, 429]
    assert await statuses(elsewhere, right) == [200]


async def test_a_pupil_can_be_forgotten_but_not_renamed_deleted_paired_signed_up_or_merged(connect, year_3):
    _, (ana, *_) = year_3
    device, page = await device_of(ana), f"/people/{ana.pk}"
    socket = await enter(connect, device, "CreateLobby", name="Anabel")
    await device.remember(socket.token, socket.room["code"], name="Anabel", avatar="owl")
    await device.post(page, {"name": "Zed"})
    await device.post(page, {"delete": ""})
    assert await device.offer(ana.pk) is None
    await device.sign_up("Zed", guest=ana.pk)
    await device.log_in("Zed", guest=ana.pk)
    assert await Person.objects.filter(
        pk=ana.pk, name="Fox", avatar="fox", account=None, pupil__name="Anabel"
    ).aexists()
    await device.post(page, {"end": (await Hold.objects.aget(person=ana.pk)).pk})
    assert await close_code(socket) == REVOKED
    assert await Pupil.objects.filter(pk=ana.pk).aexists()


async def test_a_pupil_sees_their_own_homework_and_words_and_nobody_else_does(year_3):
    school_class, (ana, ben, *_) = year_3
    work = await sync_to_async(classes.set_homework)(school_class, games=1)
    (first, _), (second, _), *rest = ANIMALS["entries"]
    await sync_to_async(classes.record_game)(ana, work, right=[first], missed=[second])
    hers, his = await device_of(ana), await device_of(ben)
    for device, pupil, percent in ((hers, ana, 100 // (2 + len(rest))), (his, ben, 0)):
        ((who, (homework,)),) = (await device.own(what="pupils/homework"))["homework"].items()
        assert (who, homework["id"], homework["percent"]) == (str(pupil.pk), work.id, percent)
    page = words(await hers.get(f"/people/{ana.pk}"))
    assert f"Nearly there {first}" in page
    assert f"Keep trying these {second}" in page
    assert (await his.get(f"/people/{ana.pk}")).status_code == 302


async def test_only_its_teacher_makes_a_lesson_and_its_decks_are_copied_into_the_class(connect, year_3):
    school_class, (ana, *_) = year_3
    for device in (await browser(), await signed_up("Mr Other"), await device_of(ana)):
        refusal = await order(await socket_of(connect, device), {"CreateTournament": {"school_class": school_class.id}})
        assert refusal == "not_teacher"
        assert (await device.get("/tournament/new", {"class": school_class.id})).status_code == 404
    teacher, socket, _ = await start_lesson(connect, school_class, deck="animals")
    assert not await order(
        socket, {"ConfigureTournament": {"school_class": school_class.id, "settings": {"deck": ANIMALS}}}
    )
    playing = (await Tournament.objects.aget()).read_results().options.settings.deck.id
    assert {each.deck_id async for each in ClassDeck.objects.all()} == {"animals", playing}
    lesson = await Lesson.objects.aget(school_class=school_class)
    again = await teacher.get("/tournament/new", {"like": lesson.tournament})
    assert props(again.text, "OrganiserPage")["lesson"] == {"school_class": school_class.id}


async def test_a_lessons_answers_reach_the_pupils_own_words(connect, year_3):
    school_class, pupils = year_3
    _, organiser, code = await start_lesson(connect, school_class, deck=ANIMALS, quiz="type")
    devices = [await device_of(each) for each in pupils[:2]]
    sockets = [await come_in(connect, device, code) for device in devices]
    assert not await order(organiser, "StartRound")
    games = [(await room_when(socket, bool))["game"] for socket in sockets]
    ((mover, game),) = [(place, game) for place, game in enumerate(games) if game["legal"]["ranks"]]
    ask = {"target_name": game["legal"]["targets"][0], "rank": game["legal"]["ranks"][0], "game": 1, "turn": 0}
    assert not await order(sockets[mover], {"Answer": ask | {"text": "no idea"}})
    word = game["word_deck"]["entries"][RANKS.index(ask["rank"])][0]
    assert f"Keep trying these {word} " in words(await devices[mover].get(f"/people/{pupils[mover].pk}"))


async def test_real_names_reach_the_teacher_the_class_and_the_screen_and_are_never_stored(connect, year_3):
    school_class, pupils = year_3
    teacher, organiser, code = await start_lesson(connect, school_class)
    devices = [await device_of(each) for each in pupils]
    assert await devices[0].own(what="lessons") == {"lessons": {str(pupils[0].pk): code}}
    for device in devices[:2]:
        await come_in(connect, device, code)
    assert not await order(await socket_of(connect, devices[2]), {"JoinLobby": code})  # No page reports this one.
    _, (outsider,) = await sync_to_async(classes.make_class)(["Zoe"], "Year 4")
    strangers = [await browser(), await signed_up("Mr Other"), await device_of(outsider)]
    real = {"Fox": "Anabel (Fox)", "Panda": "Benedict", "Frog": "Anabel (Frog)"}
    for device, key in ((teacher, ""), (devices[0], ""), (strangers[0], organiser.tournament["screen_key"])):
        assert await api(device, "lessons/names", code=code, key=key) == {"names": real}
    for device in strangers:
        assert await api(device, "lessons/names", code=code, key="é") == {}
    for device in (*strangers, devices[0]):
        assert await api(device, "lessons/attendance", code=code) == {}
    register = (await api(teacher, "lessons/attendance", code=code))["pupils"]
    assert [each["name"] for each in register if not each["present"]] == ["Dorothea"]

    for body in ("StartRound", "EndTournament"):
        assert not await order(organiser, body)
    stored = await Tournament.objects.aget()
    replay = stored.read_results().rounds[0][0].replay
    for path in (f"/t/{stored.id}", f"/t/{stored.id}.csv", f"/g/{replay}", f"/g/{replay}.json", f"/g/{replay}.txt"):
        for device in (teacher, *strangers, devices[0]):
            text = (await device.get(path)).text
            shown = [name for name in (*real.values(), "Dorothea") if name in text]
            assert shown == ([] if device in strangers else list(real.values())), path
            assert "Panda" in text or device not in strangers
    rows = [row for table in (OpenRoom, JournalEntry, Tournament) async for row in table.objects.values_list()]
    assert "Panda" in str(rows)
    assert not any(name in str(rows) for name in NAMES)


async def test_the_teacher_says_which_pupil_a_waiting_device_is(connect, year_3):
    school_class, (ana, ben, *_) = year_3
    teacher, organiser, code = await start_lesson(connect, school_class)
    tablet, stranger = await signed_up("Dad"), await browser()
    assert await api(tablet, "lessons/wait", code=code) == {"number": None}
    number, other = [(await api(each, "lessons/wait", code=code, ask=""))["number"] for each in (tablet, stranger)]
    assert await api(tablet, "lessons/wait", code=code, ask="") == {"number": number}
    waiting = {each["number"]: each["id"] for each in (await api(teacher, "lessons/attendance", code=code))["waiting"]}
    await api(await device_of(ana), "lessons/attendance", code=code, device=waiting[other], pupil=ana.pk)
    await api(teacher, "lessons/attendance", code=code, device=waiting[number], pupil=ben.pk)
    assert await api(stranger, "lessons/wait", code=code) == {"number": other}
    assert (await api(teacher, "lessons/attendance", code=code, device=waiting[other]))["waiting"] == []
    assert await api(stranger, "lessons/wait", code=code) == {"number": None}
    assert (await api(tablet, "lessons/wait", code=code))["account"] == "Dad"
    assert (await api(tablet, "lessons/wait", code=code, log_out=""))["person"] == str(ben.pk)
    socket = await come_in(connect, tablet, code)
    await api(stranger, "lessons/wait", code=code, ask="")
    (late,) = (await api(teacher, "lessons/attendance", code=code))["waiting"]
    await api(teacher, "lessons/attendance", code=code, device=late["id"], pupil=ben.pk)
    await sync_to_async(roster.replace_code)(ben)
    assert await api(stranger, "lessons/wait", code=code) == {"number": None}
    assert await close_code(socket) == REVOKED
    assert await api(tablet, "lessons/wait", code=code) == {"number": None}
    assert (await api(stranger, "lessons/wait", code=code, ask=""))["number"]
    assert not await order(organiser, "EndTournament")
    assert await api(stranger, "lessons/wait", code=code) == {"error": "The lesson is over."}
