"""Runs the garbage collector of a worker that has a process to itself.

Python collects when allocations outnumber deallocations. A busy worker's are in balance, so the young generation would
grow to hold most rooms, and then pause them all. And a full collection walks every room, to find next to nothing: the
core makes no reference cycles. So the young are collected by the clock, and the old once a day.
"""

import asyncio
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

YOUNG_EVERY_SECONDS = 1
YOUNG_BETWEEN_FULL = 86_400


@contextmanager
def on_demand_only() -> Iterator[None]:
    """Around one term as the worker, from before recovery."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


async def collect_regularly() -> NoReturn:
    while True:
        for _ in range(YOUNG_BETWEEN_FULL):
            gc.freeze()
            await asyncio.sleep(YOUNG_EVERY_SECONDS)
            gc.collect()  # Of what isn't frozen, which is what has been made since.
        collect_everything()


def collect_everything() -> None:
    gc.unfreeze()
    gc.collect()
