"""Pupils on a shared tablet, on a phone and with no card, from their first scan to the end of a lesson."""

import csv
import io
import re

from playwright.async_api import expect

from tests.browser.person import DESKTOP
from tests.browser.test_accessibility import NARROW, check
from tests.people.holders import sign_up

__all__ = ["check"]
LONG = "Maximiliana Wolkenstein-Rodenegg"
NOTE_ALIASES = """new MutationObserver(() => {
  window.sawAlias ||= /(?<![(])(Fox|Panda|Frog|Owl)/.test(document.querySelector(".layout")?.textContent);
}).observe(document, { subtree: true, childList: true, characterData: true })"""


async def test_pupils_come_in_by_card_or_by_their_teachers_word_and_play_under_their_own_names(arrive, check):
    teacher = await arrive(viewport=DESKTOP)
    tablet, phone, spare = [await arrive(viewport=NARROW) for _ in range(3)]
    await sign_up(teacher, "Ms Lesson")
    await teacher.visit("/classes/new")
    await teacher["[name=name]"].fill("Year 3")
    await teacher["[name=pupils]"].fill(f"Ana\n{LONG}\nAna\nFinn")
    await teacher["main button.primary"].click()
    await teacher.page.wait_for_url(lambda url: not url.endswith("/new"))
    class_page = teacher.page.url.removeprefix(teacher.url).removesuffix("/cards")
    await teacher.visit(f"{class_page}/homework/new?deck=animals")
    await teacher.button("Set the homework").click()
    await teacher.page.wait_for_url(lambda url: "/new" not in url)
    sheet = await teacher.page.evaluate("async path => (await fetch(path)).text()", f"{class_page}/pupils.csv")
    ana, other_ana, _, long = (row["code"] for row in csv.DictReader(io.StringIO(sheet)))

    addresses = []
    for device in (tablet, phone):
        device.page.on("request", lambda request: addresses.append(request.url.partition("#")[0]))
    await tablet.visit(f"/pupil#{long}")
    await tablet.sees(f"Hello, {LONG}!")
    assert tablet.page.url.endswith("/pupil")
    await tablet.button("That's me!").click()
    await tablet.sees(LONG, "#who")
    await tablet["[name=code]"].fill(ana[:-1])
    await tablet.button("Join").click()
    await tablet.sees("That code doesn't work")
    await tablet["[name=code]"].fill(ana.lower().replace("-", " "))
    await tablet.button("Join").click()
    await tablet.sees("Ana", "#who")
    await expect(tablet["#own-work a[href*='/homework/']"]).to_have_count(2)
    await check(tablet, "home")
    await phone.visit(f"/pupil#{other_ana}")
    await phone.button("That's me!").click()
    await phone.sees("Ana", "#who")

    await teacher.visit(class_page)
    await teacher.button("Start a lesson").click()
    await teacher.sees("4 pupils are missing")
    code = await teacher["#tournament-invitation .big-code"].inner_text()
    await teacher.button("Show on a big screen").click()
    async with teacher.page.context.expect_page() as opened:
        await teacher.button("Open it on this computer").click()
    projector = type(teacher)(await opened.value, teacher.url, teacher.problems)
    await teacher.button("Close").click()
    await phone.page.add_init_script(NOTE_ALIASES)
    await phone["[name=code]"].fill(code)
    await phone.button("Join").click()
    await phone.sees("Ana (Frog)", "#own-place")
    await tablet.visit()
    await tablet["#other-pupils a"].filter(has_text="Join the lesson").click()
    await tablet.sees(LONG, "#own-place")
    sister = await tablet.new_tab()
    await sister.visit(f"/r/{code}")
    await sister.button("Join as Ana").click()
    await sister.sees("Ana (Fox)", "#own-place")

    await spare.visit(f"/r/{code}/tv")
    await spare.sees("from the teacher's page")
    await spare.visit(f"/r/{code}")
    await spare["[name=code]"].fill(ana[:4])
    await spare.button("Join").click()
    await spare.sees("That code doesn't work", "#lesson-door")
    await spare.button("I have no card").click()
    number = await spare[".big-code"].inner_text()
    await teacher.button(f"Who has number {number}?").click()
    await teacher["#waiting-device-dialog"].get_by_role("button", name="Finn").click()
    await spare.sees("Finn", "#own-place")
    await teacher.sees("Everyone is here")
    await teacher.button("Ana (Fox)").click()
    await teacher.button("Remove Ana (Fox)").click()
    await sister.sees("The organiser removed you")
    await teacher.sees("1 pupil is missing")

    await teacher.button("Start round 1").click()
    await projector.sees("Ana (Frog)", "#tables")
    await phone.sees("Finn", "#opponents")
    assert not await phone.page.evaluate("window.sawAlias")
    await phone.page.reload()
    await phone.sees("Finn", "#opponents")
    assert not await phone.page.evaluate("window.sawAlias")
    desk = await teacher.new_tab()
    await desk.visit(class_page)
    await desk.page.get_by_role("link", name="Finn").first.click()
    await desk.page.get_by_role("link", name="Rename the pupil").click()
    await desk["[name=name]"].fill("Fionn")
    async with desk.page.expect_navigation():
        await desk["[name=name]"].press("Enter")
    await phone["body"].dispatch_event("visibilitychange")
    await phone.sees("Fionn", "#opponents")
    await teacher.button("Finish").click()
    await teacher.button("Score the games as they stand").click()
    await phone.sees("The lesson is over.")
    again = await tablet.new_tab()
    await again.visit(f"/r/{code}")
    await again.button(f"Join as {LONG}").click()
    await again.sees(LONG, "#own-place")
    await phone.page.get_by_role("link", name="See the results").click()
    await phone.sees(LONG, ".standings")
    await expect(teacher.page.get_by_role("link", name="Back to the class")).to_have_attribute("href", class_page)
    assert not any(name in str(each.sent) for each in (teacher, tablet, phone, spare) for name in ("Ana", "Finn", LONG))
    assert not any(
        each[:9].lower().replace("-", "") in re.sub(r"[-+]", "", url.lower())
        for each in (ana, other_ana, long)
        for url in addresses
    )
