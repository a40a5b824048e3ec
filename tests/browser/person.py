"""A page object that drives one browser tab as a player would, by the text and roles on the screen."""

import json
from urllib.parse import urlsplit

from playwright.async_api import expect

from tests.support.server import PATIENCE_SECONDS

LAN_HOST = "gofish.test"
"""Resolves to loopback in the tests' Chromium, which treats it as it does a home network's address: not secure."""
CHROMIUM_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
NAMES = ("Ana", "Ben", "Cy")
PHONE = {"width": 390, "height": 740}
DESKTOP = {"width": 1280, "height": 800}
MY_TURN = "#table:visible:not([data-step=wait])"
MOST_TABS = 30
RESULT = "#result:visible"
SEPARATE_TAPS = """addEventListener("pointerdown", () => {
  try { sessionStorage.removeItem(`gofish${document.documentElement.dataset.prefix}.tap`); } catch {}
}, true)"""
"""Playwright clicks faster than a person, so the page is made to forget each tap, or it would see double taps."""

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


class Person:
    """One tab. `problems` collects its script errors, blocked resources and requests to other sites."""

    def __init__(self, page, url, problems):
        self.page = page
        self.url = url
        self.problems = problems
        self.sent = []
        self.events = []
        self.room = None
        """The room, as the server last described it to this tab."""
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.on("dialog", lambda dialog: dialog.accept())
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on("console", lambda line: "Content Security Policy" in line.text and problems.append(line.text))
        page.on("request", lambda asked: asked.url.startswith((url, "data:", "blob:")) or problems.append(asked.url))
        page.on("websocket", self._listen)

    @classmethod
    async def arrive(
        cls, browser, url, problems, *, pace=0, viewport=PHONE, reduced_motion="reduce", double_taps=False, **options
    ):
        """Opens a tab in a new browser profile."""
        context = await browser.new_context(viewport=viewport, reduced_motion=reduced_motion, **options)
        key = f"gofish{urlsplit(url).path}.pace"
        await context.add_init_script(f"try {{ localStorage['{key}'] ??= {pace} }} catch {{}}")
        if not double_taps:
            await context.add_init_script(SEPARATE_TAPS)
        return cls(await context.new_page(), url, problems)

    async def new_tab(self):
        return Person(await self.page.context.new_page(), self.url, self.problems)

    def __getitem__(self, selector):
        return self.page.locator(selector)

    @property
    def code(self):
        return self.page.url.rpartition("/")[2]

    def commands(self, name):
        """The commands of this name that this tab has sent, repeats included."""
        return [frame["Command"] for frame in self.sent if name in frame.get("Command", {}).get("body", ())]

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    async def visit(self, path=""):
        return await self.page.goto(self.url + path)

    async def sees(self, text, where="body"):
        await expect(self[where]).to_contain_text(text, use_inner_text=True)

    async def at(self, screen):
        await expect(self["body"]).to_have_attribute("data-screen", screen)

    async def be(self, name):
        """On the home page or at a door, which may have someone in mind already."""
        await self["#who, #nickname"].first.wait_for()
        if not await self["#nickname"].count():
            await self["#not-you"].click()
        await self["#nickname"].fill(name)

    def remembered(self):
        """`async with` this, around a tap that comes into a room, waits until the server has stored who came in."""
        return self.page.expect_response("**/api/people/remember")

    async def open_room(self, name):
        await self.visit()
        await self.be(name)
        async with self.remembered():
            await self.button("New room").click()
        await self.at("waiting")
        return self.code

    async def start(self, *players):
        await self.button("Start the game").click()
        for player in players:
            await player.at("table")

    async def play_the_computer(self, name="Ana", **choices):
        await self.visit()
        await self.be(name)
        await self.unfold("#computer")
        for field, value in choices.items():
            await self[f"[name={field}]"].select_option(value)
        async with self.remembered():
            await self["#play-computer"].click()
        await self.at("table")

    async def submit_join_form(self, code, name, button="#join"):
        await self.visit(f"/r/{code}")
        await self.at("join-screen")
        await self.be(name)
        await self[button].click()

    async def join(self, code, name, button="#join"):
        async with self.remembered():
            await self.submit_join_form(code, name, button)
        await expect(self["#waiting:visible, #table:visible"]).to_be_visible()

    async def unfold(self, details):
        if await self[details].get_attribute("open") is None:
            await self[f"{details} > summary"].click()

    async def menu(self, item):
        await self.button("Menu").click()
        if not await self["#menu-dialog"].get_by_role("button", name=item).count():
            await self.unfold("#menu-dialog details:not(.languages)")
        await self["#menu-dialog"].get_by_role("button", name=item).click()

    async def choose_language(self, name):
        await self[".languages > summary"].locator("visible=true").last.press("Enter")
        await self.button(name).press("Enter")

    async def configure(self, **settings):
        """Keywords are the controls' names, with `__` for a dot."""
        await self.menu("Room settings")
        await self.unfold("#house-rules")
        for keyword, value in settings.items():
            text = value if isinstance(value, str) else json.dumps(value)
            control = self[f"#settings [name='{keyword.replace('__', '.')}']"]
            if await control.count() > 1:
                await control.and_(self[f"[value='{text}']"]).check()
            elif await control.get_attribute("type") == "checkbox":
                await control.set_checked(value)
            else:
                await control.select_option(text)
        await self.button("Done").click()
        await expect(self["#settings"]).to_be_hidden()

    async def read_list(self, text):
        await self.page.get_by_label("Your list").fill(text)
        await self.button("Read the list").click()
        await expect(self["#editor-list"]).not_to_have_attribute("open", "")

    async def make_deck(self, name, text):
        """In the editor, on its page or in its dialog."""
        await self.read_list(text)
        await self.page.get_by_label("Deck's name").fill(name)
        await self.button("Save the deck").click()
        await expect(self["#editor"]).to_be_hidden()

    async def tab_to(self, selector, key="Tab"):
        for _ in range(MOST_TABS):
            await self.page.keyboard.press(key)
            if await self[f"{selector}:focus"].count():
                return
        raise AssertionError(f"the keyboard never reached {selector}")

    async def hand(self):
        return await self["#hand .stack > span"].evaluate_all("cards => cards.map(card => card.dataset.key)")

    async def has_the_turn(self):
        """Waits for their turn, or for the end of the game."""
        await self.page.wait_for_selector(f"{MY_TURN}, {RESULT}")
        return await self[MY_TURN].count() > 0

    async def choose(self, rng):
        """Clicks a card and a player, in either order."""
        for row in rng.sample(["#hand", "#opponents"], 2):
            await rng.choice(await self[f"{row} [aria-disabled=false]"].all()).click()

    async def ask(self, rng):
        turn = await self["#table"].get_attribute("data-turn")
        await self.choose(rng)
        await self.moved_on_from(turn)

    async def moved_on_from(self, turn):
        await self.page.wait_for_selector(f"#table:not([data-turn='{turn}']), {RESULT}", state="attached")

    async def play_to_the_end(self, rng):
        while await self.has_the_turn():
            await self.ask(rng)

    def _listen(self, socket):
        socket.on("framesent", lambda text: self.sent.append(json.loads(text)))
        socket.on("framereceived", self._note)

    def _note(self, text):
        if update := json.loads(text).get("Update"):
            self.room = update["room"]
            self.events += update["events"]


async def seat(people, **settings):
    """The first person opens a room with these settings, and the rest join it."""
    host, *guests = people
    code = await host.open_room(NAMES[0])
    if settings:
        await host.configure(**settings)
    for guest, name in zip(guests, NAMES[1:], strict=False):
        await guest.join(code, name)
    return code
