"""Deletes what has expired, whether or not anyone visits. Every web process does so, and a job may run in two at once.

The worker deletes finished games itself (`lobby.storage.sql.retention`), and reads none of these tables.
"""

import asyncio
import logging
from collections.abc import Callable
from time import monotonic
from typing import NoReturn

from asgiref.sync import sync_to_async
from django.db import Error, connection

from lobby.decks import saved
from lobby.decks.media.deletion import Sweeper
from lobby.people import expiry
from lobby.people.deletion import PAUSE_FACTOR
from lobby.realtime.bus.gateway import Unavailable
from lobby.storage.sql import write_ahead_log
from lobby.storage.sql.database_thread import summary
from lobby.web import erasure

log = logging.getLogger(__name__)

FIRST_SECONDS = 60
"""After a start, players are reconnecting."""
EVERY_SECONDS = 3600

JOBS: list[Callable[[], bool]] = [
    expiry.forget_devices,
    expiry.forget_sessions,
    expiry.forget_addresses,
    erasure.erase_unused_classes,
    erasure.erase_leftovers,
    saved.forget_unused,
    Sweeper().forget_unused_media,
    write_ahead_log.empty,
]
"""Each deletes a little, since on SQLite moves wait meanwhile, and returns whether it found anything."""


async def run_regularly() -> NoReturn:
    await asyncio.sleep(FIRST_SECONDS)
    while True:
        await run_once()
        await asyncio.sleep(EVERY_SECONDS)


async def run_once() -> None:
    """A job that fails is tried again next time, and the others still run."""
    for job in JOBS:
        try:
            began = monotonic()
            while await _step(job):
                await asyncio.sleep(PAUSE_FACTOR * (monotonic() - began))
                began = monotonic()
        except (Error, Unavailable) as error:
            log.warning("can't delete what has expired", extra={"job": job.__name__, "reason": summary(error)})
        except Exception:
            log.exception("a bug stopped the deletion of what has expired", extra={"job": job.__name__})


@sync_to_async(thread_sensitive=False)
def _step(job: Callable[[], bool]) -> bool:
    try:
        return job()
    finally:
        connection.close()
