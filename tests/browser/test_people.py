"""One person on several devices, several on one, and an upgrade under a browser that is playing."""

import asyncio
import json
import re
import subprocess

from playwright.async_api import expect

from tests.agent.test_released_agent import RELEASED
from tests.browser.test_accessibility import NARROW, check  # noqa: F401
from tests.browser.test_identity import offered_rooms
from tests.people.holders import follow, visitor_with_an_account
from tests.support.player import Player
from tests.support.server import ROOT, Server
from tests.support.tools import require
from tests.web.decks.test_api import SKY

WORDS = "sun, sol\nmoon, luna\nstar, estrella\nsky, cielo\nsea, mar\nday, día"
CLEAR_STORAGE = "localStorage.clear(); sessionStorage.clear()"


async def test_a_guest_loses_nothing_with_the_browsers_storage_and_is_told_whose_turn_it_is(arrive, server, rng):
    ana = await arrive()
    kept = await ana.open_room("Ana")
    await ana.configure(kept=True)
    await ana.visit("/decks/new")
    await ana.make_deck("Sky", WORDS)
    await ana.visit("/tournament/new")
    async with ana.remembered():
        await ana.button("Get a code").click()
    async with Player(server.ws, nickname="Gran") as gran:
        await gran.do("CreateLobby", {"Configure": {"kept": True}})
        await ana.join(gran.room["code"], "ana")
        await gran.do("StartGame")
        while gran.room["game"]["active"] == "Gran":
            await gran.play(to_turn=gran.room["game"]["turn"] + 1)
    await ana.visit()
    await ana.page.evaluate(CLEAR_STORAGE)

    assert await offered_rooms(ana) == [gran.room["code"], kept]
    await ana.sees("Your turn with Gran", "#your-seats a >> nth=0")
    await ana.sees("Ana", "#who")
    await ana["#organised a"].click()
    await ana.at("tournament")
    await ana.visit("/decks")
    await ana.sees("Sky", "#own-decks")
    await ana.visit(f"/r/{kept}")
    await ana.button("Continue as Ana").click()
    await ana.at("waiting")
    assert (ana.room["you"], ana.room["host"]) == ("Ana", True)


async def test_another_device_becomes_the_same_guest_beside_whoever_uses_it_and_can_be_forgotten(arrive, server, check):  # noqa: F811
    phone, tablet = await arrive(viewport=NARROW), await arrive(viewport=NARROW)
    bens = await tablet.open_room("Ben")
    await phone.play_the_computer("Ana")
    await phone.has_the_turn()
    code, hand = phone.code, await phone.hand()
    await phone.menu("Use another device")
    link = await phone["#pairing-dialog .address"].inner_text()

    tab = await tablet.new_tab()
    await tab.page.goto(link)
    await tab.button("Ask my other device").click()
    await expect(tab[".big-code"]).not_to_be_empty()
    await phone.sees(f"show the number {await tab['.big-code'].inner_text()}")
    await check(phone, "confirming a device")
    await phone.button("Yes, that is my device").click()
    await follow(tab, f"Back to room {code.upper()} as Ana")
    await tab.has_the_turn()
    assert (await tab.hand(), await offered_rooms(tablet)) == (hand, [bens])
    assert link.partition("#")[2] not in server.log

    third = await tablet.new_tab()
    await third.visit()
    await third.sees("Who is playing?")
    await check(third, "a shared tablet")
    await third.button("Ana").click()
    await third["#who a"].click()
    await check(third, "a guest's devices")
    await third.button("Forget me on this device").click()
    await tab.sees("forgotten on this device")
    await third.sees("Ben", "#who")
    assert await phone.has_the_turn()


def unpack_the_release(folder):
    folder.mkdir()
    command = [require("git"), "archive", RELEASED, "game", "gofish_site", "lobby", "templates"]
    archive = subprocess.run(command, cwd=ROOT, capture_output=True, check=True)
    subprocess.run([require("tar"), "-x"], input=archive.stdout, cwd=folder, check=True)
    return folder


async def test_a_game_and_all_that_the_released_version_stored_in_the_browser_outlast_an_upgrade(arrive, tmp_path, rng):
    server = Server(tmp_path)
    server.source = await asyncio.to_thread(unpack_the_release, tmp_path / "released")
    with server:
        ana, dee = await arrive(server.url), visitor_with_an_account(server, "Dee")
        csrf = next(each.value for each in dee.cookies if each.name == "csrftoken")
        deck = json.loads(dee.get("/api/decks", {"X-CSRFToken": csrf}, json.dumps(SKY).encode()).text)
        login = re.search(r'"token": "([^"]+)"', dee.get("/new").text)[1]
        async with Player(server.ws, token=login) as teacher:
            await teacher.do({"CreateTournament": {"name": "Dee's class"}})
        await ana.visit("/decks/new")
        await ana.make_deck("Sky", WORDS)
        await ana.visit("/tournament/new")
        await ana.button("Get a code").click()
        await ana.page.wait_for_function("() => localStorage['gofish.organised']")
        await ana.visit()
        await ana["#nickname"].fill("Ana")
        await ana.page.evaluate(
            """localStorage["gofish.computer"] = '{"level": "easy", "bots": 1, "rules": "little"}'"""
        )
        await ana.visit()
        await ana.button("Play the computer").click()
        await ana.play_to_the_end(rng)
        await ana.menu("Leave")
        await ana.button("New room").click()
        await ana.at("waiting")
        code = ana.code
        async with Player(server.ws, nickname="Gran") as gran:
            await gran.do({"JoinLobby": code})
            sister = await ana.new_tab()
            await sister.visit(f"/r/{code}")
            await sister["#nickname"].fill("Bea")
            await sister["#join"].click()
            await sister.at("waiting")
            await ana.start(ana, sister)
            await expect(sister["#hand .stack"].first).to_be_visible()
            hands = [each.room["game"]["hand"] for each in (ana, sister)]
        # Two tabs that save at once can lose one's seat, so hers is saved once more.
        await sister.page.reload()
        await ana.page.wait_for_function("() => localStorage['gofish.seats'].includes('Bea')")
        await sister.page.close()
        assert "built/" not in await ana.page.content()

        await asyncio.to_thread(server.stop)
        server.source = ROOT
        await asyncio.to_thread(server.start)
        async with ana.remembered():
            await ana.page.reload()
        await ana.page.wait_for_function("() => sessionStorage['gofish.seat'].includes('hold.')")
        await ana.at("table")
        assert (ana.room["game"]["hand"], ana.room["host"]) == (hands[0], True)
        assert await ana.page.evaluate("localStorage['gofish.seats']") == "null"

        home = await ana.new_tab()
        await home.visit()
        await home.page.evaluate(CLEAR_STORAGE)
        assert await offered_rooms(home) == [code, code]
        await expect(home["#organised a"]).to_have_count(1)
        await expect(home["#recent a"]).to_have_count(1)
        await home.visit("/decks")
        await home.sees("Sky", "#own-decks")
        await home.visit(f"/r/{code}")
        async with home.remembered():
            await home.button("Continue as Bea").click()
        await home.at("table")
        assert (home.room["you"], home.room["game"]["hand"]) == ("Bea", hands[1])
        await home.visit()
        await home.sees("Bea", "#who")
        assert deck["key"] in dee.get("/api/decks").text
        assert "Dee's class" in dee.get("/api/people/own").text
    assert "Traceback" not in server.log
