import pytest

from tests.sim.slow_table import SlowTable
from tests.storage.real_store import RealStore


@pytest.fixture
def store(transactional_db):
    with RealStore() as store:
        yield store


@pytest.fixture
def table(store):
    """On the real database."""
    return SlowTable(store=store)
