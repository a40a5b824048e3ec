"""Homework on a shared tablet, from "Is this Ana?" to done; and Practise, which keeps a seat in a room."""

import asyncio

from playwright.async_api import expect

from tests.browser.person import MY_TURN, RESULT
from tests.browser.test_accessibility import NARROW, check
from tests.support import school
from tests.support.player import Player
from tests.support.word_decks import SPANISH, answer_in, deck_of

__all__ = ["check"]
DECK = deck_of(list(SPANISH.items())[:8], "Animals", ("en", "es"))
NEXT_WORD = "#next-word:visible"
WAKE_AFTER_AN_HOUR = """() => {
  const now = Date.now;
  Date.now = () => now() + 3_600_000;
  document.dispatchEvent(new Event("visibilitychange", { bubbles: true }));
  Date.now = now;
}"""


async def answer(person, *, missing=False):
    """Opens the next question, in the game or after it, and gets it right in the end. False if none is left."""
    await person.page.wait_for_selector(f"{MY_TURN}, {NEXT_WORD}, {RESULT}")
    if await person[RESULT].count():
        return False
    if await person[NEXT_WORD].count():
        await person[NEXT_WORD].click()
    else:
        await person["#hand button"].first.click()
        if not person.room.get("practice"):
            await person["#opponents button"].first.click()
    word = await person["#quiz-card"].inner_text()
    field = person["#quiz-text"]
    if missing:
        await field.fill("no idea"), await field.press("Enter")
        await expect(field).to_have_value("")
    await field.fill(SPANISH[word]), await field.press("Enter")
    await expect(field).to_have_count(0)
    return True


async def test_homework_from_who_is_playing_to_done(arrive, server, check):
    names = ["Ana", "Ben"]
    pupils = await asyncio.to_thread(school.enrol, server.settings, names, DECK, quiz="type", games=1)
    tablet, path = await arrive(viewport=NARROW), f"/homework/{pupils[0]['homework']}"
    await tablet.visit(path)
    await tablet.sees("No homework here")
    for pupil in pupils:
        await tablet.visit(), await tablet.visit(f"/pupil#{pupil['code']}")
        async with tablet.page.expect_navigation():
            await tablet["#card .primary"].click()
    await tablet.visit(path)
    await tablet.sees("Is this Ben?")
    await check(tablet, "who")
    await tablet.visit()
    await tablet.page.get_by_role("link", name="Play", exact=True).click()
    await tablet.sees("Is this Ben?", "#table")
    await tablet.page.reload()
    await tablet.sees("Is this Ben?", "#which-pupil")
    await tablet.button("No, someone else").click(), await tablet.button("Ana").click()
    await tablet.sees("Ana", "#own-seat")
    await tablet["#hand button"].first.click()
    await tablet.page.evaluate(WAKE_AFTER_AN_HOUR)
    await tablet.sees("Is this Ana?", "#which-pupil")
    await tablet["#it-is-me"].click()
    await tablet.at("table")
    await expect(tablet["#quiz-text"]).to_have_count(0)
    await tablet.visit()
    await tablet.page.get_by_role("link", name="Play", exact=True).click()
    await tablet.sees("Is this Ana?", "#table")
    await answer(tablet)
    await expect(tablet["#table-status"]).to_have_count(0)
    await tablet.button("Menu").click()
    await expect(tablet["#menu-dialog .menu"].first).to_have_text("Stop for now")
    await expect(tablet[".code-chip, #chat"]).to_have_count(0)
    code = tablet.room["code"]
    await tablet.page.reload()
    await tablet.at("table")
    assert tablet.room["code"] == code

    while await tablet.page.wait_for_selector(f"{MY_TURN}, {NEXT_WORD}") and not await tablet[NEXT_WORD].count():
        await answer(tablet)
    await check(tablet, "closing questions")
    await tablet.page.reload()
    await answer(tablet, missing=True)
    while await answer(tablet):
        pass
    await expect(tablet.page.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "87")
    await tablet.sees("Ana", "#standings")
    await check(tablet, "result")
    await tablet["#next-game"].click()
    await tablet.at("table")
    async with Player(server.ws, token=pupils[0]["token"]) as her_other_device:
        await school.finish_the_game(her_other_device)
    await tablet.sees("Your homework is finished.")
    await tablet.visit(path)
    await tablet.sees("Is this Ana?")


async def test_practising_keeps_the_seat_in_the_room(arrive, server):
    ana = await arrive()
    async with Player(server.ws, nickname="Ben") as ben:
        await ben.do("CreateLobby", {"Configure": {"deck": DECK, "quiz": "type", "rules": "classic"}})
        await ana.join(code := ben.room["code"], "Ana")
        await ben.do("StartGame", "LastRound")
        while not ben.game["result"]:
            if ben.game["legal"]["ranks"]:
                await ben.do(answer_in(ben.game))
            else:
                turn = ben.game["turn"]
                await answer(ana, missing=True)
                await ben.until(lambda turn=turn: ben.game["turn"] > turn)
        missed = await ana["#missed-words dt"].first.inner_text()
        await ana["#practise"].click()
        await ana.at("table")
        assert (ana.room["game"]["word_deck"]["entries"][0][0], ana.code) == (missed, "practise")
        await answer(ana)
        await ben.do("PlayAgain")
        await ana.sees("The others want to play again.")
        assert [seat["present"] for seat in ben.room["seats"]] == [True, True]
        await ana.button("Back to the game").click()
        await ana.button("Play again").click()
        await ana.at("table")
        assert (ana.code, ana.room["game"]["number"]) == (code, 2)
