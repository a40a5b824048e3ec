"""Lets code on the event loop use the database, through a thread of its own with one lasting connection.

Django's own way would open a connection for each caller, or queue them all on one thread behind any slow page.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from django.db import Error, connection

from lobby.storage.journal.batch import StoreFailed

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

READ_SECONDS = 5
_TIME_OUTS = "SET lock_timeout = '3s'; SET idle_in_transaction_session_timeout = '5s'"
"""On PostgreSQL, so that a process neither waits for a frozen one's locks nor, frozen itself, keeps its own."""


class DatabaseThread:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "database")

    async def run(self, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Raises `StoreFailed` for any error of the database."""

        def guarded() -> T:
            try:
                if connection.connection is None and connection.vendor == "postgresql":
                    connection.cursor().execute(_TIME_OUTS)
                return work(*arguments)
            except Error as error:
                connection.close()
                raise StoreFailed(summary(error)) from error

        return await asyncio.get_running_loop().run_in_executor(self._thread, guarded)

    async def read(self, query: Callable[[], T]) -> T:
        """As `run`, with a time limit and one retry, since the database may have restarted since the last read."""
        try:
            async with asyncio.timeout(READ_SECONDS):
                try:
                    return await self.run(query)
                except StoreFailed:
                    return await self.run(query)
        except TimeoutError:
            raise StoreFailed("the database doesn't answer") from None

    async def close(self) -> None:
        await self.run(lambda: connection.close())
        self._thread.shutdown()


socket_database = DatabaseThread()
"""Sockets read credentials and decks on a thread of their own, so that they never wait behind pages."""


def summary(error: Exception) -> str:
    """The first line only. PostgreSQL's further lines can quote a row, and a row can hold a deck."""
    return f"{type(error).__name__}: {error}".splitlines()[0]
