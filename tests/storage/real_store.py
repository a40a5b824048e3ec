"""The worker's own store, for a table that has no event loop."""

import asyncio

from lobby.storage.sql.journal_store import JournalStore


class RealStore:
    def __init__(self):
        self._loop = asyncio.new_event_loop()
        self._store = JournalStore()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._loop.run_until_complete(self._store.close())
        self._loop.close()

    async def load_replies(self):
        """Takes the lease first, as each new worker does."""
        self._loop.run_until_complete(self._store.acquire_lease(wait=False))
        return self._loop.run_until_complete(self._store.load_replies())

    async def load_rooms(self, after):
        return self._loop.run_until_complete(self._store.load_rooms(after))

    async def commit(self, batch):
        self._loop.run_until_complete(self._store.commit(batch))

    def run(self, work):
        """On the store's own thread, and so with its connection."""
        return self._loop.run_until_complete(self._store.database.run(work))
