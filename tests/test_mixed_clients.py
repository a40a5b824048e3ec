"""One table with every kind of player, from the deal to the last book."""

import asyncio
import json

from playwright.async_api import expect

from lobby.agent import play
from tests.browser.conftest import arrive, chromium, rng
from tests.clients.telnet.conftest import TelnetServer, telnet_client
from tests.people.holders import make_key, sign_up
from tests.support.player import Classic
from tests.support.web import Visitor

__all__ = ["arrive", "chromium", "rng", "telnet_client"]


async def test_a_browser_telnet_a_classic_client_an_agent_and_a_bot_play_one_game(tmp_path, arrive, telnet_client, rng):
    with TelnetServer(tmp_path) as server:
        ana = await arrive(server.url)
        await sign_up(ana, "Ana")
        key = await make_key(ana, "Robo")
        await ana.visit()
        await ana.button("New room").click()
        await ana.at("waiting")

        ben = await telnet_client(server, "Ben")
        ben.type(f"join {ana.code}")
        async with Classic(server.ws) as classic, asyncio.TaskGroup() as tasks:
            await classic.join(ana.code)
            quiet = {"tell": lambda line: None}
            agent = tasks.create_task(play(server.url, "hard", join=ana.code, games=1, name="Robo", key=key, **quiet))
            await ana.sees("Program", "#seats [data-key=Robo]")
            await ana.sees("Ben", "#seats")
            await ana["#add-bot button"].click()
            await expect(ana["#seats > li"]).to_have_count(5)
            await ana.start(ana)
            _, last_line, classic_result = await asyncio.gather(ana.play_to_the_end(rng), ben.play(), classic.play())

        [outcome] = agent.result()
        result = ana.room["game"]["result"]
        record = json.loads(Visitor(server.url).get(f"/g/{result['replay']}.json").text)
        assert (result["reason"], sum(outcome.books.values())) == ("all_books", 13)
        assert {asker for asker, *_ in record["moves"]} == set(range(5))
        assert sorted(result["winners"]) == sorted(outcome.winners) == sorted(classic_result["winners"])
        assert all(winner.replace("Ben", "You") in last_line for winner in result["winners"]), last_line

        await ana.visit("/account/")
        await ana.sees(f"People\t1\t{int('Ana' in outcome.winners)}", "#own-record")
        await ana.visit("/account/agents")
        await ana.sees(f"People\t1\t{int(outcome.won)}", "#agent-records")
        await ana["#past-games a"].click()
        await expect(ana.page).to_have_url(f"{server.url}/g/{result['replay']}")
        assert "Traceback" not in server.log
