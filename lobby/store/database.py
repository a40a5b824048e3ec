"""The worker's way to the database: one thread, one lasting connection."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import Error, connection

from lobby.core.answers import Answer
from lobby.journal.batch import Batch, StoreFailed
from lobby.journal.formats import StoredRoom
from lobby.store import lease, rows

log = logging.getLogger(__name__)
T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

RENEW_SECONDS = 1.0
WATCH_SECONDS = 0.5
LOOKS_BEFORE_TAKEOVER = 10
"""A standby counts its own looks at an unchanged lease, so the machines' clocks needn't agree."""


class DatabaseStore:
    """Django's shared sync thread is no use here: one slow page would hold up every move."""

    def __init__(self) -> None:
        self.epoch = 0
        self._thread = ThreadPoolExecutor(1, "store")

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        def guarded() -> T:
            try:
                return work(*arguments)
            except Error as error:
                connection.close()
                raise StoreFailed(str(error).strip()) from error

        return await asyncio.get_running_loop().run_in_executor(self._thread, guarded)

    async def load(self) -> tuple[list[StoredRoom], list[Answer]]:
        return await self.run(rows.load)

    async def commit(self, batch: Batch) -> None:
        await self.run(rows.commit, self.epoch, batch)

    async def acquire(self, *, wait: bool) -> None:
        """Become the worker that writes: at once, or when the present one has let go or gone quiet."""
        last, looks = None, 0
        while True:
            seen = await self.run(lease.read)
            if last is None and wait and seen.held:
                log.info("standing by")
            looks = looks + 1 if last == (seen.epoch, seen.beat) else 0
            last = (seen.epoch, seen.beat)
            free = not (wait and seen.held) or looks >= LOOKS_BEFORE_TAKEOVER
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
