"""The worker's way to the database: one thread, one lasting connection."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import Error, connection

from lobby.core.answers import Answer
from lobby.journal.batch import Batch, Deposed, StoreFailed
from lobby.journal.formats import StoredRoom
from lobby.operations import figures
from lobby.store import lease, rows, unstorable

log = logging.getLogger(__name__)
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

RENEW_SECONDS = 1.0
WATCH_SECONDS = 0.5
LOOKS_BEFORE_TAKEOVER = 10
"""A standby counts its own looks at an unchanged lease, so the machines' clocks needn't agree."""
_TIME_OUTS = "SET lock_timeout = '3s'; SET idle_in_transaction_session_timeout = '5s'"
"""On PostgreSQL, so that a worker neither waits for a frozen one's locks nor, frozen itself, keeps its own."""


class DatabaseStore:
    """Django's shared sync thread is no use here: one slow page would hold up every move."""

    def __init__(self) -> None:
        self.epoch = 0
        self._thread = ThreadPoolExecutor(1, "store")

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        def guarded() -> T:
            try:
                if connection.connection is None and connection.vendor == "postgresql":
                    connection.cursor().execute(_TIME_OUTS)
                return work(*arguments)
            except Error as error:
                connection.close()
                raise StoreFailed(unstorable.summary(error)) from error

        return await asyncio.get_running_loop().run_in_executor(self._thread, guarded)

    async def load(self) -> tuple[list[StoredRoom], list[Answer]]:
        return await self.run(rows.load)

    async def commit(self, batch: Batch) -> None:
        """Raises `Unstorable` if the fault is the batch's own."""
        began = time.perf_counter()
        try:
            await self.run(_commit, self.epoch, batch)
        except Exception:
            figures.COMMIT_FAILURES.inc()
            raise
        figures.COMMIT_SECONDS.observe(time.perf_counter() - began)

    async def acquire(self, *, wait: bool) -> None:
        """Become the worker that writes: at once, or when the present one has let go or gone quiet."""
        last, looks = None, 0
        while True:
            seen = await self.run(lease.read)
            taken = wait and seen.held and seen.epoch != self.epoch
            if last is None and taken:
                log.info("standing by")
            looks = looks + 1 if last == (seen.epoch, seen.beat) else 0
            last = (seen.epoch, seen.beat)
            free = not taken or looks >= LOOKS_BEFORE_TAKEOVER
            if free and (epoch := await self.run(lease.take, seen)):
                self.epoch = epoch
                return
            await asyncio.sleep(WATCH_SECONDS)

    async def renew(self) -> None:
        await self.run(lease.renew, self.epoch)

    async def close(self) -> None:
        """Runs after any commit still in flight, since cancelling the wait for one doesn't stop it."""
        try:
            await self.run(lease.release, self.epoch)
        except StoreFailed as error:
            log.warning("couldn't release the lease", extra={"reason": str(error)})
        await self.run(lambda: connection.close())
        self._thread.shutdown()


def _commit(epoch: int, batch: Batch) -> None:
    try:
        rows.commit(epoch, batch)
    except Exception as error:
        if isinstance(error, Deposed) or not unstorable.blames_the_data(error):
            raise
        for code, reason in unstorable.set_aside_culprits(epoch, batch).items():
            log.error("room set aside", extra={"room": code, "reason": reason})
        raise unstorable.Unstorable(unstorable.summary(error)) from None
