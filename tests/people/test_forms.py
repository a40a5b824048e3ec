"""Signing up, logging in, and the rest of an account's forms."""

import getpass
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

import pytest
from asgiref.sync import sync_to_async
from axes.models import AccessAttempt
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db.models import F

from lobby.models import Account, ApiKey, SignUp
from lobby.people import api_keys, logins, registration
from tests.people.in_process import Device, logged_in, signed_up, staff, twice, words
from tests.support.web import PASSWORD

pytestmark = pytest.mark.usefixtures("connect")
NEW_PASSWORD = "quite another password"


@pytest.mark.parametrize(
    ("name", "typed"),
    [("Ana María", "  ana  MARI\u0301A "), ("Straße", "STRASSE"), ("Ben", "Ｂｅ\u200bｎ"), ("🦖 <b>", "🦖 <B>")],
)
async def test_a_name_is_the_same_however_it_is_typed(name, typed):
    await signed_up(name)
    assert "already has that name" in words(await Device().sign_up(typed))
    page = await (await logged_in(typed)).get("/account/")
    assert f'<h1><bdi translate="no">{name.replace("<b>", "&lt;b&gt;")}</bdi></h1>' in page.text


@pytest.mark.parametrize(
    ("fields", "problem"),
    [
        ({"username": " \u200b\0"}, "required"),
        ({"username": "a" * 21}, "too long"),
        ({"username": "\ufdfa" * 20}, "too long"),
        (twice("short"), "too short"),
        (twice("password1"), "too common"),
        (twice(" " * 9), "only spaces"),
        ({"username": "Ana María", **twice(" ana  MARÍA")}, "same as the name"),
        ({"new_password_again": NEW_PASSWORD}, "not the same"),
    ],
)
async def test_a_bad_sign_up_says_what_is_wrong_and_makes_nothing(fields, problem):
    assert problem in words(await Device().send("sign-up", **{"username": "Ana", **twice(PASSWORD), **fields}))
    assert await User.objects.acount() == 0


async def test_turning_sign_up_off_keeps_the_accounts_that_exist(settings):
    await signed_up()
    settings.CONFIG = settings.CONFIG.model_copy(update={"sign_up": False})
    assert (await Device().sign_up("Ben")).status_code == 403
    assert "Make an account" not in await Device().read("log-in")
    assert await (await logged_in()).logged_in()
    assert await Account.objects.acount() == 1


async def test_an_address_has_so_many_sign_ups_a_day_even_if_it_deletes_them(monkeypatch, settings):
    monkeypatch.setattr(registration, "SIGN_UPS_PER_ADDRESS", 2)
    for name in ("Ana", "Ben"):
        await (await signed_up(name)).send("delete", password=PASSWORD)
    assert (await Device().sign_up("Cy")).status_code == 429
    assert (await Device("192.0.2.7").sign_up("Dee")).status_code == 302
    await SignUp.objects.aupdate(at=F("at") - timedelta(days=1))
    for name in ("Cy", "Eve"):
        await signed_up(name)
    settings.GOFISH_POLICY = replace(settings.GOFISH_POLICY, address_limits=False)
    await signed_up("Flo")


async def test_guessing_locks_the_name_for_that_address_in_any_letter_case():
    await signed_up()
    guesser = Device("192.0.2.7")
    assert [(await guesser.log_in(name, "wrong")).status_code for name in ("ana", "ANA") * 5] == [200] * 9 + [429]
    assert "Too many tries" in words(await guesser.log_in())
    assert not await guesser.logged_in()
    await logged_in()


@pytest.mark.parametrize("through", ["admin", "command"])
async def test_an_operators_new_password_lifts_the_lock_and_follows_the_rules(through, monkeypatch):
    async def reset(password):
        if through == "admin":
            fields = {"password1": password, "password2": password, "usable_password": "true"}
            await admin.post(f"/admin/auth/user/{user.pk}/password/", fields)
        else:
            monkeypatch.setattr(getpass, "getpass", lambda prompt: password)
            with suppress(CommandError):
                await sync_to_async(call_command)("changepassword", user.username)

    admin, _ = await staff(), await signed_up("Anastasia R")
    user = await User.objects.aget(account__name="Anastasia R")
    for _ in range(10):
        await Device().log_in("anastasia r", "wrong")
    await reset("Anastasia R")
    assert (await Device().log_in("Anastasia R")).status_code == 429
    await reset(NEW_PASSWORD)
    assert (await Device().log_in("Anastasia R", NEW_PASSWORD)).status_code == 302


async def test_reactivating_an_account_revives_no_login():
    ana = await signed_up()
    await User.objects.aupdate(is_active=False)
    user = await User.objects.aget()
    user.is_active = True
    await user.asave()
    assert not await ana.logged_in()
    assert await (await logged_in()).logged_in()


@pytest.mark.parametrize("page", ["password", "delete"])
async def test_a_computer_left_logged_in_gives_no_more_guesses_and_no_password_is_stored(page):
    ana = await signed_up()
    tries = [await ana.send(page, password="wrong", **twice(NEW_PASSWORD)) for _ in range(10)]
    assert [each.status_code for each in tries] == [200] * 9 + [429]
    assert (await ana.send(page, password=PASSWORD, **twice(NEW_PASSWORD))).status_code == 429
    assert (await User.objects.aget()).check_password(PASSWORD)
    assert NEW_PASSWORD not in (await AccessAttempt.objects.aget()).post_data


async def test_a_new_password_replaces_the_old():
    ana = await signed_up()
    await ana.send("password", password=PASSWORD, **twice(NEW_PASSWORD))
    assert "Your password is changed" in await ana.read()
    assert "don&#x27;t match" in (await Device().log_in()).text
    assert (await Device().log_in("Ana", NEW_PASSWORD)).status_code == 302


@pytest.mark.parametrize(
    ("wanted", "landing"),
    [("/r/k7m2p", "/r/k7m2p"), ("//evil.example", "/"), ("/\\evil.example", "/"), ("https://evil.example", "/")],
)
async def test_logging_in_leads_on_only_to_a_page_of_ours(wanted, landing):
    await signed_up()
    fields = {"username": "Ana", "password": PASSWORD}
    assert (await Device().post("/account/log-in", fields, query_params={"next": wanted})).url == landing


async def test_a_link_cannot_log_anyone_out_and_back_cannot_show_their_pages():
    ana = await signed_up()
    await ana.get("/account/log-out")
    assert await ana.logged_in()
    for page in ("/", "/account/", "/account/agents"):
        assert "no-store" in (await ana.get(page)).headers["Cache-Control"]


async def test_one_login_too_many_ends_the_oldest(monkeypatch):
    monkeypatch.setattr(logins, "MAX_LOGINS", 2)
    devices = [await signed_up(), await logged_in(), await logged_in()]
    assert [await device.logged_in() for device in devices] == [False, True, True]
    assert await Session.objects.acount() == 2


async def test_a_key_is_shown_once_and_stored_nowhere():
    ana = await signed_up()
    key = await ana.make_key()
    assert "already have a key with that label" in words(await ana.send("agents", label="laptop"))
    assert key not in (await ana.get("/account/agents")).text
    [row] = [row async for row in ApiKey.objects.values()]
    session = (await Session.objects.aget()).get_decoded()
    assert key.removeprefix(api_keys.PREFIX) not in f"{row} {session} {ana.cookies}"


async def test_an_account_has_so_many_keys_and_can_revoke_only_its_own():
    ana, ben = await signed_up(), await signed_up("Ben")
    for number in range(api_keys.MAX_KEYS):
        await ana.make_key(f"key {number}")
    assert "Revoke one first" in words(await ana.send("agents", label="one more"))
    first, *rest = await ana.key_ids()
    for key in (first, "nonsense"):
        await ben.send("agents/revoke", key=key)
    assert await ana.key_ids() == [first, *rest]
    await ana.send("agents/revoke", key=first)
    assert await ana.key_ids() == rest


async def test_a_player_never_gets_into_admin():
    admin, player = await staff(), await signed_up("admin")
    user = await User.objects.aget(account__name="admin")
    promotion = {"is_active": "on", "is_staff": "on", "is_superuser": "on", "username": "boss"}
    assert (await admin.post(f"/admin/auth/user/{user.pk}/change/", promotion)).status_code == 302
    assert (await player.get("/admin/")).status_code == 302
    assert (await player.post("/admin/login/", {"username": user.username, "password": PASSWORD})).status_code == 200
    assert [each.username async for each in User.objects.filter(is_staff=True)] == ["admin"]


async def test_staff_are_not_players_and_their_password_cannot_be_tried_as_one():
    admin = await staff()
    assert not await admin.logged_in()
    assert (await Device().log_in("admin")).status_code == 200
    await admin.sign_up("Ana")
    assert (await admin.get("/admin/")).status_code == 302
