"""What people are told when the server can promise no more."""

from random import Random

from playwright.async_api import expect

from tests.support.player import Player
from tests.support.server import FixedDealServer


async def test_a_room_says_what_it_cannot_promise(arrive, tmp_path):
    with FixedDealServer(tmp_path, max_sleeping_rooms=1) as server:
        ana = await arrive(server.url)
        async with Player(server.ws) as prepared, Player(server.ws) as waiting:
            await prepared.do("CreateLobby", {"Configure": {"kept": True}})
            await waiting.do({"PlayComputer": {"rules": "classic"}})
            await waiting.play(to_turn=1)
            await waiting.do("Pause")
            await ana.open_room("Ana")
            await ana["#quick-kept"].check()
            await ana.sees("This room will be kept once someone has asked for a card.")

            ben = await arrive(server.url)
            await ben.play_the_computer("Ben")
            await ben.sees("This game won't wait if you all go away", "#game-warning")
            await ben.ask(Random(0))

            await waiting.do({"Configure": {"kept": True}})
            cy = await arrive(server.url)
            await cy.open_room("Cy")
            await cy["#quick-kept"].click()
            await cy.sees("No more rooms can be kept just now.")
            await expect(cy["#quick-kept"]).not_to_be_checked()


async def test_an_organiser_is_told_that_their_tournament_may_not_last(arrive, tmp_path):
    with FixedDealServer(tmp_path) as server:
        async with Player(server.ws) as visitor:
            for _ in range(50):
                await visitor.do({"CreateTournament": {"name": "Taken"}}, "LeaveLobby")
        teacher = await arrive(server.url)
        await teacher.visit()
        await teacher.page.get_by_role("link", name="Tournament One code").click()
        await teacher.button("Get a code").click()
        await teacher.sees("this one may close once everyone has gone", "#wont-last")
