"""The device's cookie, the making of persons, pairing, and what earlier releases stored."""

from datetime import timedelta

import pytest
from asgiref.sync import sync_to_async
from django.db import OperationalError
from django.db.backends.utils import CursorWrapper
from django.utils import timezone

from lobby import models
from lobby.people import devices, pairing, persons, tokens
from lobby.people.tokens import Token
from lobby.protocol.settings import AVATARS
from lobby.web import housekeeping
from tests.people.in_process import REVOKED, Device, browser, enter, last_room, play_out, refusal, signed_up
from tests.web.decks.test_api import SKY, post, save


async def test_pages_set_and_renew_a_cookie_that_scripts_cannot_read_and_make_nobody(connect):
    device = Device()
    first = (await device.get("/")).cookies[devices.COOKIE]
    assert (first["httponly"], first["max-age"], first["samesite"]) == (True, 400 * 86_400, "Lax")
    for path in ("/new", "/tournament/new", "/decks", "/pair"):
        assert (await device.get(path)).cookies[devices.COOKIE].value == first.value
    assert devices.COOKIE not in (await Device().post("/account/log-in")).cookies, "another site's POST has no cookie"
    assert [await each.objects.acount() for each in (models.Person, models.Device, models.Hold)] == [0, 0, 0]


async def test_the_cookie_is_not_replaced_while_the_database_is_down(connect):
    def fail(*arguments):
        raise OperationalError("the database is down")

    tab = await enter(connect, device := await browser(), "CreateLobby", name="Ana")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(CursorWrapper, "execute", fail)
        assert (await device.get("/")).status_code == 503
    assert [each["id"] for each in (await device.own())["people"]] == [tab.person]


async def test_a_move_reads_nothing_from_the_database(connect, monkeypatch):
    monkeypatch.setattr("lobby.realtime.revocation.POLL_SECONDS", 3600)
    tab = await enter(connect, await browser(), {"PlayComputer": {"rules": "classic", "bots": 1}})
    statements, execute, game = [], CursorWrapper.execute, tab.room["game"]
    monkeypatch.setattr(CursorWrapper, "execute", lambda *given: statements.append(given[1]) or execute(*given))
    ask = {"target_name": game["legal"]["targets"][0], "rank": game["legal"]["ranks"][0], "game": 1, "turn": 0}
    assert "Ack" in (await tab.command("ask", {"Hook": ask}))[-1]
    assert statements
    assert [each for each in statements if each.lstrip().upper().startswith("SELECT")] == []


async def test_past_an_addresss_limit_and_without_cookies_a_sitting_works_and_makes_nobody(connect, monkeypatch):
    monkeypatch.setattr(persons, "PERSONS_PER_ADDRESS", 1)
    made = [await enter(connect, await browser(at), "CreateLobby") for at in ("192.0.2.1", "192.0.2.1", "192.0.2.2")]
    made.append(await enter(connect, Device("192.0.2.3"), "CreateLobby", await Device().token()))
    assert [bool(tab.person) for tab in made] == [True, False, True, False]
    assert (await (await connect()).hello(token=made[1].token))["room"] == made[1].room["code"]
    assert (await post(await browser("192.0.2.1"), **SKY)).status_code == 429


async def test_where_someone_was_made_is_forgotten_after_a_day(connect):
    first = await enter(connect, await browser(), "CreateLobby")
    await models.Person.objects.aupdate(made_at=timezone.now() - timedelta(days=2))
    await enter(connect, await browser(), "CreateLobby")
    await housekeeping.run_once()
    assert [str(each.id) async for each in models.Person.objects.filter(address="")] == [first.person]


def test_newcomers_on_one_device_have_different_animals_until_there_are_none_left():
    people = []
    for _ in range(len(AVATARS) + 1):
        people.append(persons.newcomer(people))
    assert sorted(each.avatar for each in people[:-1]) == sorted(AVATARS)


async def test_a_guest_who_is_unseen_for_400_days_is_only_unlinked(connect):
    old, seen = await browser(), await browser()
    tab, deck = await enter(connect, old, "CreateLobby"), await save(old)
    await enter(connect, seen, "CreateLobby")
    await models.Device.objects.aupdate(seen_on=timezone.localdate() - timedelta(days=401))
    await seen.own()
    await housekeeping.run_once()
    assert [len((await each.own())["people"]) for each in (old, seen)] == [0, 1]
    assert await refusal(await connect(), token=tab.token) == REVOKED
    assert (await old.get(f"/api/decks/{deck['id']}")).status_code == 200


async def test_a_door_knows_of_a_ban_which_covers_newcomers_on_that_device_and_not_those_who_shared_it(connect):
    host, tablet = await enter(connect, await browser(), "CreateLobby", name="Ana"), await browser()
    code = host.room["code"]
    await enter(connect, tablet, "CreateLobby", name="Cy")
    await enter(connect, tablet, {"AskForSeat": code}, (await tablet.door(code))["newcomer"]["token"], "Troll")
    opened_before = (await tablet.door(code))["newcomer"]["token"]
    await host.command("ban", {"Ban": "Troll"})
    door = await tablet.door(code)
    assert {way["name"]: way["banned"] for way in (*door["people"], door["newcomer"])} == {
        "Troll": True,
        "Cy": False,
        "": True,
    }
    await (sneak := await connect()).hello(token=opened_before)
    assert (await sneak.command("in", {"AskForSeat": code}))[-1]["Rejected"]["code"] == "banned"
    assert (await enter(connect, tablet, {"AskForSeat": code}, door["people"][1]["token"], "Cy")).room["you"] == "Cy"


async def test_a_pairing_link_lasts_two_minutes_and_no_longer_than_the_hold_that_made_it(connect):
    phone, tablet = await browser(), await browser()
    person = (await enter(connect, phone, "CreateLobby")).person
    assert await tablet.offer(person) is None
    for spoil in (
        lambda: models.Pairing.objects.aupdate(until=timezone.now()),
        lambda: phone.offer(person),
        lambda: phone.sign_up(guest=person),
    ):
        secret = await phone.offer(person)
        assert (await models.Pairing.objects.aget()).until <= timezone.now() + timedelta(minutes=2)
        assert (await tablet.get("/api/pairing/step", {"secret": secret, "step": "spend"})).status_code == 405
        asked = await tablet.pairing(secret, "spend")
        assert (asked["state"], asked) == ("asked", await phone.pairing(secret))
        await spoil()
        assert await phone.pairing(secret, "confirm") == {"state": "expired"}
    assert (await tablet.own())["people"] == []


async def test_a_link_that_two_devices_found_unspent_stays_with_the_first(connect):
    phone, tablet, other = [await browser() for _ in range(3)]
    secret = await phone.offer((await enter(connect, phone, "CreateLobby")).person)
    unspent = await sync_to_async(pairing.find)(secret)
    await tablet.pairing(secret, "spend")
    await save(other)
    await sync_to_async(pairing.spend)(unspent, await models.Device.objects.aget(pk=(await other.site())["device"]))
    assert [(await each.pairing(secret))["state"] for each in (tablet, other)] == ["asked", "expired"]


async def test_only_its_key_lists_a_tournament_for_someone_and_editing_by_a_link_lists_a_deck(connect):
    teacher, colleague, guesser = [await browser() for _ in range(3)]
    await (socket := await connect()).hello()
    made = next(each["Tournament"] for each in await socket.command("make", "CreateTournament") if "Tournament" in each)
    for device, key in ((teacher, made["key"]), (colleague, made["key"]), (guesser, "0" * 32)):
        await device.remember(await device.token(), made["code"], key=key)
    assert [len((await each.own())["tournaments"]) for each in (teacher, colleague, guesser)] == [1, 1, 0]
    deck = await save(teacher)
    await post(colleague, f"/{deck['id']}", **SKY | deck | {"name": "Night"})
    assert [len((await each.own(what="decks"))["own"]) for each in (teacher, colleague, guesser)] == [1, 1, 0]


async def earlier_guest(connect, name, command):
    socket = await connect()
    socket.token = (await socket.hello(nickname=name))["token"]
    socket.room = last_room(await socket.command("in", command))
    socket.saved = {"token": socket.token, "code": socket.room["code"]}
    return socket


async def hand_over(device, **stored):
    return await device.post("/api/people/earlier", stored, "application/json")


async def test_an_earlier_seat_stays_with_its_device_until_someone_continues_and_two_never_join_one_person(connect):
    ana = await earlier_guest(connect, "Ana", "CreateLobby")
    code = ana.room["code"]
    ben = await earlier_guest(connect, "Ben", {"JoinLobby": code})
    stored = {"seats": [ana.saved, ben.saved, {"token": "forged:x", "code": code}, 7], "nickname": "Ana"}
    assert (await hand_over(Device(), **stored)).status_code == 403, "the cookie hasn't come back"
    tablet, other = await browser(), await browser()
    assert [(await hand_over(each, **stored)).json()["changed"] for each in (tablet, tablet, other)] == [
        True,
        False,
        False,
    ]
    own = await tablet.own()
    assert (own["people"], sorted(seat["name"] for seat in own["seats"])) == ([], ["Ana", "Ben"])
    await save(tablet)  # Someone with no name, who could be either.
    ways = {way.get("seat"): way for way in (await tablet.door(code))["people"]}
    answers = [await tablet.remember(ways[name]["token"], code) for name in ("Ana", "Ben")]
    assert sorted(each["name"] for each in (await tablet.own())["people"]) == ["Ana", "Ben"]
    assert [tokens.read(each["token"]).player for each in answers] == [
        tokens.read(each.token).player for each in (ana, ben)
    ]
    assert (await other.remember(ana.token, code))["person"] is None
    assert (await (await connect()).hello(token=ana.token))["room"] == code


async def test_earlier_decks_games_and_record_go_to_a_guest_and_an_accounts_seat_to_the_account(connect):
    await signed_up("Dee")
    account, device = await models.Account.objects.aget(), await browser()
    played = await earlier_guest(connect, "Ana", {"PlayComputer": {"rules": "little", "bots": 1, "level": "easy"}})
    await play_out(played, played.room), await played.command("leave", "LeaveLobby")
    marked = await earlier_guest(connect, "Dee", "CreateLobby")
    deck, unknown = await save(Device()), await save(Device())
    stored = {
        "nickname": "Ana",
        "seats": [played.saved, marked.saved | {"account": account.player}],
        "game-tokens": [played.token],
        "decks": [deck, unknown | {"key": "wrong"}],
        "record": {
            "totals": {"easy": {"games": 30, "wins": 0}},
            "recent": [{"replay": "old", "at": 1, "won": False, "rivals": []}],
        },
    }
    await hand_over(device, **stored), await hand_over(device, **stored)
    own = await device.own()
    assert ([each["name"] for each in own["people"]], own["seats"]) == (["Ana"], [])
    assert [each["id"] for each in (await device.own(what="decks"))["own"]] == [deck["id"]]
    await device.log_in("Dee", guest=own["people"][0]["id"])
    assert "Easy 31" in await device.read()
    assert [each["id"] for each in (await device.own(what="decks"))["own"]] == [deck["id"]]
    assert [seat["code"] for seat in (await device.own())["seats"]] == [marked.room["code"]]


async def test_an_earlier_login_keeps_its_seat_and_the_account_can_then_take_another(connect):
    ana = await signed_up()
    login = await models.Login.objects.aget()
    await (old := await connect()).hello(token=Token("login", login.id).signed())
    first = last_room(await old.command("in", "CreateLobby"))["code"]
    assert (await enter(connect, ana, {"AskForSeat": first})).room["you"] == "Ana"
    second = (await enter(connect, ana, "CreateLobby")).room["code"]
    assert {seat["code"] for seat in (await ana.own())["seats"]} == {first, second}


async def test_a_browser_that_an_earlier_release_banned_stays_banned_and_no_other_can_take_its_id(connect):
    host = await earlier_guest(connect, "Ana", "CreateLobby")
    await (troll := await connect()).hello(nickname="Troll", browser="1-2-3-4")
    await troll.command("in", {"JoinLobby": host.room["code"]}), await host.command("ban", {"Ban": "Troll"})
    for device, banned in ((await browser(), True), (await browser(), False)):
        assert [(await hand_over(device, browser="1-2-3-4")).json().get("again", False) for _ in range(2)] == [
            banned,
            False,
        ]
        assert (await device.door(host.room["code"]))["newcomer"]["banned"] == banned


async def test_a_token_is_stored_only_for_a_room_that_it_has_been_in(connect):
    tab = await enter(connect, device := await browser(), "CreateLobby")
    for code in ("aaaaa", "bbbbb", tab.room["code"]):
        await device.remember(await device.token(), code)
    assert await models.Player.objects.acount() == 1
    assert [seat["code"] for seat in (await device.own())["seats"]] == [tab.room["code"]]


async def test_a_game_whose_room_closed_before_its_token_was_stored_still_counts(connect):
    device, socket = await browser(), await connect()
    await socket.hello(token=(token := await device.token()))
    room = last_room(await socket.command("in", {"PlayComputer": {"rules": "classic", "bots": 1, "level": "easy"}}))
    await play_out(socket, room), await socket.command("leave", "LeaveLobby")
    await device.remember(token, room["code"])
    assert (await device.own())["record"]["totals"]["easy"]["games"] == 1


async def test_a_long_list_of_earlier_keys_takes_no_more_statements_than_a_short_one(connect, monkeypatch):
    monkeypatch.setattr("lobby.realtime.revocation.POLL_SECONDS", 3600)
    counts, statements, execute = [], [], CursorWrapper.execute
    monkeypatch.setattr(CursorWrapper, "execute", lambda *given: statements.append(given[1]) or execute(*given))
    for length in (1, 200):
        device, deck = await browser(), await save(Device(), name=f"Deck {length}")
        decks = [deck] * length + [{"id": str(each), "key": ""} for each in range(length)]
        organised = [{"results": str(each), "key": ""} for each in range(length)]
        statements.clear()
        assert (await hand_over(device, decks=decks, organised=organised)).status_code == 200
        counts.append(len(statements))
    assert counts[0] == counts[1]


async def test_an_earlier_tournament_goes_by_its_key_to_a_guest_or_to_the_account_that_made_it(connect):
    dee, tablet, guesser = await signed_up("Dee"), await browser(), await browser()
    await (socket := await connect()).hello()
    await socket.command("make", "CreateTournament")
    made, account = await models.Tournament.objects.aget(), await models.Account.objects.aget()
    saved = {"results": made.id, "key": made.key}
    await hand_over(guesser, organised=[saved | {"key": "wrong"}, saved | {"account": "account-" + "9" * 19}])
    await hand_over(await browser(), organised=[saved | {"account": account.player}])
    await hand_over(tablet, organised=[saved])
    assert [len((await each.own())["tournaments"]) for each in (dee, tablet, guesser)] == [1, 1, 0]
    assert await models.Person.objects.acount() == 2


async def test_only_a_persons_own_devices_can_be_forgotten_from_their_page(connect):
    ana, ben = await signed_up(), await browser()
    await enter(connect, ben, "CreateLobby")
    page = f"/people/{(await ana.own())['people'][0]['id']}"
    for end in ((await models.Hold.objects.aget()).id, "9" * 19, ""):
        assert (await ana.post(page, {"end": end})).url == page
    assert [len((await each.own())["people"]) for each in (ana, ben)] == [1, 1]


async def test_a_browser_that_can_have_no_guest_today_is_refused_and_so_keeps_its_earlier_decks(connect, monkeypatch):
    deck = await save(Device())
    monkeypatch.setattr(persons, "PERSONS_PER_ADDRESS", 0)
    assert (await hand_over(await browser(), decks=[deck])).status_code == 429
