"""Keeps Python's garbage collector from pausing every table more often than it must."""

import asyncio
import gc
from typing import NoReturn

from lobby.bus.gateway import Gateway

COLLECT_SECONDS = 2
FEWEST_TO_COLLECT = 100


def raise_thresholds() -> None:
    """With thousands of sockets, full collections at Python's default thresholds are most of the tail latency."""
    gc.freeze()
    gc.set_threshold(50_000, 100, 100)


async def collect_closed_sockets(gateway: Gateway) -> NoReturn:
    """In daphne a closed socket is a reference cycle, which only a full collection frees.

    A full collection pauses every table, so wait until half the sockets in memory are closed ones.
    """
    collected = 0
    while True:
        closed = gateway.closed  # Read before the wait, since daphne holds on to a closed socket for a second.
        await asyncio.sleep(COLLECT_SECONDS)
        if closed - collected >= max(FEWEST_TO_COLLECT, len(gateway.clients)):
            gc.collect()
            collected = closed
