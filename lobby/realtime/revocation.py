"""Closes the sockets whose hold, login or API key is no longer valid.

Every web process polls the database for the credentials of its own sockets. So a revocation takes effect in a cluster,
when made from a shell, while the worker is down, and on a Hello that raced it. The worker only frees the seat.
"""

import asyncio
import logging
from collections.abc import Iterable
from functools import partial
from typing import NoReturn

from lobby.core.messages import Expel
from lobby.people import identity
from lobby.people.tokens import Token
from lobby.protocol.refusals import Close
from lobby.realtime.bus.gateway import Client, Gateway, Unavailable
from lobby.storage.journal.batch import StoreFailed
from lobby.storage.sql.database_thread import socket_database

log = logging.getLogger(__name__)

POLL_SECONDS = 1
BATCH_SIZE = 500
"""Credentials in one query. A Hello's own query can run between two batches."""


class RevocationChecker:
    def __init__(self) -> None:
        self._credentials: dict[Client, Token] = {}
        self._polling: asyncio.Task[NoReturn] | None = None

    def watch(self, client: Client, credential: Token) -> None:
        self._credentials[client] = credential
        self._polling = self._polling or asyncio.create_task(self._poll())

    def unwatch(self, client: Client) -> None:
        if self._credentials.pop(client, None) and not self._credentials and self._polling:
            self._polling.cancel()
            self._polling = None

    async def enforce(self, *players: str) -> bool:
        """Check every credential now, and free the seats of revoked agents and of these players.

        False if the database or the worker didn't answer, which has been logged.
        """
        try:
            agents = await self._close_revoked_sockets()
        except StoreFailed as error:
            log.error("can't check credentials", extra={"reason": str(error)})
            await _expel(players)
            return False
        return await _expel({*agents, *players})

    async def _poll(self) -> NoReturn:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            try:
                await asyncio.shield(self.enforce())  # Closing the last watched socket cancels this task.
            except Exception:
                log.exception("a bug interrupted a check of credentials")

    async def _close_revoked_sockets(self) -> set[str]:
        """Returns the player ids of the agents among them. A browser's seat stays, for the person's other devices."""
        watched, agents = list(self._credentials.items()), set()
        for start in range(0, len(watched), BATCH_SIZE):
            batch = dict(watched[start : start + BATCH_SIZE])
            revoked = await socket_database.read(partial(identity.revoked, set(batch.values())))
            for client, credential in batch.items():
                if credential in revoked:
                    await client.hang_up(Close.CREDENTIAL_REVOKED)
            agents |= {credential.player for credential in revoked if credential.kind == "key"}
        return agents


async def _expel(players: Iterable[str]) -> bool:
    try:
        await asyncio.gather(*(Gateway.current.call(Expel(player), bool) for player in players))
    except Unavailable:
        log.error("can't free a revoked player's seat", extra={"hint": "it will be treated as any absent player's"})
        return False
    return True


REVOCATION_CHECKER = RevocationChecker()
