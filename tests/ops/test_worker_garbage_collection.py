"""The worker's own process collects young objects by the clock, and old ones rarely."""

import asyncio
import gc
import weakref

import pytest

from lobby.worker import garbage_collection
from tests.support.player import soon
from tests.support.table import Table


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
def on_demand(monkeypatch):
    monkeypatch.setattr(garbage_collection, "YOUNG_EVERY_SECONDS", 0.01)
    gc.collect()
    with garbage_collection.on_demand_only():
        yield
    gc.unfreeze()


async def test_a_young_cycle_is_freed_soon_and_an_old_one_by_a_full_collection(on_demand):
    old = weakref.ref(Cycle())
    collector = asyncio.create_task(garbage_collection.collect_regularly())
    await asyncio.sleep(0)
    young = weakref.ref(Cycle())
    await soon(lambda: young() is None)
    collector.cancel()
    assert old()
    garbage_collection.collect_everything()
    assert old() is None


def test_rooms_that_are_played_in_and_closed_leave_no_cycles(on_demand):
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
    assert not [kind for kind in kinds if kind.__module__.startswith(("lobby.", "game."))]
