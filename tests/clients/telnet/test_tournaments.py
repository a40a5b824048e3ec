"""Telnet players in a tournament, on a real server."""

import asyncio

from lobby.agent import play
from tests.support.player import Player, create_tournament, until_tournament


async def test_an_entrant_follows_their_seat_and_a_watcher_sees_the_standings(server, telnet_client):
    ana, cy = await telnet_client(server, "Ana"), await telnet_client(server, "Cy")
    async with Player(server.ws) as organiser:
        code = await create_tournament(organiser, name="Friday", rounds=2)
        ana.type(f"join {code.upper()}", "who", "hand")
        for line in (f"You are Ana, in tournament {code}: Friday", "Entered: Ana, you", "No game is being played"):
            await ana.until(line)
        await cy.ask(f"watch {code}", "The tournament has 1 entrant")
        agent = asyncio.create_task(play(server.url, "easy", join=code))
        await cy.until("The tournament has 2 entrants")
        for number, phase in ((1, "waiting"), (2, "finished")):
            await organiser.do("StartRound")
            await ana.until(f"You are Ana, at table \\w+ of tournament {code}")
            await ana.play()
            await until_tournament(organiser, round=number, phase=phase)
            own = next(row for row in organiser.tournament["standings"] if row["name"] == "Ana")
            score = f"with {own['points'] or 'no'} points and {own['books'] or 'no'} book"
            await ana.until(f"You are in place {own['place']} of 2, {score}")
            await ana.ask("who", f"Place {own['place']}: Ana, you, {score}")
            if number == 1:
                await cy.until(f"Place {own['place']}: Ana, {score}")
        await cy.until("The tournament is over")
        assert len(await agent) == 2
    await ana.ask("leave the tournament", "You left the tournament")
    await ana.ask("play", "Game 1 started")
    assert b"None" not in ana.received
    assert b"You hold" not in cy.received


async def test_an_entrant_is_told_their_missed_words_at_the_end(server, telnet_client):
    ana = await telnet_client(server, "Ana")
    async with Player(server.ws) as organiser:
        code = await create_tournament(organiser, rounds=1, settings={"deck": "animals", "quiz": "type"})
        await ana.ask(f"join {code}", "You are Ana")
        agent = asyncio.create_task(play(server.url, "medium", join=code))
        await until_tournament(organiser, entrants=2)
        await organiser.do("StartRound")
        await ana.until("^Your turn")
        word = (await ana.ask("hand", r"^You hold \d of (.+?)(?:,| and|\.)"))[1]
        await ana.ask(f"ask {word}", "^What is the other side")
        right = (await ana.ask("no idea", rf"^No, {word} is (.+)\. That"))[1]
        await organiser.do("EndRound")
        await ana.until("The tournament is over")
        await ana.until(rf"^Words to practise: {word} is {right}\.$")
        assert len(await agent) == 1
