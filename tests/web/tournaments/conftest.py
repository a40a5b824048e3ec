import pytest

from lobby.realtime.bus.gateway import Gateway
from lobby.web.tournaments import sheets
from tests.browser.conftest import arrive, chromium
from tests.browser.test_accessibility import check
from tests.support.table import Table
from tests.web.tournaments.stored import DatabaseStore, Worker

__all__ = ["arrive", "check", "chromium"]


@pytest.fixture
def table(db, monkeypatch):
    """A hand-wound worker that stores in the test's database, and answers the calls of pages."""
    table = Table(store=DatabaseStore())
    monkeypatch.setattr(Gateway, "current", Worker(table), raising=False)
    for cache in vars(sheets).values():  # Each test's worker draws the same ids at the same times.
        if hasattr(cache, "cache_clear"):
            cache.cache_clear()
    return table
