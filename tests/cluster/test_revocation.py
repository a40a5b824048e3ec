"""A key or a login is revoked through one web process, while its socket is on the other."""

import re
from urllib.parse import urlencode

from tests.people.holders import page_token, remember, visitor_with_an_account
from tests.support.player import Player, RawSocket, soon
from tests.support.web import PASSWORD, Visitor

REVOKED = 4006


def press(visitor, page, action):
    """Post a form that is on another page than its action, with its hidden fields."""
    fields = dict(re.findall(r'name="(key|csrfmiddlewaretoken)" value="(\w+)"', visitor.get(page).text))
    assert visitor.get(action, {"Origin": visitor.url}, urlencode(fields).encode()).status == 302


async def join(raw, code, **hello):
    await raw.send({"Hello": {"version": 1, **hello}})
    await raw.expect("Welcome")
    await raw.send({"Command": {"id": "join", "body": {"JoinLobby": code}}})
    await raw.expect("Ack")


async def close_code_for(web, **hello):
    async with RawSocket(web.ws) as raw:
        await raw.send({"Hello": {"version": 1, **hello}})
        return await raw.closed()


async def test_a_revoked_key_loses_its_socket_and_its_seat(cluster):
    pages, sockets = cluster.webs
    owner = visitor_with_an_account(pages, "Dee")
    key = re.search(r"gofish_\w+", owner.submit("/account/agents", label="laptop").text)[0]
    async with Player(pages.ws) as host, RawSocket(sockets.ws) as agent:
        await host.do("CreateLobby")
        await join(agent, host.room["code"], key=key)
        await host.until(lambda: len(host.room["seats"]) == 2)

        press(owner, "/account/agents", "/account/agents/revoke")

        assert await agent.closed() == REVOKED
        await host.until(lambda: len(host.room["seats"]) == 1)
        assert await close_code_for(sockets, key=key) == REVOKED
        await host.do("LeaveLobby")


async def test_a_login_that_ends_loses_its_socket_but_the_account_keeps_its_seat(cluster):
    pages, sockets = cluster.webs
    phone, laptop = visitor_with_an_account(pages, "Eve"), Visitor(pages.url)
    assert laptop.submit("/account/log-in", username="Eve", password=PASSWORD).status == 302
    token = page_token(phone)
    async with Player(sockets.ws, token=token) as eve:
        await eve.do("CreateLobby")
        remember(phone, token, eve.room["code"])

        press(phone, "/account/", "/account/log-out")

        assert await eve.raw.closed() == REVOKED
    assert await close_code_for(sockets, token=token) == REVOKED
    async with Player(sockets.ws, token=page_token(laptop, eve.room["code"])) as again:
        assert again.room["code"] == eve.room["code"]
        await again.do("LeaveLobby")


async def test_a_guest_who_is_made_on_one_process_and_forgotten_there_loses_their_socket_on_the_other(cluster):
    pages, sockets = cluster.webs
    token = page_token(phone := Visitor(pages.url))
    async with Player(pages.ws) as host, Player(sockets.ws, token=token, nickname="Fay") as fay:
        await host.do("CreateLobby")
        await fay.do({"JoinLobby": host.room["code"]})
        page = f"/people/{remember(phone, token, fay.room['code'])['person']}"
        assert fay.room["code"] in phone.get("/api/people/own").text

        phone.submit(page, end=re.search(r'name="end" value="(\d+)"', phone.get(page).text)[1])

        assert await fay.raw.closed() == REVOKED
        await host.do({"Kick": "Fay"}, "LeaveLobby")
    assert await close_code_for(sockets, token=token) == REVOKED
    await soon(cluster.is_empty)
