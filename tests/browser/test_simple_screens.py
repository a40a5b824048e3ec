"""Each screen shows what is needed now, where it can be seen and read."""

import subprocess
from asyncio import to_thread
from subprocess import PIPE

import pytest
from playwright.async_api import expect

from game.cards import RANKS
from tests.browser.person import LAN_HOST
from tests.browser.tables import playing, rewriting
from tests.browser.test_accessibility import NARROW
from tests.browser.test_layout import all_in_sight
from tests.support.player import Player
from tests.support.server import FixedDealServer
from tests.support.tools import require

SIDEWAYS, CHROMEBOOK = {"width": 568, "height": 320}, {"width": 1366, "height": 657}
CONTROLS = ":is(a, button, input, select, summary):visible"
OVERLAPS = """(cards) => cards.map((card) => card.getBoundingClientRect()).filter((box, place, boxes) =>
  boxes.slice(0, place).some((other) => other.top === box.top && other.right > box.left && box.right > other.left))"""


async def test_the_home_page_has_the_three_ways_in_on_its_first_screen_and_no_empty_list(arrive, tmp_path):
    with FixedDealServer(tmp_path) as server:
        ana = await arrive(server.url)
        await ana.visit()
        for viewport in (NARROW, SIDEWAYS):
            await ana.page.set_viewport_size(viewport)
            for control in (ana["#play-computer"], ana["#new-room"], ana["[name=code]"], ana.button("Join")):
                await expect(control).to_be_in_viewport(ratio=0.99)
        await expect(ana["select:visible, #open-rooms:visible"]).to_have_count(0)


async def test_a_game_against_the_computer_has_no_chat_or_code_until_someone_is_invited(arrive, rng):
    ana = await arrive(viewport=NARROW)
    await ana.play_the_computer(bots="1")
    await ana.menu("Call the last round")
    await ana.play_to_the_end(rng)
    await expect(ana[CONTROLS]).to_have_text(["Go Fish", "", "Play again", "Replay, players and rules"])
    await ana.unfold("#after-game")
    await expect(ana["#chat-toggle, .code-chip, .share-link"]).to_have_count(0)

    await ana.button("Invite people").click()
    await ana.sees("--lan", "#invite-dialog")
    await ana.page.reload()
    await expect(ana["#chat-toggle, .code-chip"]).to_have_count(2)


async def test_the_happy_families_chip_brings_its_pictures_and_takes_them_away(arrive):
    ana = await arrive()
    await ana.open_room("Ana")
    await ana.button("Happy Families").click()
    await ana.sees("The deck is “Happy Families")
    await ana.button("Sets of four").click()
    await expect(ana.button("Playing cards")).to_have_attribute("aria-pressed", "true")
    assert ana.room["settings"]["rules"] == "standard"


async def test_words_fill_a_chromebooks_table(arrive, server):
    ana = await arrive(viewport=CHROMEBOOK)
    await ana.page.route_web_socket("**/ws", rewriting(hand=[rank + "H" for rank in RANKS[:7]]))
    async with playing(ana, server, deck="colours"):
        await ana.has_the_turn()
        widths = await ana["#hand .tile"].evaluate_all("tiles => tiles.map((tile) => tile.offsetWidth)")
        assert (len(widths), min(widths) > 100) == (7, True)
        await all_in_sight(ana, "#hand button, #opponents button, #own-seat")


async def test_books_never_overlap_and_a_replay_fits_a_sideways_phone(arrive, server):
    def twelve_each(game):
        return [player | {"books": list(RANKS[:12])} for player in game["players"]]

    ana = await arrive(viewport=SIDEWAYS)
    await ana.page.route_web_socket("**/ws", rewriting(players=twelve_each))
    async with playing(ana, server, bots=2, on_leave="end", rules="classic") as ben:
        await ana.has_the_turn()
        assert await ana[".books .card"].evaluate_all(OVERLAPS) == []
        await ben.raw.send({"Command": {"id": "leave", "body": "LeaveLobby"}})
        await ana.at("waiting")
    await ana.page.set_viewport_size(NARROW)
    await expect(ana["#standings .card"]).to_have_count(4 * 12)
    assert await ana["#standings .card"].evaluate_all(OVERLAPS) == []

    await ana.page.set_viewport_size(SIDEWAYS)
    await ana.visit(await ana["#replay"].get_attribute("href"))
    await ana.button("Play back").click()
    await all_in_sight(ana, ".transport > *, .move-text, #hands .pile")


async def test_no_choice_of_the_editor_is_cut_off_in_spanish(arrive):
    ana = await arrive(viewport=NARROW, locale="es")
    await ana.visit("/decks/new")
    rows = [["English", "Spanish"], *([f"dog{number}", f"perro{number}"] for number in range(6))]
    await ana["#editor-text"].fill("\n".join(map("\t".join, rows)))
    await ana["#editor-list .primary"].click()
    await ana["#editor-reading summary"].last.click()
    choices = ana[".select:visible"]
    assert await choices.count() > 5
    cut = "(all) => all.filter((each) => each.scrollWidth > each.offsetWidth).map((each) => each.dataset.chosen)"
    assert await choices.evaluate_all(cut) == []
    shown = "(all) => all.every((each) => each.dataset.chosen === each.firstChild.selectedOptions[0].text)"
    assert await choices.evaluate_all(shown)


@pytest.mark.parametrize("scheme", ["light", "dark"])
async def test_a_camera_can_read_the_invite_off_a_phone_and_off_the_big_screen(arrive, tmp_path, scheme):
    server = FixedDealServer(tmp_path)
    url = server.settings["public_url"] = f"http://{LAN_HOST}:{server.port}"
    with server:
        ana = await arrive(url, viewport=NARROW, color_scheme=scheme, device_scale_factor=2)
        screen = await arrive(url, viewport={"width": 1280, "height": 720}, color_scheme=scheme)
        code = await ana.open_room("Ana")
        await screen.visit(f"/r/{code}/tv")
        async with Player(server.ws) as ben:
            await ben.do({"JoinLobby": code})
            for person in (ana, screen):
                await person[".qr"].evaluate("image => image.decode()")
                await person.page.screenshot(path=tmp_path / "screen.png")
                read = await to_thread(subprocess.run, [require("zbarimg"), "-q", tmp_path / "screen.png"], stdout=PIPE)
                assert read.stdout.decode().split() == [f"QR-Code:{url}/r/{code}"]
