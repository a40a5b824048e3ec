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
BLOCKS_EACH = 500
"""About what a socket or a room holds after some games, in Python's allocations."""


@contextmanager
def on_demand_only() -> Iterator[None]:
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


async def collect_regularly(sockets_and_rooms: Callable[[], int]) -> NoReturn:
    """What exists when this starts is left to `collect_everything`."""
    gc.freeze()
    kept = sys.getallocatedblocks()
    with on_demand_only():
        while True:
            for _ in range(TICKS_A_CHECK):
                await asyncio.sleep(YOUNG_SECONDS)
                gc.collect(1)
            if sys.getallocatedblocks() > kept * ALLOWED_GROWTH + sockets_and_rooms() * BLOCKS_EACH:
                gc.collect()
                kept = sys.getallocatedblocks()


def collect_everything() -> None:
    gc.unfreeze()
    gc.collect()
