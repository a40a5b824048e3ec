"""These fixtures use Playwright's async API, since the sync one leaves a loop running that breaks other tests."""

from random import Random

import pytest
from playwright.async_api import async_playwright

from tests.browser.person import CHROMIUM_FLAGS, Person
from tests.support.server import FixedDealServer
from tests.support.tools import require


@pytest.fixture(scope="session")
def chromium():
    return require("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def server(chromium, tmp_path_factory):
    """Shared by the tests that need no settings of their own."""
    with FixedDealServer(tmp_path_factory.mktemp("browser")) as running:
        yield running


@pytest.fixture
async def arrive(chromium, request):
    """`await arrive()` gives a new Person. A script error, blocked resource or off-site request fails the test."""
    problems = []
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=CHROMIUM_FLAGS)

        async def person(url=None, **options):
            return await Person.arrive(browser, url or request.getfixturevalue("server").url, problems, **options)

        yield person
        await browser.close()
    assert problems == []


@pytest.fixture
def rng():
    return Random(7)
