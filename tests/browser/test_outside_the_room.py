"""The screens for someone who is not in the room yet, or no longer."""

from playwright.async_api import expect

from tests.support.player import Player


async def test_the_way_in_is_in_sight_on_a_phone_held_sideways(arrive, server):
    ana = await arrive(viewport={"width": 568, "height": 320})
    async with Player(server.ws, nickname="Ben") as ben:
        await ben.do("CreateLobby")
        await ana.visit(f"/r/{ben.room['code']}")
        await expect(ana["#join"]).to_be_in_viewport(ratio=0.99)


async def test_a_screen_reader_finds_none_of_the_moves_once_the_seat_is_lost(arrive, server):
    ana = await arrive()
    async with Player(server.ws, nickname="Ben") as ben:
        await ben.do("CreateLobby")
        await ana.join(ben.room["code"], "Ana")
        await ben.do("StartGame")
        await ana.sees("The cards are dealt.", "#announcements")

        await ben.do({"Kick": "Ana"})

        await ana.at("gone")
        assert await ana["#announcements"].text_content() == ""
