import asyncio
from types import SimpleNamespace

import pytest

from gofish_site.server import garbage_collection


@pytest.mark.parametrize(
    ("closed", "still_open", "collections"), [(99, 0, 0), (100, 0, 1), (400, 500, 0), (500, 500, 1)]
)
async def test_closed_sockets_are_collected_once_they_are_as_many_as_the_open(
    monkeypatch, closed, still_open, collections
):
    calls = []
    monkeypatch.setattr(garbage_collection, "COLLECT_SECONDS", 0)
    monkeypatch.setattr(garbage_collection, "gc", SimpleNamespace(collect=lambda: calls.append(1)))
    task = asyncio.create_task(
        garbage_collection.collect_closed_sockets(SimpleNamespace(closed=closed, clients=range(still_open)))
    )
    for _ in range(10):
        await asyncio.sleep(0)
    task.cancel()
    assert len(calls) == collections
