"""Handing cards over, saying “Go Fish!” and fishing, by tapping."""

from playwright.async_api import expect

from tests.browser.person import MY_TURN, RESULT
from tests.browser.test_accessibility import NARROW, check
from tests.browser.test_child import RECORD_SOUND
from tests.support.player import Player, split

__all__ = ["check"]
QUICK = 0.02


async def reconnect(person, sockets):
    """Drops the connection, and waits for the room to arrive on the next."""
    await person.page.evaluate("document.body.dataset.connection = 'dropped'")
    for end in sockets[-1]:
        await end.close()
    await person["body[data-connection=live]"].wait_for()


async def test_alone_with_the_computer_a_child_replies_and_fishes_and_nothing_goes_on_without_them(arrive, check, rng):
    kit = await arrive(viewport=NARROW, pace=QUICK)
    await kit.page.add_init_script(RECORD_SOUND)
    sockets = []
    await kit.page.route_web_socket("**/ws", lambda socket: sockets.append((socket, socket.connect_to_server())))
    await kit.visit()
    await kit["#child"].check()
    await kit["#play-computer"].click()
    done = set()
    while await kit.page.wait_for_selector(f"{MY_TURN}, #cue, {RESULT}") and not await kit[RESULT].count():
        cue = await kit["#table"].get_attribute("data-cue")
        if not cue:
            await kit.choose(rng)
            continue
        hand = await kit.hand()
        if cue not in done:
            await check(kit, cue)  # This takes many times as long as a cue lasts when someone is waiting.
            await kit.menu("Pause the game")
            await kit.sees("Paused", "#prompt")
            await kit["#table-status button"].click()
            await kit["#cue"].wait_for()
            await reconnect(kit, sockets)
            assert (await kit["#table"].get_attribute("data-cue"), await kit.hand()) == (cue, hand)
        if cue == "fish":
            await kit.button("Draw from the pond").click()
        else:
            asked = await kit["#caption .card use"].last.get_attribute("href")
            cards = kit["#hand button"].filter(has=kit[f"[href='{asked}']"])
            right, wrong = (cards, kit["#cue button"]) if await cards.count() else (kit["#cue button"], None)
            if wrong:
                await wrong.click()
                await kit.sees("Look again!", "#prompt")
                await expect(right).to_have_attribute("data-pointed", "true")
            done.add("hand over" if wrong else "go fish")
            await right.click()
        done.add(cue)

    assert done == {"reply", "hand over", "go fish", "fish"}
    spoken = await kit.page.evaluate("spoken")
    assert (spoken.count("Tap the pond!"), "Pick a player." in spoken) == (1, True)
    assert [text for text in spoken if "asks you" in text and ("hand over" in text or "Go Fish" in text)] == []
    sent = {split(frame["Command"]["body"])[0] for frame in kit.sent if "Command" in frame}
    assert sent == {"PlayComputer", "Configure", "Hook", "Pause", "Resume"}


async def test_it_is_a_choice_in_the_menu_and_goes_on_by_itself_when_someone_is_waiting(arrive, server):
    ana = await arrive(pace=QUICK)
    async with Player(server.ws, nickname="Ben") as ben:
        await ben.do("CreateLobby", {"Configure": {"rules": "classic"}})
        await ana.join(ben.room["code"], "Ana")
        await ana.button("Menu").click()
        await expect(ana["#by-hand"]).not_to_be_checked()
        await ana["#by-hand"].check()
        await ben.do("StartGame")
        while not ben.game["turn"] or ben.game["active"] == "Ben":
            await ben.play(to_turn=ben.game["turn"] + 1)
        assert await ana.has_the_turn()
        await ana.sees("If you have any, tap them.", "#announcements")
