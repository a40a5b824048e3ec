"""A full table fits small screens, held either way."""

import json

from playwright.async_api import expect

from game.cards import RANKS
from tests.support.player import Player

SCREENS = [(320, 568), (568, 320), (780, 280)]
SPLIT_NAMES = """() => [...document.querySelectorAll(".nameplate, .about .name")].filter((name) => {
  const range = new Range();
  range.selectNodeContents(name);
  return new Set([...range.getClientRects()].map((line) => line.top)).size > 1;
}).map((name) => name.textContent)"""


def fullest(text):
    """Rewrites the server's frames to show a restored game, a hand of every rank, and a long absence."""
    frame = json.loads(text)
    if game := (frame.get("Update", {}).get("room") or {}).get("game"):
        game |= {"restored": True, "hand": [rank + "H" for rank in RANKS]}
        if not frame["Update"].get("gap") and len(frame["Update"]["events"]) > 9:  # A reload.
            ask = {"type": "asked", "asker": "Ana", "target": "Bartholomew", "rank": "7", "automatic": "stand_in"}
            missed = [{"type": "away", "name": "Ana"}, *[ask | {"caught": 0}] * 8, {"type": "back", "name": "Ana"}]
            for event, made_up in zip(frame["Update"]["events"][-10:], missed, strict=True):
                event |= made_up
    return json.dumps(frame)


async def all_in_sight(person, selector):
    for element in await person[selector].all():
        await expect(element).to_be_in_viewport(ratio=0.99)


async def test_the_hand_the_recap_and_the_last_standing_are_in_sight_and_no_name_is_split(arrive, server):
    ana = await arrive(viewport={"width": 320, "height": 568})
    await ana.page.route_web_socket(
        "**/ws", lambda page: page.connect_to_server().on_message(lambda text: page.send(fullest(text)))
    )
    code = await ana.open_room("Ana")
    await ana.configure(rules="classic", on_leave="end")
    async with Player(server.ws, nickname="Bartholomewwwwww") as guest:
        await guest.do({"JoinLobby": code})
        for seats in range(3, 7):
            await ana.button("Add").click()
            await ana.sees(f"{seats} / 6")
        assert await ana.page.evaluate(SPLIT_NAMES) == []
        await ana.start(ana)
        await ana.has_the_turn()
        await ana.page.reload()
        await ana.has_the_turn()
        for width, height in SCREENS:
            await ana.page.set_viewport_size({"width": width, "height": height})
            await all_in_sight(
                ana, "#hand button, #opponents button, #game-warning, #missed, #missed h2, #missed-close"
            )
            assert await ana.page.evaluate(SPLIT_NAMES) == []
        await expect(ana["#hand .card:not([translate=no]), .nameplate:not([translate=no])"]).to_have_count(0)
        await ana.page.set_viewport_size({"width": 1280, "height": 720})
        await guest.do("LeaveLobby")

    await ana.at("waiting")
    last, actions = [await ana[part].bounding_box() for part in ("#standings > :nth-child(6)", "#waiting-actions")]
    assert last["y"] + last["height"] <= min(actions["y"], 720)
