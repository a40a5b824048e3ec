"""Reads the database for code on the event loop, however many callers there are, over one lasting connection."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from lobby.journal.batch import StoreFailed
from lobby.store.database import DatabaseStore

T = TypeVar("T")

TIMEOUT_SECONDS = 5


class Reader:
    """Each has its own thread and connection, so callers of one never wait for those of another, nor for the worker."""

    def __init__(self) -> None:
        self._database = DatabaseStore()

    async def read(self, query: Callable[[], T]) -> T:
        """Raises `StoreFailed`."""
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                try:
                    return await self._database.run(query)
                except StoreFailed:  # The database may have restarted since the last read. This one reconnects.
                    return await self._database.run(query)
        except TimeoutError:
            raise StoreFailed("the database doesn't answer") from None
