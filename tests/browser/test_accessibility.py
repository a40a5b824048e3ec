"""Every screen passes axe-core in both themes, has 44 px touch targets, and fits the narrowest phone."""

import json
import os

import pytest
from playwright.async_api import expect

from game.cards import RANKS
from tests.browser.person import DESKTOP
from tests.support.player import Player
from tests.support.server import ROOT, gofish

NARROW = {"width": 320, "height": 568}
AXE = ROOT / "node_modules/axe-core/axe.min.js"
SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => impact === "serious" || impact === "critical")
  .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`))"""
SMALL_TARGETS = """() =>
  [...document.querySelectorAll("a, button, select, textarea, input:not([type]), label:has([type])")]
  .filter((target) => target.checkVisibility())
  .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44)
  .map((target) => target.outerHTML.slice(0, 120))"""
TOO_WIDE = "document.documentElement.scrollWidth > innerWidth"


@pytest.fixture
def check():
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("axe-core is not installed: run `npm ci`")

    async def screen(person, name):
        page = person.page
        if not await page.evaluate("'axe' in window"):
            await page.evaluate(AXE.read_text())
        for scheme in ("light", "dark"):
            await page.emulate_media(color_scheme=scheme)
            assert await page.evaluate(SERIOUS) == [], f"{name}, {scheme}"
        assert await page.evaluate(SMALL_TARGETS) == [], name
        assert not await page.evaluate(TOO_WIDE), name

    return screen


async def test_the_pages_around_the_game(arrive, check):
    ana = await arrive(viewport=NARROW)
    for path in ("/", "/how-to-play", "/privacy", "/r/aaaaa", "/nowhere"):
        await ana.visit(path)
        await check(ana, path)


async def test_every_screen_of_a_room_of_six(arrive, check, server, rng):
    ana, screen = await arrive(viewport=NARROW), await arrive(viewport=DESKTOP)
    async with Player(server.ws, nickname="W" * 20) as ben:
        await ben.do("CreateLobby", *[{"AddBot": {"level": "hard"}}] * 4)
        code = ben.room["code"]
        await ana.visit(f"/r/{code}")
        await ana.at("join-screen")
        await check(ana, "the join screen")
        await ana.join(code, "🦖" * 20)
        await ben.do({"Say": {"text": "W" * 200}}, "LeaveLobby", {"JoinLobby": code}, {"Say": {"phrase": "hello"}})
    await ana.button("Memory helper for " + "🦖" * 20).click()
    await ana["#quick-kept"].check()
    await ana["#non-readers"].click()
    await ana.sees("No reading needed")
    await check(ana, "the waiting room")
    await ana.button("Change your name").click()
    await check(ana, "renaming")
    await ana.page.keyboard.press("Escape")
    await ana.button("Chat, 2 unread").click()
    await check(ana, "the chat")
    await ana.page.keyboard.press("Escape")
    for item in ("Room settings", "Players and rules", "Invite people"):
        await ana.menu(item)
        await check(ana, item)
        await ana.page.keyboard.press("Escape")
    for *before, opener in (["Menu"], ["Choose your animal"], ["Chat", "Mute"]):
        for button in (*before, opener):
            await ana.button(button).click()
        await check(ana, opener)
        for _ in (*before, opener):
            await ana.page.keyboard.press("Escape")

    await ana.button("Sets of four").click()
    await ana["#waiting-actions button"].click()
    await ana.has_the_turn()
    await check(ana, "the table")
    await ana.page.set_viewport_size(DESKTOP)
    await check(ana, "the table on a desktop")
    await screen.visit(f"/r/{code}/tv")
    await screen.at("table")
    await check(screen, "the big screen")
    await ana.page.set_viewport_size(NARROW)
    await ana.menu("Pause the game")
    await ana.sees("paused", "#table-status")
    await check(ana, "a pause")
    await ana.button("Resume").click()
    await ana.menu("Call the last round")
    await ana.play_to_the_end(rng)
    await check(ana, "the result")
    await ana.visit(await ana["#replay"].get_attribute("href"))
    await ana.button("Next ask").click()
    await check(ana, "the replay")
    await ana.visit()
    await ana.unfold("#record")
    await check(ana, "the record")


async def test_thirteen_ranks_and_a_marked_program_fit_the_narrowest_phone_without_scrolling(arrive):
    def embellish(text):
        """Rewrites the server's frames to show the fullest possible table, whatever was really dealt and asked."""
        frame = json.loads(text)
        if room := frame.get("Update", {}).get("room"):
            room["game"]["hand"] = [rank + suit for rank in RANKS for suit in "CDH"]
            frame["Update"]["events"] = [{"seq": each["seq"], "type": "rematch"} for each in frame["Update"]["events"]]
            for player in room["game"]["players"]:
                player["books"] = ["2", "3"]
                room["game"]["hints"].append({"name": player["name"], "holds": ["4", "5", "6"], "lacks": ["7", "8"]})
            room["seats"][1] |= {"kind": "human", "level": None, "program": True}
        return json.dumps(frame)

    ana = await arrive(viewport=NARROW)
    await ana.page.route_web_socket(
        "**/ws", lambda page: page.connect_to_server().on_message(lambda text: page.send(embellish(text)))
    )
    await ana.play_the_computer(bots="5")
    await ana.has_the_turn()
    await expect(ana["#hand button"]).to_have_count(13)
    for button in await ana["#hand button, #opponents button, #own-seat"].all():
        await expect(button).to_be_in_viewport(ratio=0.99)
    assert await ana.page.evaluate(SMALL_TARGETS) == []
    await expect(ana["#opponents button"].first.get_by_title("Program")).to_be_visible()


async def test_admin_works_under_the_same_policy(arrive, server):
    password = {"DJANGO_SUPERUSER_PASSWORD": "a long enough secret"}
    made = gofish(
        "createsuperuser", "--noinput", "--username=op", "--email=", extra_environment=password, **server.settings
    )
    assert made.returncode == 0, made.stderr
    operator = await arrive(viewport=DESKTOP)
    # Found by name, since other tests make and delete users on the same server.
    await operator.visit("/admin/auth/user/")
    await operator["[name=username]"].fill("op")
    await operator["[name=password]"].fill(password["DJANGO_SUPERUSER_PASSWORD"])
    await operator["[type=submit]"].click()
    await operator["#result_list"].get_by_role("link", name="op", exact=True).click()
    await expect(operator[".selector-chosen"].first).to_be_visible()  # Only admin's scripts make this.
