"""A second tap does nothing, wherever it lands, and a page that was opened before a login still works after it."""

from itertools import cycle
from time import time

from playwright.async_api import expect

from tests.people.holders import log_in, make_key, sign_up
from tests.support.web import PASSWORD

GAPS_SECONDS = cycle([0.1, 0.25, 0.45])
COUNT_CLICKS = """() => {
  window.clicks = 0;
  addEventListener("click", (click) => {
    clicks++;
    click.preventDefault();
    click.stopPropagation();
  }, true);
}"""
"""Added after the page's own listener, so it counts the clicks that were let through, and keeps them from acting."""


class Finger:
    """Each tap carries its own time, so a slow machine can't turn a double tap into two taps."""

    def __init__(self, devtools):
        self.devtools = devtools
        self.clock = time()

    @classmethod
    async def of(cls, person):
        return cls(await person.page.context.new_cdp_session(person.page))

    async def tap(self, control):
        await control.scroll_into_view_if_needed()
        box = await control.bounding_box()
        self.place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        self.clock = max(self.clock + 1, time())
        await self.again(after=0)

    async def again(self, after=None):
        self.clock += next(GAPS_SECONDS) if after is None else after
        for kind in ("mousePressed", "mouseReleased"):
            event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": self.clock, **self.place}
            await self.devtools.send("Input.dispatchMouseEvent", event)


async def tap_every_control_twice(person, finger, within="body"):
    await person.page.evaluate(COUNT_CLICKS)
    controls = await person[f"{within} :is(a, button, label.choice):visible:enabled, {within} a:visible"].all()
    taps = 0
    for control in controls:
        if not await control.evaluate("control => Boolean(control.closest('[data-repeatable]'))"):
            await finger.tap(control)
            await finger.again()
            taps += 1
            assert await person.page.evaluate("clicks") == taps, await control.evaluate("each => each.outerHTML")
    assert taps > 2


async def test_every_control_of_every_page_takes_one_tap_of_two(arrive):
    ana = await arrive(double_taps=True)
    finger = await Finger.of(ana)
    for path in ("/", "/account/log-in", "/account/sign-up"):
        await ana.visit(path)
        await tap_every_control_twice(ana, finger)

    await ana.visit("/account/sign-up")
    await ana.page.get_by_label("Your name").fill("Tapper")
    for label in ("New password", "The same password again"):
        await ana.page.get_by_label(label).fill(PASSWORD)
    await finger.tap(ana.button("Make my account"))
    await finger.again()
    await ana.sees("Tapper", "#who")
    await ana.page.wait_for_load_state()
    await ana.page.evaluate(COUNT_CLICKS)
    await finger.again()
    assert await ana.page.evaluate("clicks") == 0, "the next page has come under the finger"

    await ana.visit("/account/agents")
    for label in ("one", "two"):
        await ana.page.get_by_label("What is the key for?").fill(label)
        async with ana.page.expect_event("load"):
            await finger.tap(ana.button("Make a key"))
            await finger.again()
        await expect(ana["#new-key"]).to_be_visible()
    await ana.visit("/account/agents")
    async with ana.page.expect_event("load"), ana.page.expect_event("dialog"):
        await finger.tap(ana.button("Revoke").first)
    await finger.again()
    await expect(ana.button("Revoke")).to_have_count(1)
    for path in ("/account/", "/account/agents", "/account/password", "/account/delete"):
        await ana.visit(path)
        await tap_every_control_twice(ana, finger)


async def test_in_a_room_a_double_tap_acts_once_and_the_keyboard_and_the_ask_are_not_held_back(arrive):
    ana = await arrive(double_taps=True)
    finger = await Finger.of(ana)
    await ana.visit()
    await finger.tap(ana.button("New room"))
    await ana.at("waiting")
    for _ in range(3):
        await ana["#add-bot button"].press("Enter")
    remove = ana["#seats"].get_by_role("button", name="Remove")
    await expect(remove).to_have_count(3)
    await finger.tap(remove.first)
    await expect(remove).to_have_count(2)
    await finger.again()
    assert len(ana.commands("Kick") + ana.commands("RemoveBot")) == 1
    await tap_every_control_twice(ana, finger)

    await ana.page.reload()
    await ana.button("Start the game").press("Enter")
    await ana.has_the_turn()
    turn = await ana["#table"].get_attribute("data-turn")
    await finger.tap(ana["#hand [aria-disabled=false]"].first)
    box = await ana["#opponents [aria-disabled=false]"].first.bounding_box()
    finger.place = {"x": box["x"] + 20, "y": box["y"] + 20}
    await finger.again(after=0.1)
    await ana.moved_on_from(turn)
    await ana.button("Menu").press("Enter")
    await tap_every_control_twice(ana, finger, "#menu-dialog")


async def test_forms_still_work_after_a_login_in_another_tab_and_a_slow_one_is_sent_once(arrive):
    ana = await arrive()
    await sign_up(ana, "Stale")
    log_out, language, again = [await ana.new_tab() for _ in range(3)]
    for tab, path in ((log_out, "/account/"), (language, "/"), (again, "/account/log-in"), (ana, "/account/log-in")):
        await tab.visit(path)
    for tab in (ana, again):
        await log_in(tab, "Stale")
        await tab.sees("Stale", "#who")

    assert await make_key(ana, "one")
    sent = """() => [1, 2].map(() => document.querySelector(".new-key").dispatchEvent(
        new SubmitEvent("submit", {bubbles: true, cancelable: true})))"""
    assert await ana.page.evaluate(sent) == [True, False]

    await log_out.button("Log out").click()
    await log_out.sees("You are logged out.")
    await language.choose_language("Español")
    await expect(language["html"]).to_have_attribute("lang", "es")
    forged = await ana.page.request.post(f"{ana.url}/language", form={"language": "en"})
    assert forged.status == 403
    assert 'id="brand"' in await forged.text()
