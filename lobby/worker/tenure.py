"""Keeps a cluster worker's lease, and knows whether it is still sure of it."""

import asyncio
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from django.db import Error, connection

from lobby.journal.batch import Deposed, StoreFailed
from lobby.store import lease
from lobby.store.database import LOOKS_BEFORE_TAKEOVER, RENEW_SECONDS, WATCH_SECONDS, DatabaseStore

SURE_SECONDS = LOOKS_BEFORE_TAKEOVER * WATCH_SECONDS - RENEW_SECONDS
"""No standby takes over this soon after a renewal."""


class Tenure:
    def __init__(self, store: DatabaseStore) -> None:
        self._store = store
        self._sure_until = 0.0

    async def keep(self) -> NoReturn:
        while True:
            await self._renew()
            await asyncio.sleep(RENEW_SECONDS)

    async def make_sure(self) -> None:
        """A read makes no commit, so only this stops a worker that was frozen from answering with an old table."""
        while time.monotonic() >= self._sure_until:
            if not await self._renew():
                await asyncio.sleep(RENEW_SECONDS)

    @contextmanager
    def kept_by_a_thread(self) -> Iterator[None]:
        """For recovery, which holds the event loop. Two workers with many rooms would depose each other for ever."""
        done = threading.Event()
        epoch = self._store.epoch

        def renew_until_done() -> None:
            while not done.wait(RENEW_SECONDS):
                with suppress(Error, Deposed):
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
            await self._store.renew()
        except StoreFailed:
            return False
        self._sure_until = began + SURE_SECONDS
        return True
