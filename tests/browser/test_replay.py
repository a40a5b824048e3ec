"""The replay page, reached from the result screen."""

import asyncio
import re
import signal
import sys
from random import Random

import msgspec
from playwright.async_api import expect

from game.arena import at_random
from game.record import record_of
from game.rules import PRESETS
from tests.support.decks import play
from tests.support.player import Player
from tests.support.server import ROOT, environment, eventually
from tests.support.services import Program
from tests.support.word_decks import deck_of

NAME = "</script><i>Ana"


async def test_a_game_is_stepped_and_played_through_from_any_seat(arrive, rng):
    ana = await arrive()
    await ana.play_the_computer(NAME, bots="1")
    await ana.has_the_turn()
    await ana.ask(rng)
    await ana.has_the_turn()
    await ana.menu("Call the last round")
    await ana.play_to_the_end(rng)
    game = ana.room["game"]
    await ana.visit(await ana["#replay"].get_attribute("href"))

    await ana.sees("The cards are dealt.", "#replay-caption")
    shown = ana["#hands .stack > span"]
    faces = await shown.evaluate_all("cards => cards.map(card => card.dataset.key)")
    assert set(faces) <= set(game["result"]["deck"].split()[:14])
    await ana.page.get_by_label("Show").select_option(label=f"As {NAME} saw it")
    assert 0 < await shown.count() == len(faces) - await ana[".hidden-card"].count() < len(faces)

    first = next(event for event in ana.events if event["type"] == "asked")
    await ana.button("Next ask").click()
    await ana.sees(f"{first['asker']} asks {first['target']} for", "#replay-caption")
    await ana.button("Previous ask").click()
    await ana.page.clock.install()
    await ana.button("Play back").click()
    await ana.page.clock.run_for(2500 * game["turn"])
    await ana.sees(f"Ask {game['turn']} of {game['turn']}", "#replay-caption")
    await expect(ana.button("Play back")).to_be_visible()
    await expect(ana["#chart .score-line"]).to_have_count(2)


async def test_the_computer_gives_its_reasons_and_people_see_what_they_missed(arrive, server):
    ana = await arrive()
    async with Player(server.ws) as careless:
        await careless.do({"PlayComputer": {"level": "hard", "bots": 3}})
        results = [await careless.play()]
        # Random asks nearly always miss a sure catch. Play on until some game has one.
        while True:
            await ana.visit(f"/g/{results[-1]['replay']}")
            await expect(ana["#missed-catches li"].first).to_be_visible()
            if await ana["#missed-catches button"].count():
                break
            assert len(results) < 10
            await careless.do("StartGame")
            results.append(await careless.play())
    await ana.sees("cards in the pond", "#replay-caption")
    await ana["#missed-catches button"].first.click()
    await ana.sees("A sure catch got away: ", "#replay-caption")
    captions = await ana["#position"].evaluate("""async (slider) => {
      const captions = [];
      for (slider.value = 0; captions.length < slider.max; ) {
        slider.value++;
        await slider.dispatchEvent(new Event("input"));
        captions.push(document.getElementById("replay-caption").textContent);
      }
      return captions;
    }""")
    asks = [event for event in careless.events if event["type"] == "asked"][-len(captions) :]
    assert ["Why the computer asked: " in caption for caption in captions] == [bool(ask["automatic"]) for ask in asks]
    assert not [caption for caption in captions if "{" in caption or "undefined" in caption]


async def test_a_leaver_is_marked_quick_taps_all_step_and_names_and_words_are_not_translated(arrive, server):
    words = ["gato", "perro", "pez", "oso", "rana", "lobo"]
    async with Player(server.ws, nickname="Rose") as rose, Player(server.ws, nickname="Ben") as ben:
        settings = {"rules": {"ranks": 6}, "deck": deck_of([word] for word in words), "on_leave": "end"}
        await rose.do("CreateLobby", {"Configure": settings})
        await ben.do({"JoinLobby": rose.room["code"]}, {"SetReady": True})
        await rose.do("StartGame")
        await asyncio.gather(rose.play(to_turn=3), ben.play(to_turn=3))
        await ben.do("LeaveLobby")
        await rose.until(lambda: rose.game["result"])
    ana = await arrive(double_taps=True)
    await ana.visit(f"/g/{rose.game['result']['replay']}")
    await ana.button("Next ask").click(click_count=3)
    await ana.sees("Ask 3 of 3", "#replay-caption")
    for players in ("#hands > li", "#legend > li"):
        await expect(ana[players].filter(has_text="Left")).to_contain_text(["Ben"])
        await expect(ana[players].filter(has_text="Left")).to_have_count(1)

    translatable = await ana["main"].evaluate("""main => {
      for (const part of main.querySelectorAll("[translate=no], script")) part.remove();
      return main.textContent;
    }""")
    assert " asks " in translatable
    assert [word for word in ("Rose", "Ben", *words) if word in translatable] == []


async def test_a_record_from_a_file_opens_with_no_server(arrive, tmp_path):
    games = [play(PRESETS[rules], [at_random] * 3, Random(1)) for rules in ("little", "standard")]
    lines = [msgspec.json.encode(record_of(game, [NAME, "Ben", "Ben"])) for game in games]
    (tmp_path / "lost.jsonl").write_bytes(b"\n".join(lines))
    command = [sys.executable, ROOT / "manage.py", "replay", tmp_path / "lost.jsonl", "--open", "--game=2"]
    variables = environment(data_dir=tmp_path / "data") | {"BROWSER": "echo opened %s"}
    with Program(command, tmp_path / "log", env=variables) as viewer:
        url = eventually(lambda: re.search(r"opened (http://127.0.0.1:\d+)(\S+)", viewer.log))
        ana = await arrive(url[1])
        await ana.visit(url[2])
        await ana.button("Next ask").click()
        await ana.sees(f"Ask 1 of {len(games[1].moves)}", "#replay-caption")
        await ana.sees(f"{NAME} (1) asks Ben (", "#replay-caption")
        transcript = await ana.page.request.get(f"{url[1]}{url[2]}.txt")
        assert "Every book is made." in await transcript.text()
        await ana.choose_language("Español")
        await ana.sees("Familias a lo largo", "main")
        assert viewer.stop(signal.SIGINT) == 0
    assert "Traceback" not in viewer.log
    assert not (tmp_path / "data").exists()
