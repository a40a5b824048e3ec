"""Runs the garbage collector of a worker or a web process so that it never pauses the tables for long.

Python collects the young when allocations outnumber deallocations. A busy server's are in balance, so the young would
grow to hold most rooms, and then pause them all. Here they are collected by the clock instead.

A full collection walks every socket and room, which make no reference cycles. It finds little but the cycles of pages
that were being served at a tick, so it waits until those have added up.
"""

import asyncio
import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

YOUNG_SECONDS = 0.5
TICKS_A_CHECK = 60
"""Counting the memory in use takes milliseconds itself."""
ALLOWED_GROWTH = 1.25
SOCKET_BLOCKS, ROOM_BLOCKS = 500, 1000
"""Of Python's allocations. They are generous, since too small a share makes a pause that frees nothing."""


@contextmanager
def on_demand_only() -> Iterator[None]:
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


async def collect_regularly(sockets_and_rooms: Callable[[], tuple[int, int]]) -> NoReturn:
    """What exists when this starts is left to `collect_everything`."""
    gc.freeze()
    kept = sys.getallocatedblocks()
    with on_demand_only():
        while True:
            for _ in range(TICKS_A_CHECK):
                await asyncio.sleep(YOUNG_SECONDS)
                gc.collect(1)
            sockets, rooms = sockets_and_rooms()
            if sys.getallocatedblocks() > kept * ALLOWED_GROWTH + sockets * SOCKET_BLOCKS + rooms * ROOM_BLOCKS:
                gc.collect()
                kept = sys.getallocatedblocks()


def collect_everything() -> None:
    gc.unfreeze()
    gc.collect()
