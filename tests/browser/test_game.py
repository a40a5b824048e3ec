"""Whole games, in Chromium, on a real daphne."""

import asyncio
import re
import signal
from hashlib import sha256

from playwright.async_api import expect

from tests.browser.person import DESKTOP, MY_TURN, seat
from tests.support.player import Player, soon
from tests.support.server import FixedDealServer

RECORD_OUTPUT = """
window.spoken = [];
window.notes = 0;
speechSynthesis.speak = (utterance) => {
  spoken.push(utterance.text);
  utterance.dispatchEvent(new Event("end"));
};
OscillatorNode.prototype.start = () => notes++;
OscillatorNode.prototype.stop = () => {};
window.flights = 0;
const { animate } = Element.prototype;
Element.prototype.animate = function (...path) { return (flights++, animate.apply(this, path)); };
addEventListener("DOMContentLoaded", () => {
  window.added = [];
  const note = ({ target, addedNodes }) => addedNodes.forEach((node) => added.push([target.id, node.textContent]));
  new MutationObserver((changes) => changes.forEach(note)).observe(document.body, { childList: true, subtree: true });
});
"""


async def added_to(person, place):
    return [text for parent, text in await person.page.evaluate("added") if parent == place]


async def test_three_people_play_a_whole_game_and_then_another(arrive, rng):
    ana, ben, cy = people = [await arrive(viewport=DESKTOP), await arrive(), await arrive()]
    await seat(people, rules__ranks=6)
    await ana.start(*people)
    for person in people:
        assert await person.hand() == person.room["game"]["hand"]
    await ben.menu("Sealed deal")
    seal = await ben["#seal"].text_content()
    await expect(ben["#deck"]).to_have_count(0)
    await ben.page.keyboard.press("Escape")

    await asyncio.gather(*(person.play_to_the_end(rng) for person in people))

    game = ana.room["game"]
    assert sum(len(player["books"]) for player in game["players"]) == 6
    for person in people:
        await expect(person["#standings [data-winner] .name"]).to_have_text(game["result"]["winners"])
        await expect(person["#standings .card"]).to_have_count(6)
    await expect(cy["#replay"]).to_have_attribute("href", f"/g/{game['result']['replay']}")
    for person in people:
        await person.unfold("#after-game")
    await cy.sees("1 win", "#seats")
    await ben.button("Check the deal").click()
    await ben.sees("gives the hand that you were dealt", "#deal-verdict[data-outcome=passed]")
    salt, deck = [await ben[part].inner_text() for part in ("#salt", "#deck")]
    assert sha256(f"{salt} {deck}".encode()).hexdigest() == seal
    await ben.page.keyboard.press("Escape")

    await ana.button("Play again").click()
    await ana.sees("Waiting for Ben and Cy")
    await ana.button("Wait, I'm not ready").click()
    await ana.button("Play again").click()
    await ben.button("Play again").click()
    await cy.sees("Everyone is waiting for you!")
    await cy.button("Play again").click()
    for person in people:
        await person.at("table")
    assert ana.room["game"]["number"] == 2


async def test_a_game_against_the_computer_by_keyboard_alone_is_heard_and_recorded_once(arrive, rng):
    ana = await arrive()
    await ana.page.add_init_script(f"{RECORD_OUTPUT}; localStorage['gofish.narration'] = true")
    keys = ana.page.keyboard
    await ana.visit()
    await ana.tab_to("#nickname")
    await keys.type("Ana")
    await ana.tab_to("#computer summary")
    await keys.press("Enter")
    for field, typed in (("level", "E"), ("bots", "1"), ("rules", "Q")):
        await ana.tab_to(f"[name={field}]")
        await keys.type(typed)
    await ana.tab_to("#play-computer", "Shift+Tab")
    await keys.press("Enter")
    await ana.at("table")

    while await ana.has_the_turn():
        turn = await ana["#table"].get_attribute("data-turn")
        await expect(ana["#hand :focus"]).to_have_count(1)
        assert "Your turn!" in await ana.page.title()
        for key in [*["ArrowRight"] * rng.randrange(3), "Enter", "Enter"]:
            await keys.press(key)
        await ana.moved_on_from(turn)
    await expect(ana["#verdict"]).to_be_focused()
    await keys.press("Tab")
    await expect(ana.button("Play again")).to_be_focused()
    assert "Your turn!" not in await ana.page.title()

    heard, spoken = " ".join(await added_to(ana, "announcements")), " ".join(await ana.page.evaluate("spoken"))
    for told in (heard, spoken):
        assert len(re.findall(r"You ask | asks you ", told)) == ana.room["game"]["turn"]
    drawn = [event for event in ana.events if event["type"] == "drew" and event["name"] == "Ana"]
    assert heard.count("New in your hand") == sum(event["why"] != "lucky" for event in drawn)
    assert "hand:" not in spoken
    assert heard.count("Pairs: two of a kind make a book.") == 1

    result = ana.room["game"]["result"]
    await ana.page.reload()
    await ana.at("waiting")
    await ana.visit()
    wins = str(int("Ana" in result["winners"]))
    await expect(ana["#totals td"]).to_have_text(["1", wins, *"000000"])
    await expect(ana["#recent a"]).to_have_attribute("href", f"/g/{result['replay']}")


async def test_cards_travel_and_a_miss_shows_a_splash_and_the_turn_chimes(arrive, server, rng):
    ana = await arrive(pace=0.3, reduced_motion="no-preference")
    await ana.page.add_init_script(RECORD_OUTPUT)
    code = await ana.open_room("Ana")
    await ana.configure(rules="classic")
    async with Player(server.ws, nickname="Ben") as ben:
        await ben.do({"JoinLobby": code})
        await ana.start(ana)
        while not any(event["type"] == "drew" for event in ana.events):
            await ana.has_the_turn()
            await ana.ask(rng)
        await ana.sees("Go Fish! You draw 1 card.", "#caption")
        assert (await added_to(ana, "splashes")).count("Go Fish!") == 1
        await expect(ana["#flying-cards > *"]).to_have_count(0)
        assert await ana.page.evaluate("flights") > 6  # The deal has six, and then the draw.
        assert await ana.page.evaluate("notes") > 0

        await ana.button("Menu").click()
        await ana.page.get_by_label("Sounds").uncheck()
        await ana.page.emulate_media(reduced_motion="reduce")
        await ana.page.evaluate("notes = flights = 0")
        await ben.play(to_turn=ana.room["game"]["turn"] + 1)
        await ana.sees("Ben asks you", "#round")
        assert await ana.page.evaluate("[notes, flights]") == [0, 0]


async def test_the_last_round_gives_a_real_result_which_a_latecomer_and_a_big_screen_watch(arrive, rng):
    ana, late, screen = await arrive(), await arrive(), await arrive(viewport=DESKTOP)
    await ana.play_the_computer(level="hard", bots="1")
    assert [each["level"] for each in ana.room["seats"]] == [None, "hard"]
    await late.join(ana.code, "Dee")
    await late.sees("You'll be dealt in next game")
    await screen.visit(f"/r/{ana.code}/tv")
    await expect(screen["#opponents .nameplate"]).to_have_count(2)
    await expect(screen["#sidebar .address"]).to_have_text(f"{ana.url}/r/{ana.code}")
    assert await late.hand() == await screen.hand() == []

    await ana.menu("Call the last round")
    await ana.play_to_the_end(rng)
    for person in (ana, late, screen):
        await person.sees("That was the last round.")
    await ana.button("Play again").click()
    await expect(late["#hand .card"]).not_to_have_count(0)
    await expect(screen["#opponents .nameplate"]).to_have_count(3)


async def test_the_memory_helper_shows_what_an_ask_proved_and_the_clock_asks_for_the_slow(arrive, server):
    ana = await arrive(viewport=DESKTOP)
    async with Player(server.ws, nickname="Ben") as ben:
        await ben.do("CreateLobby", {"Configure": {"rules": "classic"}})
        await ana.join(ben.room["code"], "Ana")
        await ben.do({"SetHelper": {"name": "Ana", "on": True}}, "StartGame")
        await ana.sees("Memory helper", "#own-seat")
        while not ben.game["turn"] or ben.game["active"] == "Ben":
            await ben.play(to_turn=ben.game["turn"] + 1)
        await ana.has_the_turn()
        (hint,) = ana.room["game"]["hints"]
        held = {card[0] for card in ana.room["game"]["hand"]}
        for kind in ("holds", "lacks"):
            await expect(ana[f".hint.{kind} .card"]).to_have_count(len(held.intersection(hint[kind])))
        assert bool(re.search(", has (?!no )", await ana["[data-seat=Ben] .visually-hidden"].inner_text())) == bool(
            hint["holds"]
        )

        await ben.do({"Configure": {"turn_seconds": 60}})
        await expect(ana["#prompt .countdown[aria-hidden=true]"]).to_have_text(re.compile(r"0:[0-5]\d"))
        await ben.do({"Configure": {"turn_seconds": 1}})
        await ana.sees("Time ran out", "#announcements")


async def test_a_killed_server_loses_no_move_and_needs_no_reload(arrive, tmp_path, rng):
    with FixedDealServer(tmp_path) as server:
        ana, ben = people = [await arrive(server.url), await arrive(server.url)]
        await seat(people, rules__ranks=6)
        await ana.start(*people)
        for person in people:
            await person.page.evaluate("window.neverReloaded = true")
        mover = ana if ana.room["game"]["active"] == "Ana" else ben
        await mover.has_the_turn()
        await mover.ask(rng)
        await soon(lambda: ana.room["seq"] == ben.room["seq"])
        mover = ana if ana.room["game"]["active"] == "Ana" else ben
        await mover.has_the_turn()
        hands = [person.room["game"]["hand"] for person in people]

        # The server is suspended first, so that an ask is certain to be in flight when it is killed.
        server.process.send_signal(signal.SIGSTOP)
        await mover.choose(rng)
        await soon(lambda: any(command["body"]["Hook"]["turn"] == 1 for command in mover.commands("Hook")))
        in_flight = mover.commands("Hook")[-1]
        server.stop(signal.SIGKILL)
        for person in people:
            await person.sees("Not live", "#connection-banner")
            await expect(person[MY_TURN]).to_have_count(0)
        await ana.sees("The server isn't answering", "#connection-banner")
        assert [await person.hand() for person in people] == hands

        await asyncio.to_thread(server.start)
        for person in people:
            await person.page.evaluate("dispatchEvent(new Event('online'))")
            await expect(person["#connection-banner"]).to_be_hidden()
        await mover.moved_on_from(1)
        await asyncio.gather(*(person.play_to_the_end(rng) for person in people))

        assert mover.commands("Hook").count(in_flight) >= 2
        asks = {command["id"] for person in people for command in person.commands("Hook")}
        assert len(asks) == ana.room["game"]["turn"]
        for person in people:
            numbers = sorted({event["seq"] for event in person.events})
            assert numbers == list(range(numbers[0], person.room["seq"] + 1))
            assert await person.page.evaluate("neverReloaded")
