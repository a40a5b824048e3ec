"""Under a path, behind a real proxy. Any request that leaves the path fails these tests."""

import asyncio

import pytest
from playwright.async_api import expect

from lobby.web import assets
from tests.browser.person import LAN_HOST
from tests.people.holders import follow, sign_up
from tests.support.proxies import behind, nginx


@pytest.fixture(scope="module")
def site(chromium, tmp_path_factory):
    with behind(nginx, tmp_path_factory.mktemp("prefix"), "/fish", LAN_HOST) as running:
        yield running


async def test_a_guest_and_an_account_play_a_game(arrive, site, rng):
    ana, ben = [await arrive(site.url, ignore_https_errors=True) for _ in range(2)]
    served = {}
    ana.page.on("response", lambda response: served.update({response.url.partition("?")[0]: response.status}))
    code = await ana.open_room("Ana")
    invite = f"{site.url}/r/{code}"
    assert ana.page.url == invite
    await ana.sees(invite, "#waiting")
    await ana.button("Menu").click()
    await expect(ana["#big-screen-link"]).to_have_attribute("href", f"/fish/r/{code}/tv")
    await ana.visit("/")
    await follow(ana, f"Back to room {code.upper()} as Ana")
    await ana.at("waiting")

    await sign_up(ben, "Ben")
    await ben.page.get_by_label("Room code").fill(invite)
    await ben.button("Join").click()
    await ben.button("Join as Ben").click()
    await ben.at("waiting")
    await ana.configure(rules="little")
    await ana.start(ana, ben)
    await asyncio.gather(ana.play_to_the_end(rng), ben.play_to_the_end(rng))
    assert (await ana["#replay"].get_attribute("href")).startswith("/fish/g/")

    for player in (ana, ben):
        await player.menu("Leave")
        await player.page.wait_for_url(f"{site.url}/")
    await ana.unfold("#record")
    await ana["#recent a"].click()
    await ana.page.wait_for_url(f"{site.url}/g/*")
    await ben.visit("/account/")
    await ben["#past-games a"].click()
    await ben.page.wait_for_url(ana.page.url)

    assert {url for url, status in served.items() if status >= 400} == set()
    static = f"{site.url}/static/{assets.version()}"
    assert {f"{static}/{file}" for file in ("fonts/nunito-latin.woff2", "img/ripples.svg")} < set(served)
    keys = await ana.page.evaluate("Object.keys({...localStorage, ...sessionStorage})")
    assert {key.partition(".")[0] for key in keys} == {"gofish/fish"}


async def test_a_deck_is_made_shared_and_played(arrive, site):
    ana = await arrive(site.url, ignore_https_errors=True)
    await ana.visit("/")
    await follow(ana, "Word decks")
    await follow(ana, "New deck")
    await ana.make_deck("Numbers", "uno\ndos\ntres\ncuatro\ncinco\nseis")
    await ana.sees(f"{site.url}/decks/", "#public-link")
    await follow(ana, "Edit")
    await ana.button("Save the deck").click()
    await ana.button("Play with friends").click()
    await ana.sees("The deck is “Numbers”")


async def test_an_earlier_releases_seats_are_handed_over_and_a_neighbours_is_left_alone(arrive, site):
    ana = await arrive(site.url, ignore_https_errors=True)
    await ana.visit("/how-to-play")
    await ana.page.evaluate("""() => {
        const seats = JSON.stringify([{token: "t", code: "bcdfg", name: "Ana", at: Date.now()}]);
        localStorage["gofish.seats"] = localStorage["gofish/fish.seats"] = seats;
    }""")
    await ana.visit("/r/bcdfg")
    await ana.page.wait_for_function("() => localStorage['gofish/fish.seats'] === 'null'")
    assert "bcdfg" in await ana.page.evaluate("localStorage['gofish.seats']")
