"""Sockets and rooms are freed with no garbage collection, young cycles soon, and old ones once they have added up."""

import asyncio
import gc
import signal
import sys
import weakref
from contextlib import AsyncExitStack

import pytest

from gofish_site.server import lifecycle
from lobby.realtime.worker import garbage_collection
from tests.support.player import Classic, soon
from tests.support.server import PATIENCE_SECONDS, Server, eventually
from tests.support.table import Table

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


def test_rooms_that_are_played_in_and_closed_leave_no_cycles():
    gc.collect()
    with garbage_collection.on_demand_only():
        kinds = kinds_of_garbage_from_a_game()
    assert not [kind for kind in kinds if kind.__module__.startswith(("lobby.", "game."))]


def kinds_of_garbage_from_a_game():
    table = Table()
    guests = table.room(2)
    for body in ({"AddBot": {"level": "hard"}}, {"SetHelper": {"name": "Ana", "on": True}}, "StartGame"):
        guests[0].must(body)
    assert guests[1].do("LastRound") == "not_leader"
    table.play_out(*guests)
    for guest in guests:
        guest.must("LeaveLobby")
    assert not table.state.directory.rooms
    gc.set_debug(gc.DEBUG_SAVEALL)
    gc.collect()
    gc.set_debug(0)
    kinds = {type(each) for each in gc.garbage}
    gc.garbage.clear()
    return kinds


class Cycle:
    def __init__(self, objects=0):
        self.itself, self.held = self, [object() for _ in range(objects)]


@pytest.fixture
async def held(monkeypatch):
    """Runs the real collector, on a faster clock, for a process that holds this many sockets and rooms."""
    monkeypatch.setattr(garbage_collection, "YOUNG_SECONDS", 0)
    monkeypatch.setattr(garbage_collection, "TICKS_A_CHECK", 1)
    held = {"sockets": 0, "rooms": 0}
    collector = asyncio.create_task(garbage_collection.collect_regularly(held.values))
    await asyncio.sleep(0)
    yield held
    collector.cancel()
    await asyncio.wait([collector])
    gc.unfreeze()


async def young_collections():
    """Returns once three new cycles in turn have been freed."""
    async with asyncio.timeout(PATIENCE_SECONDS):
        for _ in range(3):
            freed = asyncio.Event()
            weakref.finalize(Cycle(), freed.set)
            await freed.wait()


async def test_old_cycles_are_freed_only_once_they_have_added_up(held):
    small = Cycle()
    await young_collections()
    small = weakref.ref(small)
    await young_collections()
    assert small()

    large = Cycle(sys.getallocatedblocks())
    gc.collect(1)  # As if it had been in use at a tick.
    large = weakref.ref(large)
    await young_collections()
    assert (small(), large()) == (None, None)


@pytest.mark.parametrize(("kind", "blocks_each"), [("sockets", 100), ("rooms", 800)])
async def test_memory_that_is_in_use_brings_no_full_collection_until_its_holders_have_gone(held, kind, blocks_each):
    memory = Cycle(sys.getallocatedblocks())
    held[kind] = len(memory.held) // blocks_each
    await young_collections()
    memory = weakref.ref(memory)
    await young_collections()
    assert memory()

    held[kind] = 0
    await young_collections()
    assert memory() is None


async def test_what_an_earlier_term_of_the_worker_recovered_is_freed():
    recovered = Cycle()
    collector = asyncio.create_task(garbage_collection.collect_regularly(lambda: (0, 0)))
    await asyncio.sleep(0)
    collector.cancel()
    await asyncio.wait([collector])
    recovered = weakref.ref(recovered)
    garbage_collection.collect_everything()
    assert (recovered(), gc.isenabled()) == (None, True)


async def test_a_process_with_its_own_worker_allows_for_the_memory_of_rooms_as_well_as_of_sockets(connect):
    gc.collect()  # Or an earlier test's worker, with its rooms, could go between the two counts.
    _, rooms = lifecycle.sockets_and_rooms()
    socket = await connect()
    await socket.hello()
    await socket.command("1", "CreateLobby")
    assert lifecycle.sockets_and_rooms() == (1, rooms + 1)
