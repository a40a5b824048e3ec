"""Accounts as people use them, on a real server."""

import json
import sqlite3
from contextlib import closing

import pytest
from playwright.async_api import expect

from tests.browser.test_accessibility import NARROW
from tests.people.holders import follow, log_in, make_key, sign_up, visitor_with_an_account
from tests.support.player import Player, RawSocket
from tests.support.server import Server

OTHER_SITE = "https://client.example"


@pytest.fixture(scope="module")
def server(chromium, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("accounts"), allowed_origins=OTHER_SITE) as running:
        yield running
    assert "Traceback" not in running.log


@pytest.fixture
async def code(server):
    """Of a guest's room."""
    async with Player(server.ws, nickname="Ana") as host:
        await host.do("CreateLobby")
        yield host.room["code"]


async def test_a_seat_follows_its_account_to_a_phone_and_logging_out_leaves_nothing_behind(arrive):
    library, phone = await arrive(), await arrive()
    await sign_up(library, "Ana")
    await library.button("Play the computer").click()
    await library.has_the_turn()
    code, hand = library.code, await library.hand()

    await phone.visit("/account/log-in")
    await log_in(phone, " ANA ")
    await follow(phone, f"Back to room {code.upper()} as Ana")
    await phone.has_the_turn()
    assert await phone.hand() == hand

    other_tab = await library.new_tab()
    await other_tab.visit("/account/")
    await other_tab.button("Log out").click()
    await library.sees("You have been logged out")
    await library.button("Try this room again").click()
    await library.at("join-screen")
    await expect(library["#saved-seats button"]).to_have_count(0)
    kept = await library.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert "login." not in kept
    assert "Ana" not in kept
    await phone.menu("Leave")
    await phone.sees("Ana", "#who")
    await phone.visit(f"/r/{code}")
    await phone.sees("No room here")


async def test_an_invite_leads_through_logging_in_and_a_second_tab_can_be_a_guest(arrive, server, code):
    phone = await arrive()
    visitor_with_an_account(server, "Ben")

    await phone.visit(f"/r/{code}")
    await follow(phone, "I already have an account")
    await log_in(phone, "ben")
    await phone.button("Join as Ben").click()
    await phone.at("waiting")
    await phone.page.reload()
    await phone.at("waiting")

    sister = await phone.new_tab()
    await sister.visit(f"/r/{code}")
    await sister.sees("Continue as Ben")
    await sister.be("Cy")
    await sister.button("Join as someone else").click()
    await sister.at("waiting")
    assert ([each["name"] for each in sister.room["seats"]], sister.room["you"]) == (["Ana", "Ben", "Cy"], "Cy")

    cookies = "; ".join(f"{each['name']}={each['value']}" for each in await phone.page.context.cookies())
    assert "sessionid" in cookies
    async with RawSocket(server.ws, origin=OTHER_SITE, additional_headers={"Cookie": cookies}) as borrower:
        await borrower.send({"Hello": {"version": 1}})
        welcome = await borrower.expect("Welcome")
    assert welcome["room"] is None
    assert "login." not in json.dumps(welcome)


async def test_every_page_suits_everyone_on_the_narrowest_phone(arrive, check, server, code):
    dee = await arrive(viewport=NARROW)
    await dee.visit("/account/sign-up")
    await check(dee, "signing up")
    await dee.visit("/account/log-in")
    await log_in(dee, "nobody")
    await dee.sees("don't match")
    await check(dee, "a failed login")
    await sign_up(dee, "W" * 20)
    await check(dee, "home")

    key = await make_key(dee, "W" * 40)
    await check(dee, "a new key")
    await dee.visit(f"/r/{code}")
    await dee.at("join-screen")
    await check(dee, "the join form")
    async with RawSocket(server.ws) as agent:
        await agent.send({"Hello": {"version": 1, "key": key}})
        await agent.expect("Welcome")
        await dee.visit("/account/agents")
        await dee.button("Revoke").click()
        assert await agent.closed() == 4006
    for path in ("", "password", "delete"):
        await dee.visit(f"/account/{path}")
        await check(dee, path)


async def test_while_a_login_cannot_be_checked_a_seat_is_kept_and_nobody_is_let_in_as_a_guest(arrive, server, code):
    def rename_table(old, new):
        with closing(sqlite3.connect(server.settings["data_dir"] / "gofish.sqlite3")) as database:
            database.execute(f"ALTER TABLE {old} RENAME TO {new}")

    holder = await arrive()
    await sign_up(holder, "Una")
    await holder.visit(f"/r/{code}")
    async with holder.remembered():
        await holder.button("Join as Una").click()
    await expect(holder["#waiting"]).to_be_visible()
    visitor, newcomer = await holder.new_tab(), await holder.new_tab()
    await visitor.visit(f"/r/{code}")
    await visitor.be("Vic")
    await visitor.button("Join as someone else").click()
    await expect(visitor["#waiting"]).to_be_visible()

    rename_table("lobby_login", "unreadable")
    try:
        for tab in (holder, visitor, newcomer):
            assert (await tab.visit(f"/r/{code}")).status == 503
        await newcomer.sees("We can't check your login just now")
        await expect(newcomer["#join-screen"]).to_be_hidden()
    finally:
        rename_table("unreadable", "lobby_login")
    for tab in (holder, visitor):
        await expect(tab["#waiting"]).to_be_visible()
    assert (holder.room["you"], visitor.room["you"]) == ("Una", "Vic")
    await expect(newcomer.button("Continue as Una")).to_be_visible()
