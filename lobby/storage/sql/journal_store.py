"""The journal's `Store` on the real database. It writes only while it holds the lease."""

import asyncio
import logging

from lobby.core.replies import Reply
from lobby.storage.journal.batch import Batch, LeaseLost, StoreFailed, Unstorable
from lobby.storage.journal.formats import Stored
from lobby.storage.sql import journal_tables, lease, poison_batch, reply_log
from lobby.storage.sql.database_thread import DatabaseThread, summary

log = logging.getLogger(__name__)

ROOMS_A_PAGE = 1000
"""Recovery reads this many rooms at a time, so that it never holds every room twice: as rows and as objects."""


class JournalStore:
    def __init__(self) -> None:
        self.epoch = 0
        self.database = DatabaseThread()

    async def load_replies(self) -> list[Reply]:
        return await self.database.run(reply_log.load)

    async def load_rooms(self, after: str) -> list[Stored]:
        return await self.database.run(journal_tables.load, after, ROOMS_A_PAGE)

    async def commit(self, batch: Batch) -> None:
        await self.database.run(_commit, self.epoch, batch)

    async def acquire_lease(self, *, wait: bool) -> None:
        """Take it at once or, with `wait`, when its holder has released it or stopped renewing it."""
        last, unchanged_polls = None, 0
        while True:
            seen = await self.database.run(lease.read)
            taken = wait and seen.held and seen.epoch != self.epoch
            if last is None and taken:
                log.info("standing by")
            unchanged_polls = unchanged_polls + 1 if last == (seen.epoch, seen.beat) else 0
            last = (seen.epoch, seen.beat)
            free = not taken or unchanged_polls >= lease.POLLS_BEFORE_TAKEOVER
            if free and (epoch := await self.database.run(lease.take, seen)):
                self.epoch = epoch
                return
            await asyncio.sleep(lease.POLL_SECONDS)

    async def close(self) -> None:
        """Runs after any commit still in flight, since cancelling the wait for one doesn't stop it."""
        try:
            await self.database.run(lease.release, self.epoch)
        except StoreFailed as error:
            log.warning("couldn't release the lease", extra={"reason": str(error)})
        await self.database.close()


def _commit(epoch: int, batch: Batch) -> None:
    try:
        journal_tables.commit(epoch, batch)
    except Exception as error:
        if isinstance(error, LeaseLost) or not poison_batch.blames_the_data(error):
            raise
        if culprits := poison_batch.culprits(epoch, batch):
            raise Unstorable(culprits) from None
        raise StoreFailed(summary(error)) from None
