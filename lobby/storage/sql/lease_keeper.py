"""Renews a cluster worker's lease, and tracks how long no standby can have taken it."""

import asyncio
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from django.db import Error, connection

from lobby.storage.journal.batch import LeaseLost, StoreFailed
from lobby.storage.sql import lease
from lobby.storage.sql.journal_store import JournalStore
from lobby.storage.sql.lease import POLL_SECONDS, POLLS_BEFORE_TAKEOVER, RENEW_SECONDS

SAFE_SECONDS = POLLS_BEFORE_TAKEOVER * POLL_SECONDS - RENEW_SECONDS
"""No standby takes over this soon after a renewal."""


class LeaseKeeper:
    def __init__(self, store: JournalStore) -> None:
        self._store = store
        self._safe_until = 0.0

    async def keep(self) -> NoReturn:
        while True:
            await self._renew()
            await asyncio.sleep(RENEW_SECONDS)

    async def ensure_held(self) -> None:
        """Call before publishing. A query makes no commit, so only this stops a replaced worker from answering it."""
        while time.monotonic() >= self._safe_until:
            if not await self._renew():
                await asyncio.sleep(RENEW_SECONDS)

    @contextmanager
    def renewed_by_a_thread(self) -> Iterator[None]:
        """For recovery, which blocks the event loop. Two workers could otherwise keep replacing each other."""
        done = threading.Event()
        epoch = self._store.epoch

        def renew_until_done() -> None:
            while not done.wait(RENEW_SECONDS):
                with suppress(Error, LeaseLost):
                    lease.renew(epoch)
                connection.close()

        threading.Thread(target=renew_until_done, name="lease", daemon=True).start()
        try:
            yield
        finally:
            done.set()

    async def _renew(self) -> bool:
        began = time.monotonic()
        try:
            await self._store.database.run(lease.renew, self._store.epoch)
        except StoreFailed:
            return False
        self._safe_until = began + SAFE_SECONDS
        return True
