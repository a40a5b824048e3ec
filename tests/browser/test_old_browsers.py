"""Chromium with features taken away, in place of browsers that we can't run."""

from playwright.async_api import expect

from lobby.web import assets


async def test_a_browser_that_is_too_old_gets_a_message_and_loses_only_a_page_that_cannot_work(arrive):
    ana = await arrive()
    await ana.visit()
    await expect(ana["#old-browser"]).to_be_hidden()

    await ana.page.add_init_script("CSS.supports = (test) => !test.includes(':has')")
    await ana.open_room("Ana")
    await ana.sees("This browser is too old")
    await expect(ana["#waiting"]).to_be_visible()

    await ana.page.add_init_script("delete Array.prototype.findLast")
    await ana.visit("/r/zzzzz")
    await ana.sees("This browser is too old")
    await expect(ana["main"]).to_be_hidden()


async def test_every_script_carries_the_version(arrive):
    ana, scripts = await arrive(), set()
    ana.page.on("request", lambda asked: ".js" in asked.url and scripts.add(asked.url.removeprefix(ana.url)))
    await ana.open_room("Ana")
    assert assets.url("built/gofish.js") in scripts
    assert [script for script in scripts if assets.version() not in script] == []
