"""A whole game in Firefox and in WebKit. Every other browser test uses Chromium."""

import pytest

from tests.browser import webdriver
from tests.support.server import FixedDealServer, eventually

# Scripts can't run before a page's own here, as they can in Playwright, so only later errors are caught.
WATCH = """
window.problems = [];
addEventListener("error", (error) => problems.push(error.message));
addEventListener("unhandledrejection", (error) => problems.push(String(error.reason)));
addEventListener("securitypolicyviolation", (error) => problems.push(error.violatedDirective));
"""


def tap(browser, selector):
    """The page is made to forget the last tap, or it would take this one for the second of a double tap."""
    browser.run("sessionStorage.removeItem('gofish.tap')")
    browser.click(selector)


def ask(browser):
    def turn():
        return browser.run("return document.getElementById('table')?.dataset.turn")

    before = turn()
    for row in ("#opponents", "#hand"):
        if turn() == before and browser.shows(f"{row} [aria-disabled=false]"):
            tap(browser, f"{row} [aria-disabled=false]")
    eventually(lambda: turn() != before or browser.shows("#result"), "the ask to be answered")


@pytest.mark.parametrize("launch", [webdriver.firefox, webdriver.webkit])
def test_a_game_is_played_and_replayed(launch, tmp_path):
    with FixedDealServer(tmp_path) as server, launch(tmp_path) as browser:
        browser.visit(server.url)
        browser.run("localStorage['gofish.pace'] = 0")
        browser.run("""localStorage['gofish.computer'] = '{"level": "easy", "bots": 2, "rules": "little"}'""")
        browser.type("#nickname", "Ana")
        tap(browser, "#play-computer")
        eventually(lambda: browser.shows("#table, #result"), "the deal")
        browser.run(WATCH)
        while eventually(lambda: browser.shows("#table:not([data-step=wait]), #result"), "a turn or the result"):
            if browser.shows("#result"):
                break
            ask(browser)
        assert "Ana" in browser.text("#result")
        assert browser.run("return window.problems") == []

        browser.visit(browser.run("return document.getElementById('replay').href"))
        tap(browser, "#forward")
        assert "Ask 1 of" in browser.text("#replay-caption")
