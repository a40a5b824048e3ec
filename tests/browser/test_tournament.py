"""A whole lesson: the organiser, a projector, a phone, and programs as the rest of the class."""

from contextlib import AsyncExitStack
from random import Random

from playwright.async_api import expect

from tests.browser.person import DESKTOP, MY_TURN
from tests.browser.test_accessibility import NARROW, check
from tests.support.player import Player

__all__ = ["check"]
WORDS = "chat\nchien\nlapin\ncheval\noiseau\nvache"


async def test_a_lesson_from_the_home_page_to_the_podium(arrive, server, check):
    teacher, projector = await arrive(viewport=DESKTOP), await arrive(viewport={"width": 1280, "height": 720})
    ana = await arrive(viewport=NARROW)
    await teacher.visit()
    await teacher.page.get_by_role("link", name="Tournament One code").click()
    await teacher["#create-name"].fill("French <b>")
    await teacher.button("Get a code").click()
    await teacher.at("tournament")
    code = (await teacher["#tournament-invitation .big-code"].inner_text()).lower()
    await teacher.button("Tables and rounds").click()
    await teacher["#options-name"].fill("Cancelled")
    await teacher.button("Close").click()
    await teacher.button("Tables and rounds").click()
    await teacher["[name=table_size]"].select_option("2")
    await teacher["[name=rounds]"].select_option("2")
    await teacher.button("Done").click()
    await teacher.button("Cards and rules").click()
    await teacher.page.get_by_role("radio", name="Our own words").check()
    await teacher.button("New deck").click()
    await teacher.make_deck("Animaux", WORDS)
    await teacher.button("Done").click()
    await teacher.sees("Tables of 2 · 2 rounds · “Animaux”")

    # The set-up can be made the day before: the home page leads back to it.
    await teacher.visit()
    await teacher.page.get_by_role("link", name="French <b>").click()
    await projector.visit(f"/r/{code}/tv")
    await ana.submit_join_form(code, "Rude")
    await ana.sees("You're in!")
    await teacher.button("Rude").click()
    await teacher["#new-name"].fill("Ana")
    await teacher.button("Rename").click()
    await ana.sees("Ana", "#own-place")

    async with AsyncExitStack() as stack:

        async def enter(name):
            player = await stack.enter_async_context(Player(server.ws, nickname=name))
            await player.do({"JoinLobby": code})

        for name in ("Ben", "Cy", "W" * 20):
            await enter(name)
        await projector.sees("4 players")
        await teacher.button("Start round 1").click()
        await ana.at("table")
        await expect(projector[".table-cards > li"]).to_have_count(2)
        await ana.button("Menu").click()
        menu = await ana["#menu-dialog .menu > :visible"].all_inner_texts()
        assert [item.split()[0] for item in menu] == ["Players", "Use", "Log", "Leave"]
        await ana.button("Close").click()
        await enter("Late")
        await teacher.button("Seat 1 latecomer").click()
        await teacher.sees("Table 3")
        await check(teacher, "the tables")

        await teacher.button("Pause all").click()
        await ana.sees("The organiser has paused the game.")
        await teacher[".table-cards > li"].filter(has_text="Ana").get_by_role("button").click()
        await teacher.at("table")
        assert await ana.hand() != []
        assert await teacher.hand() == []
        await teacher.button("All tables").click()
        await teacher.button("Resume").click()
        await teacher.button("Stop now").click()
        await teacher.button("Score the games as they stand").click()
        await ana.sees("scored as it stood", "#result")
        await ana.sees("of 5", ".own-standing")
        await check(ana, "between rounds")

        # A closed tab, and then a reload at the next table.
        closed, ana = ana, await ana.new_tab()
        await closed.page.close()
        await ana.visit(f"/r/{code}")
        await ana.button("Continue as Ana").click()
        await ana.sees("After round 1 of 2")
        await teacher.button("Start round 2").click()
        await ana.at("table")
        await ana.page.reload()
        await ana.sees("Round 2 of 2", "#table-round")
        assert ana.code == code

        # The private link opens the same controls elsewhere, and leaves no key on the screen.
        await teacher.button("Private link").click()
        assert "#key=" not in await teacher.page.content()
        await teacher.button("Show the link").click()
        link = await teacher["#private-link .address"].inner_text()
        phone = await arrive(viewport=NARROW)
        await phone.page.goto(link)
        await phone.button("Stop now").click()
        await phone.button("Score the games as they stand").click()
        assert phone.page.url == f"{server.url}/r/{code}/organise"
        await expect(projector["#podium"]).to_be_visible()
        await expect(ana.page.get_by_role("link", name="See the results")).to_be_visible()

    await phone["#entrants button"].filter(has_text="Ana").click()
    await phone.button("Remove Ana").click()
    await ana.sees("The organiser removed you from the tournament.")
    await expect(projector["#entrants .tag"]).to_have_count(0)
    await ana.button("Join again as Ana").click()
    await ana.sees("The tournament is over.", "#join-error")

    await phone.page.get_by_role("link", name="Use this set-up again").click()
    await phone.button("Get a code").click()
    await phone.sees("Tables of 2 · 2 rounds · “Animaux”")
    assert code not in phone.page.url


async def test_the_organiser_mends_a_lessons_slips(arrive, server, check):
    teacher, ana, rude, again = [await arrive(viewport=NARROW) for _ in range(4)]
    projector = await arrive(viewport={"width": 1280, "height": 720})
    await teacher.visit("/tournament/new")
    await teacher.button("Get a code").click()
    code = (await teacher["#tournament-invitation .big-code"].inner_text()).lower()
    await projector.visit(f"/r/{code}/tv")
    for pupil, name in (ana, "Ana"), (rude, "Rude"):
        await pupil.submit_join_form(code, name)
        await pupil.sees("You're in!")
    await teacher.button("Start round 1").click()
    await projector.sees(f"/r/{code}", "#late-code")

    await teacher["#entrants button"].filter(has_text="Rude").click()
    await teacher["#new-name"].fill("Ben")
    await teacher.button("Rename").click()
    await ana.sees("Ben", "#opponents")
    while not ana.commands("Hook"):
        for pupil in (ana, rude):
            if await pupil[MY_TURN].count():
                await pupil.ask(Random(0))
    assert ana.commands("Hook")[0]["body"]["Hook"]["target_name"] == "Rude"
    assert "Rude" not in await ana.page.content()

    await teacher.button("Pause all").click()
    await ana.sees("The organiser has paused the game.")
    hand = ana.room["game"]["hand"]
    await ana.menu("Leave the tournament")
    await ana.page.get_by_role("link", name="as Ana").click()
    await ana.at("table")
    assert ana.room["game"]["hand"] == hand
    await ana.page.close()
    await again.submit_join_form(code, "Ana")
    await teacher["#entrants button"].filter(has_text="Ana 2").click()
    await teacher["[name=into]"].select_option("Ana")
    await check(teacher, "an entrant")
    await teacher.button("Merge").click()
    await again.at("table")
    await expect(teacher["#entrants li"]).to_have_count(2)
    assert again.room["game"]["hand"] == hand

    async with AsyncExitStack() as stack:
        for _ in range(2):
            tab = await stack.enter_async_context(Player(server.ws, nickname="Troll", browser="one-laptop"))
            await tab.do({"JoinLobby": code})
        await teacher["#entrants button"].filter(has_text="Troll 2").click()
        await teacher.button("Ban all 2 on their device").click()
        await expect(teacher["#entrants li"]).to_have_count(2)
    assert "Troll" not in await teacher.page.content()
    await teacher.button("Banned players").click()
    await teacher.button("Let Troll 2 back in").click()

    await teacher.button("Stop now").click()
    await teacher.button("Don't count this round").click()
    await projector.sees("Round 1 doesn't count")
    await teacher.button("Results").click()
    await teacher.page.get_by_label("Round 1").click()
    await projector.sees("Standings")
    async with teacher.page.context.expect_page() as opened:
        await teacher.button("Open the results").click()
    await expect((await opened.value).locator(".standings")).to_contain_text("Ben")
    await teacher.button("Close").click()
