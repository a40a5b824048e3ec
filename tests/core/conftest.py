import pytest

from tests.support.table import Table


@pytest.fixture
def table():
    return Table()
