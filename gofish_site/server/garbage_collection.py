"""Runs a web process's garbage collector so that it never pauses the tables for long.

A collection takes as long as it has objects to look at, which at 10,000 sockets is hundreds of milliseconds for a full
one. Python collects the young when allocations outnumber deallocations, and a busy server's are in balance, so the
young would grow as numerous as the old. Here they are collected by the clock instead.

Sockets and rooms make no reference cycles, so little that reaches old age needs the collector: mostly the cycles of a
page that was being served at a tick. A full collection waits until those have added up.
"""

import asyncio
import gc
import sys
from collections.abc import Sized
from typing import NoReturn

YOUNG_SECONDS = 0.5
TICKS_A_CHECK = 60
"""Counting the memory in use takes milliseconds itself."""
ALLOWED_GROWTH = 1.25
BLOCKS_A_SOCKET = 500
"""About what a socket and its share of a room hold after some games, in Python's allocations."""
NEVER = 2**30


def raise_thresholds() -> None:
    """Between ticks, Python may still collect the youngest generation, but no other."""
    gc.freeze()
    gc.set_threshold(20_000, NEVER, NEVER)


async def collect_garbage(sockets: Sized) -> NoReturn:
    kept = sys.getallocatedblocks()
    while True:
        for _ in range(TICKS_A_CHECK):
            await asyncio.sleep(YOUNG_SECONDS)
            gc.collect(1)
        if sys.getallocatedblocks() > kept * ALLOWED_GROWTH + len(sockets) * BLOCKS_A_SOCKET:
            gc.collect()
            kept = sys.getallocatedblocks()
