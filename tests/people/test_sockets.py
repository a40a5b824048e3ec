"""Authentication by Hello, and the revocation of logins and keys."""

import asyncio

import pytest
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.db.backends.utils import CursorWrapper
from django.utils import timezone

from lobby.models import Account
from lobby.realtime import revocation
from lobby.realtime.bus.gateway import Gateway, Unavailable
from tests.people.in_process import (
    RECONNECT,
    REVOKED,
    close_code,
    enter,
    last_room,
    logged_in,
    refusal,
    room_when,
    signed_up,
    staff,
    twice,
)
from tests.support.web import PASSWORD


@pytest.fixture(autouse=True)
def quick_polling(monkeypatch):
    monkeypatch.setattr(revocation, "POLL_SECONDS", 0.02)


@pytest.fixture
def greeted(connect):
    async def socket_of(**hello):
        socket = await connect()
        socket.welcome = await socket.hello(**hello)
        return socket

    return socket_of


@pytest.fixture
def lose_the_database(connect):
    def fail(*arguments):
        raise OperationalError("the database is down")

    with pytest.MonkeyPatch.context() as patch:  # Undone before the database is cleared.
        yield lambda: patch.setattr(CursorWrapper, "execute", fail)


async def open_room(socket):
    return last_room(await socket.command("open", "CreateLobby"))


async def still_open(socket):
    await revocation.REVOCATION_CHECKER.enforce()
    return "Ack" in (await socket.command("look", "RequestLobbies"))[-1]


async def table_with(greeted, *sockets):
    """A guest's socket, in a room with these."""
    host = await greeted(nickname="Host")
    code = host.code = (await open_room(host))["code"]
    for socket in sockets:
        await socket.command("join", {"JoinLobby": code})
    await room_when(host, lambda room: len(room["seats"]) == 1 + len(sockets))
    return host


def alone(room):
    return len(room["seats"]) == 1


async def test_an_account_keeps_its_name_and_finds_its_seat_from_another_device(connect, greeted):
    laptop = await enter(connect, await signed_up(), "CreateLobby", name="Someone else")
    phone, room = await logged_in(), laptop.room
    assert (room["you"], room["seats"][0]["program"]) == ("Ana", False)
    assert [(seat["code"], seat["name"]) for seat in (await phone.own())["seats"]] == [(room["code"], "Ana")]
    assert (await greeted(token=await phone.token(room["code"]))).welcome["room"] == room["code"]
    await laptop.command("leave", "LeaveLobby")
    assert (await phone.own())["seats"] == []


async def test_each_run_of_a_key_is_a_program_of_its_own_and_can_resume(greeted):
    key = await (await signed_up()).make_key()
    first, second = await greeted(key=key, nickname="Robo"), await greeted(key=f" {key}\n", nickname="Robo")
    code = (await open_room(first))["code"]
    room = last_room(await second.command("join", {"JoinLobby": code}))
    assert [(seat["name"], seat["program"]) for seat in room["seats"]] == [("Robo", True), ("Robo 2", True)]
    token = second.welcome["token"]
    for again in (await greeted(key=key, token=token), await greeted(token=token)):
        assert (await room_when(again, bool))["you"] == "Robo 2"


async def test_a_key_takes_over_no_other_credentials_player(greeted):
    ana = await signed_up()
    key, other = await ana.make_key(), await ana.make_key("other")
    for socket in (await greeted(), await greeted(key=other), await greeted(token=await ana.token())):
        await open_room(socket)
        assert (await greeted(key=key, token=socket.welcome["token"])).welcome["room"] is None


@pytest.mark.parametrize(
    "hello",
    [
        {"key": "gofish_wrong"},
        {"key": ""},
        {"key": "\0é"},
        {"token": "login.1:forged"},
        {"token": "key.x"},
        {"token": "hold.1"},
    ],
)
async def test_a_bad_credential_is_refused_and_never_made_a_guest(connect, hello):
    assert await refusal(await connect(), **hello) == REVOKED


async def test_without_the_database_guests_get_in_and_the_rest_are_told_to_retry(connect, greeted, lose_the_database):
    ana = await signed_up()
    key, token = await ana.make_key(), await ana.token()
    playing = await greeted(key=key)
    lose_the_database()
    guest = (await greeted()).welcome["token"]
    assert (await greeted(token=guest)).welcome["token"] == guest
    assert await refusal(await connect(), key=key) == await refusal(await connect(), token=token) == RECONNECT
    assert not await revocation.REVOCATION_CHECKER.enforce()
    assert "Pong" in await playing.ask({"Ping": 1})


async def test_a_login_that_cannot_be_checked_is_never_taken_for_a_guest(connect, greeted, lose_the_database):
    ana = await signed_up()
    code = (await open_room(await greeted()))["code"]
    lose_the_database()
    for path in ("/", "/new", "/how-to-play", "/account/", "/account/log-in", "/nowhere", f"/r/{code}"):
        page = await ana.get(path)
        assert (page.status_code, page["Retry-After"]) == (503, "5"), path
        assert "check your login" in page.text or '"unchecked": true' in page.text
        assert ">Log in<" not in page.text
        assert not page.cookies.get("sessionid")
    for path in ("/rooms", "/catalogue.js", "/manifest.webmanifest", "/healthz", f"/r/{code}/tv"):
        assert (await ana.get(path)).status_code == 200, path


async def test_revoking_a_key_ends_its_sockets_its_seats_and_its_tokens(connect, greeted):
    ana = await signed_up()
    key = await ana.make_key()
    agents = [await greeted(key=key), await greeted(key=key)]
    bystanders = [await greeted(key=await ana.make_key("other")), await greeted(token=await ana.token())]
    host = await table_with(greeted, *agents)
    await ana.send("agents/revoke", key=(await ana.key_ids())[0])
    assert [await close_code(agent) for agent in agents] == [REVOKED] * 2
    await room_when(host, alone)
    for hello in ({"key": key}, {"token": agents[0].welcome["token"]}):
        assert await refusal(await connect(), **hello) == REVOKED
    assert [await still_open(socket) for socket in bystanders] == [True, True]


async def log_out(here, elsewhere):
    await here.send("log-out")


async def log_in_as_another(here, elsewhere):
    await here.sign_up("Ben")


async def change_the_password_elsewhere(here, elsewhere):
    await elsewhere.send("password", password=PASSWORD, **twice("quite another password"))


async def let_the_session_expire(here, elsewhere):
    await Session.objects.filter(pk=here.cookies["sessionid"].value).aupdate(expire_date=timezone.now())


@pytest.mark.parametrize("ending", [log_out, log_in_as_another, change_the_password_elsewhere, let_the_session_expire])
async def test_a_browser_stops_being_the_account_and_the_seat_stays_for_its_other_devices(connect, greeted, ending):
    shared, phone = await signed_up(), await logged_in()
    cookie, tab = shared.cookies["sessionid"].value, await enter(connect, shared, "CreateLobby")
    code = tab.room["code"]
    await ending(shared, phone)
    assert await close_code(tab) == REVOKED
    assert await refusal(await connect(), token=tab.token) == REVOKED
    shared.cookies["sessionid"] = cookie
    assert not await shared.logged_in()
    assert (await greeted(token=await phone.token(code))).welcome["room"] == code


async def test_staff_can_replace_a_forgotten_password_which_ends_every_login(greeted):
    ana, admin, new = await signed_up(), await staff(), "quite another password"
    tab = await greeted(token=await ana.token())
    page = f"/admin/auth/user/{(await Account.objects.aget()).user_id}"
    assert "../password/" in (await admin.get(f"{page}/change/")).text
    await admin.post(f"{page}/password/", {"password1": new, "password2": new, "usable_password": "true"})
    assert await close_code(tab) == REVOKED
    assert not await ana.logged_in()
    assert (await ana.log_in("Ana", new)).status_code == 302


async def delete_it_yourself(ana, admin, user):
    return await ana.post("/account/delete", {"password": PASSWORD}, follow=True)


async def delete_in_admin(ana, admin, user):
    return await admin.post(f"/admin/auth/user/{user}/delete/", {"post": "yes"}, follow=True)


async def delete_many_in_admin(ana, admin, user):
    fields = {"action": "delete_selected", "_selected_action": user, "post": "yes"}
    return await admin.post("/admin/auth/user/", fields, follow=True)


async def deactivate_in_admin(ana, admin, user):
    return await admin.post(f"/admin/auth/user/{user}/change/", {}, follow=True)


ENDINGS = [delete_it_yourself, delete_in_admin, delete_many_in_admin, deactivate_in_admin]


@pytest.mark.parametrize("ending", ENDINGS)
async def test_the_end_of_an_account_ends_all_its_sockets_and_seats(connect, greeted, ending):
    ana, admin = await signed_up(), await staff()
    hellos = [{"token": await ana.token()}, {"key": await ana.make_key()}]
    sockets = [await greeted(**hello) for hello in hellos]
    host = await table_with(greeted, *sockets)
    await ana.remember(hellos[0]["token"], host.code)
    page = await ending(ana, admin, (await Account.objects.aget()).user_id)
    assert "may stay taken" not in page.text
    assert await asyncio.gather(*map(close_code, sockets)) == [REVOKED] * 2
    await room_when(host, alone)
    assert [await refusal(await connect(), **hello) for hello in hellos] == [REVOKED] * 2
    assert (await ana.log_in()).status_code == 200


@pytest.mark.parametrize("ending", ENDINGS[1:])
async def test_with_no_worker_the_sockets_still_end_and_the_seat_is_reported(greeted, ending, monkeypatch):
    async def silence(*arguments):
        raise Unavailable

    ana, admin = await signed_up(), await staff()
    tab = await greeted(token=await ana.token())
    monkeypatch.setattr(Gateway.current, "call", silence)
    assert "may stay taken" in (await ending(ana, admin, (await Account.objects.aget()).user_id)).text
    assert await close_code(tab) == REVOKED
    assert not (await User.objects.aget(account__name="Ana")).is_active


async def test_one_check_reaches_every_socket_however_many(greeted, monkeypatch):
    monkeypatch.setattr(revocation, "BATCH_SIZE", 2)
    monkeypatch.setattr(revocation, "POLL_SECONDS", 3600)
    key = await (await signed_up()).make_key()
    agents = [await greeted(key=key) for _ in range(5)]
    await User.objects.all().adelete()
    await revocation.REVOCATION_CHECKER.enforce()
    assert [await close_code(agent) for agent in agents] == [REVOKED] * 5
