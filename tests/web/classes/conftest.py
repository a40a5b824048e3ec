import pytest

from tests.support.classes import teacher
from tests.support.web import PASSWORD


@pytest.fixture
def reed(client, transactional_db):
    """A browser in which the teacher is logged in."""
    client.post("/account/log-in", {"username": teacher().name, "password": PASSWORD})
    return client
