"""Under daphne a closed socket is a reference cycle, so the server must run the collector to free it."""

import asyncio
import signal
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from gofish_site.server import garbage_collection
from gofish_site.server.garbage_collection import FEWEST_TO_COLLECT
from tests.support.player import Classic, soon
from tests.support.server import Server, eventually

# Python's own collections are turned off, so only the server's can free a cycle.
REPORT_LIVE_OBJECTS = """
import gc, os, pathlib, signal

def report(*_):
    names = [type(each).__name__ for each in gc.get_objects()]
    draft = pathlib.Path({path!r} + ".draft")
    draft.write_text(f"{{names.count('BoundedSocket')}} {{names.count('PlayerConsumer')}}")
    os.replace(draft, {path!r})

gc.disable()
signal.signal(signal.SIGUSR1, report)
"""


async def test_closed_sockets_are_freed_and_open_ones_are_not(tmp_path, in_every_process):
    report = tmp_path / "live-objects"
    in_every_process(REPORT_LIVE_OBJECTS.format(path=str(report)))

    def live_protocols_and_consumers():
        report.unlink(missing_ok=True)
        server.process.send_signal(signal.SIGUSR1)
        return tuple(map(int, eventually(lambda: report.exists() and report.read_text()).split()))

    with Server(tmp_path, program="daphne") as server:
        async with Classic(server.ws) as survivor:
            async with AsyncExitStack() as sockets:
                for _ in range(FEWEST_TO_COLLECT):
                    await sockets.enter_async_context(Classic(server.ws))
                assert live_protocols_and_consumers() == (FEWEST_TO_COLLECT + 1,) * 2
            await soon(lambda: live_protocols_and_consumers() == (1, 1))
            assert await survivor.create()


@pytest.mark.parametrize(
    ("closed", "still_open", "collections"), [(99, 0, 0), (100, 0, 1), (400, 500, 0), (500, 500, 1)]
)
async def test_a_collection_waits_until_closed_sockets_are_as_many_as_open_ones(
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
