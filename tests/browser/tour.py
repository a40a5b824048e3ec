"""Takes one browser through the site in whatever language it has, and pauses at each screen to be looked at.

What it types is Greek, so that nothing of its own passes for English.
"""

import asyncio

from playwright.async_api import expect

from tests.browser.person import MY_TURN, RESULT
from tests.support.player import Player
from tests.support.web import PASSWORD

WORDS = "σκύλος\tκύων\nγάτα\tγαλή\nψάρι\tιχθύς\nάλογο\tίππος\nπουλί\tόρνις\nνερό\tύδωρ"
PAGES = ("/", "/how-to-play", "/privacy", "/r/22222", "/account/log-in", "/classes", "/pupil", "/decks")


async def every_screen(person):
    """Yields each screen's name while it is showing."""
    for part in (_pages, _room, _decks_and_classes, _tournament):
        async for screen in part(person):
            yield screen


async def _press(person, english):
    name = await person.page.wait_for_function("(english) => window.django?.gettext(english)", arg=english)
    await person.button(await name.json_value()).locator("visible=true").last.click()


async def _submit(person, **fields):
    for name, value in fields.items():
        await person[f"main [name={name}]"].fill(value)
    async with person.page.expect_navigation():
        await person["main form button.primary"].first.click()


async def _open(person, path):
    await person.visit(path)
    await person.page.evaluate("document.querySelectorAll('details').forEach((each) => (each.open = true))")


async def _pages(person):
    await person.visit("/nowhere")
    yield "not found"
    for path in PAGES:
        await _open(person, path)
        yield path


async def _room(person):
    await person.visit()
    await person.be("Άννα")
    async with person.remembered():
        await _press(person, "New room")
    await _press(person, "Add")
    async with Player(f"{person.url.replace('http', 'ws')}/ws", nickname="Βασίλης") as guest:
        await guest.do({"JoinLobby": person.code}, {"SetReady": True}, {"Say": {"phrase": "hello"}})
        await expect(person["#seats > li"]).to_have_count(3)
        asking = asyncio.create_task(guest.play())
        async for screen in _game(person):
            yield screen
        await asking


async def _game(person):
    yield "waiting room"
    await _press(person, "Menu")
    await person.unfold("#menu-dialog details:not(.languages)")
    yield "menu"
    await _press(person, "Room settings")
    await person.unfold("#house-rules")
    yield "settings"
    await _press(person, "Done")
    await _press(person, "Start the game")
    await person.has_the_turn()
    yield "table"
    await person["#chat-toggle"].click()
    yield "chat"
    await person["#chat-close"].click()
    await _press(person, "Menu")
    await _press(person, "Call the last round")
    while await person.has_the_turn():
        turn = await person["#table"].get_attribute("data-turn")
        await person["#hand [aria-disabled=false]"].first.click()
        yield "asking"
        await person["#opponents [aria-disabled=false]"].first.click()
        await person.moved_on_from(turn)
    yield "result"
    await _open(person, await person["#replay"].get_attribute("href"))
    await _press(person, "Next ask")
    yield "replay"


async def _decks_and_classes(person):
    await person.visit("/account/sign-up")
    yield "sign-up"
    await person["[name=guest]"].first.check()
    await _submit(person, username="Ελένη", new_password=PASSWORD, new_password_again=PASSWORD)
    for path in ("/account/", "/account/agents", "/account/delete"):
        await _open(person, path)
        yield path
    await person.visit("/decks/new")
    yield "new deck"
    await person["#editor-list textarea"].fill(WORDS)
    await _press(person, "Read the list")
    await person["#editor-name"].fill("Ζώα")
    yield "editor"
    async with person.page.expect_navigation():
        await _press(person, "Save the deck")
    deck = person.code.partition("#")[0]
    await person[".entries"].first.wait_for()
    yield "deck"
    await person.visit(f"/decks/{deck}/print")
    yield "print"
    await person.visit("/classes/new")
    await _submit(person, name="Βήτα", pupils="Ζωή\nΝίκος")
    school_class = f"/classes/{person.code}"
    await _open(person, f"{school_class}/homework/new?deck={deck}")
    yield "new homework"
    await _submit(person)
    for path in ("", "/hardest", "/erase", "/cards"):
        await _open(person, school_class + path)
        yield f"class{path}"
    await person.visit(f"/pupil#{await person['.pupil-code'].first.inner_text()}")
    await person["#card .primary"].wait_for()
    yield "card"
    async with person.page.expect_navigation():
        await person["#card .primary"].click()
    await person["[href*='/homework/']"].wait_for()
    yield "pupil's home"
    await person["[href*='/homework/']"].click()
    await person.page.wait_for_selector(f"{MY_TURN}, {RESULT}")
    await person["#hand button"].first.click()
    await person["#quiz-card"].wait_for()
    yield "quiz"


async def _tournament(person):
    await person.page.context.clear_cookies()
    await person.page.evaluate("sessionStorage.clear()")
    await person.visit("/tournament/new")
    await _press(person, "Get a code")
    await person.at("tournament")
    yield "organiser"
    await _press(person, "Tables and rounds")
    yield "tournament's options"
