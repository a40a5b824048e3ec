"""A closed socket is freed with no garbage collection, and a full collection is rare."""

import asyncio
import signal
from contextlib import AsyncExitStack
from types import SimpleNamespace

import pytest

from gofish_site.server import garbage_collection
from gofish_site.server.garbage_collection import BLOCKS_A_SOCKET, TICKS_A_CHECK
from tests.support.player import Classic, soon
from tests.support.server import Server, eventually

# With no collections at all, whatever is in a reference cycle stays.
REPORT_LIVE_OBJECTS = """
import gc, os, pathlib, signal

def report(*_):
    names = [type(each).__name__ for each in gc.get_objects()]
    draft = pathlib.Path({path!r} + ".draft")
    draft.write_text(" ".join(str(names.count(name)) for name in ("BoundedSocket", "PlayerConsumer", "BoundedRequest")))
    os.replace(draft, {path!r})

gc.disable()
gc.collect = lambda *_: 0
signal.signal(signal.SIGUSR1, report)
"""


async def test_closed_sockets_are_freed_and_open_ones_are_not(tmp_path, in_every_process):
    report = tmp_path / "live-objects"
    in_every_process(REPORT_LIVE_OBJECTS.format(path=str(report)))

    def live_protocols_consumers_and_requests():
        report.unlink(missing_ok=True)
        server.process.send_signal(signal.SIGUSR1)
        return tuple(map(int, eventually(lambda: report.exists() and report.read_text()).split()))

    with Server(tmp_path, program="daphne") as server:
        async with Classic(server.ws) as survivor:
            async with AsyncExitStack() as sockets:
                clients = [await sockets.enter_async_context(Classic(server.ws)) for _ in range(10)]
                for client in clients:
                    await client.create()
                assert live_protocols_consumers_and_requests()[:2] == (11, 11)
                clients[0].socket.transport.abort()
            await soon(lambda: live_protocols_consumers_and_requests() == (1, 1, 0))
            assert await survivor.create()


@pytest.mark.parametrize(
    ("sockets", "blocks", "full_collections"),
    [(0, 1250, 0), (0, 1251, 1), (10, 1250 + 10 * BLOCKS_A_SOCKET, 0), (10, 1251 + 10 * BLOCKS_A_SOCKET, 1)],
)
async def test_a_full_collection_waits_for_growth_that_the_sockets_do_not_explain(
    monkeypatch, sockets, blocks, full_collections
):
    generations = []
    collector = SimpleNamespace(collect=lambda generation=2: generations.append(generation))
    memory = SimpleNamespace(getallocatedblocks=lambda: blocks if generations else 1000)
    monkeypatch.setattr(garbage_collection, "YOUNG_SECONDS", 0)
    monkeypatch.setattr(garbage_collection, "gc", collector)
    monkeypatch.setattr(garbage_collection, "sys", memory)
    task = asyncio.create_task(garbage_collection.collect_garbage(range(sockets)))
    for _ in range(3 * TICKS_A_CHECK):
        await asyncio.sleep(0)
    task.cancel()
    assert generations.count(2) == full_collections
