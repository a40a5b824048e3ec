"""Coming back to a table, and being told what is wrong when it can't be reached."""

import json

import pytest
from playwright.async_api import expect

from lobby.protocol.refusals import Close
from tests.support.player import Player
from tests.support.server import FixedDealServer

QUICK_RETRIES = "setInterval(() => dispatchEvent(new Event('online')), 200)"


async def test_a_returning_player_is_told_what_happened_to_their_hand_and_later_sees_the_result(arrive, server):
    ana = await arrive()
    async with Player(server.ws, nickname="Ben") as ben:
        await ben.do("CreateLobby", {"Configure": {"rules": "classic", "on_leave": "end"}})
        await ana.join(ben.room["code"], "Ana")
        await ben.do("StartGame")
        await ana.at("table")
        await ana.visit()
        await ben.until(lambda: not ben.room["seats"][1]["present"])
        await ben.play(to_turn=1)

        await ana["#your-seats a"].click()
        await ana.sees("While you were away", "#missed")
        await ana.sees("Ben asks you for", "#missed")
        await ana.button("Got it").click()
        await expect(ana["#missed"]).to_be_hidden()

        await ana.visit()
        await ben.do("LeaveLobby")
        await ana.visit(f"/r/{ana.room['code']}")
        await ana.sees("You win!", "#result")
        await ana.sees("A player left", "#result")


async def test_the_logo_only_offers_to_leave_and_a_leaver_can_take_their_cards_back_until_removed(arrive, server):
    ana = await arrive()
    async with Player(server.ws, nickname="Ben") as ben:
        await ben.do("CreateLobby", {"Configure": {"rules": "classic"}})
        code = ben.room["code"]
        await ana.join(code, "Ana")
        await ben.do("StartGame")
        await ana.at("table")
        hand = await ana.hand()
        await ana.page.get_by_role("link", name="Go Fish").click()
        await ana["#menu-dialog"].get_by_role("button", name="Leave the room").click()
        await ana.sees("Got any sevens?")
        await ana["#your-seats a"].click()
        await ana.at("table")
        assert await ana.hand() == hand

        await ana.visit()
        await ben.do({"Kick": "Ana"})
        await ana.visit(f"/r/{code}")
        await ana.sees("The host freed your seat.")
        await ben.do("LeaveLobby")
        await ana.button("Join again as Ana").click()
        await ana.sees("It may have closed.")
        await ana.page.get_by_role("link", name="Back to the home page").click()
        await ana.sees("Got any sevens?")


async def test_a_player_whom_the_game_started_without_comes_back_as_a_latecomer(arrive, server):
    ana = await arrive()
    async with Player(server.ws, nickname="Ben") as ben:
        await ben.do("CreateLobby", {"AddBot": {"level": "easy"}})
        await ana.join(ben.room["code"], "Ana")
        await ben.do({"Configure": {"locked": True}})
        await ana.visit()
        await ben.until(lambda: not ben.room["seats"][1]["present"])
        await ben.do("StartGame")

        await ana["#your-seats a"].click()
        await ana.at("table")
        await expect(ana["#missed"]).to_be_visible()
        await ana.sees("The game started without you", "#missed")
        assert [(each["name"], each["queued"]) for each in ana.room["watchers"]] == [("Ana", True)]


async def test_a_returning_host_is_told_who_leads_now_and_what_the_computer_asked_for_them(arrive, tmp_path):
    with FixedDealServer(tmp_path, grace_seconds=1) as server:
        ana = await arrive(server.url)
        code = await ana.open_room("Ana")
        await ana.configure(rules="classic")
        async with Player(server.ws, nickname="Ben") as ben:
            await ben.do({"JoinLobby": code})
            await ana.start(ana)
            await ana.visit()
            await ben.until(lambda: ben.room["game"] and ben.room["game"]["turn"] > 0)

            await ana["#your-seats a"].click()
            await ana.sees("You are the host now.", "#missed")
            await ana.sees("Playing for you, the computer asks Ben for", "#missed")


async def test_a_full_server_says_so_and_lets_the_player_in_when_there_is_space(arrive, tmp_path):
    with FixedDealServer(tmp_path, max_client_connections=1, max_rooms=1) as server:
        ana = await arrive(server.url)
        await ana.page.add_init_script(QUICK_RETRIES)
        async with Player(server.ws) as occupant:
            await occupant.do("CreateLobby")
            await ana.visit()
            await ana.button("New room").click()
            await ana.sees("The server is full.", "#connection-banner")
        await ana.sees("no space for another room")
        await expect(ana["#connection-banner"]).to_be_hidden()


@pytest.mark.parametrize(
    ("close_code", "origin", "words"),
    [
        (1011, None, "not passing WebSocket upgrades"),
        (1011, "http://elsewhere.test", "should set public_url"),
        (Close.TOO_MANY_FROM_ADDRESS, None, "Too many devices on your network"),
    ],
)
async def test_a_socket_that_never_connects_is_diagnosed(arrive, close_code, origin, words):
    async def as_a_proxy_would(route):
        await route.fulfill(response=await route.fetch(headers={"Origin": origin}))

    ana = await arrive()
    await ana.page.route_web_socket("**/ws", lambda socket: socket.close(code=close_code))
    if origin:
        await ana.page.route("**/socket-check", as_a_proxy_would)
    await ana.page.add_init_script(QUICK_RETRIES)
    await ana.visit()
    await ana.button("New room").click()
    await ana.sees(words, "#connection-banner")


async def test_a_page_reloads_itself_when_the_server_comes_back_upgraded(arrive):
    ana = await arrive()
    sockets = []
    await ana.page.route_web_socket("**/ws", lambda socket: sockets.append((socket, socket.connect_to_server())))
    await ana.open_room("Ana")
    newer = json.dumps({"obstacle": None, "version": "newer"})
    await ana.page.route("**/socket-check", lambda route: route.fulfill(body=newer), times=1)
    async with ana.page.expect_event("load"):
        for end in sockets[0]:
            await end.close(code=Close.RECONNECT)
    await ana.sees("Ana", "#seats")


async def test_the_invite_follows_the_servers_laptop_to_another_network(arrive):
    ana = await arrive()
    code = await ana.open_room("Ana")
    await ana.sees(f"{ana.url}/r/{code}", "#waiting")
    moved = {"url": f"http://den.test/r/{code}", "qr": "data:,", "loopback": False}
    await ana.page.route("**/link", lambda route: route.fulfill(json=moved))
    await ana.page.evaluate("dispatchEvent(new Event('online'))")
    await ana.sees(moved["url"], "#waiting")
