import pytest

from tests.recovery.real_store import RealStore
from tests.sim.slow_table import SlowTable


@pytest.fixture
def store(transactional_db):
    with RealStore() as store:
        yield store


@pytest.fixture
def table(store):
    """On the real database."""
    return SlowTable(store=store)
