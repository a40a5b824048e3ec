"""Whoever has a device next gets nothing of the last person's."""

from playwright.async_api import expect

from tests.people.holders import sign_up
from tests.support.player import Player


async def test_a_tab_that_is_handed_over_leads_to_the_door_and_not_to_the_last_childs_hand(arrive):
    tablet = await arrive()
    await tablet.play_the_computer("Wolf")
    await tablet.has_the_turn()
    code = tablet.code
    await tablet.visit()
    await tablet.button("Not you?").click()
    await tablet.visit(f"/r/{code}")
    await tablet.sees("Join as someone else", "#join-screen")
    await expect(tablet["#hand"]).to_have_count(0)

    await tablet["#nickname"].fill("Ana")
    async with tablet.remembered():
        await tablet["#join"].click()
    tab = await tablet.new_tab()
    await tab.visit()
    await tab.button("Ana").click()
    await tab.visit(f"/r/{code}")
    await tab.sees("Continue as Ana")
    await expect(tab.button("Continue as Wolf")).to_have_count(0)


async def test_a_private_link_is_a_pupils_only_if_it_is_kept_for_them_and_a_ban_offers_no_way_back(arrive, server):
    async with Player(server.ws, nickname="Teacher") as teacher:
        await teacher.do({"CreateTournament": {}})
        code, key = teacher.tournament["code"], teacher.tournament["key"]
        ana = await arrive()
        async with ana.remembered():
            await ana.submit_join_form(code, "Ana")
        tab, home = await ana.new_tab(), await ana.new_tab()
        await tab.visit(f"/r/{code}/organise#key={key}")
        await tab.at("tournament")
        await home.visit()
        await home.sees(f"Back to tournament {code.upper()} as Ana")
        await expect(home["#organised a"]).to_have_count(0)
        async with tab.remembered():
            await tab.button("Keep it for Ana").click()
        await home.visit()
        await expect(home["#organised a"]).to_have_count(1)

        await teacher.do({"Ban": "Ana"})
        await ana.sees("The organiser has banned you", "#gone")
        await expect(ana.button("Join again")).to_have_count(0)
        await ana.page.reload()
        await ana.sees("The organiser has banned you")


async def test_logging_out_leaves_no_key_in_the_tab(arrive):
    teacher = await arrive()
    await sign_up(teacher, "Ms Logout")
    await teacher.visit("/tournament/new")
    async with teacher.remembered():
        await teacher.button("Get a code").click()
    (own,) = (await (await teacher.page.request.get(f"{teacher.url}/api/people/own")).json())["tournaments"]
    key, page = own["key"], teacher.page.url
    await teacher.visit(f"/t/{own['id']}#key={key}")
    await teacher.sees("Delete the results")
    assert key not in await teacher.page.content()
    await teacher.visit("/account/")
    await teacher.button("Log out").click()
    await teacher.page.goto(page)
    await teacher.sees("open its private link")
    assert key not in await teacher.page.evaluate("JSON.stringify(sessionStorage)")
