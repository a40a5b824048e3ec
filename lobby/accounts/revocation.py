"""Ends the sockets whose credential is no longer good.

Every web process checks its own against the database. So a revocation works in a cluster, from a shell, while the
worker is away, and on a Hello that it raced. The worker is needed only to free the seat at once.
"""

import asyncio
import logging
from collections.abc import Iterable
from functools import partial
from typing import NoReturn

from lobby.accounts import keys, logins
from lobby.accounts.identity import Credential, consult
from lobby.bus.gateway import Client, Gateway, Unavailable
from lobby.core.messages import Expel
from lobby.journal.batch import StoreFailed
from lobby.protocol.refusals import Close

log = logging.getLogger(__name__)

ROUND_SECONDS = 1
AT_ONCE = 500
"""Credentials in one query. Hellos take their turn between queries."""


class RevocationChecker:
    def __init__(self) -> None:
        self._holders: dict[Client, Credential] = {}
        self._rounds: asyncio.Task[NoReturn] | None = None

    def watch(self, client: Client, credential: Credential) -> None:
        self._holders[client] = credential
        self._rounds = self._rounds or asyncio.create_task(self._make_rounds())

    def release(self, client: Client) -> None:
        if self._holders.pop(client, None) and not self._holders and self._rounds:
            self._rounds.cancel()
            self._rounds = None

    async def enforce(self, *gone: str) -> bool:
        """For a page that has just revoked something: do a round now, and free the seats of these players too.

        False if the database or the worker didn't answer, which has been logged.
        """
        try:
            agents = await self._hang_up_on_the_revoked()
        except StoreFailed as error:
            log.error("can't check credentials", extra={"reason": str(error)})
            await _expel(gone)
            return False
        return await _expel({*agents, *gone})

    async def _make_rounds(self) -> NoReturn:
        while True:
            await asyncio.sleep(ROUND_SECONDS)
            try:
                await asyncio.shield(self.enforce())  # Hanging up on the last holder cancels this task.
            except Exception:
                log.exception("a bug cut a round of the patrol short")

    async def _hang_up_on_the_revoked(self) -> set[str]:
        """Returns the agents among them. A browser's seat stays, for the account's other devices."""
        holders, agents = list(self._holders.items()), set()
        for start in range(0, len(holders), AT_ONCE):
            some = dict(holders[start : start + AT_ONCE])
            revoked = await consult(partial(_revoked, set(some.values())))
            for client, credential in some.items():
                if credential in revoked:
                    await client.hang_up(Close.CREDENTIAL_REVOKED)
            agents |= {credential.person.player for credential in revoked if credential.kind == "key"}
        return agents


def _revoked(held: set[Credential]) -> set[Credential]:
    good = {
        "login": {row.id for row in logins.in_force(pk__in=[each.id for each in held if each.kind == "login"])},
        "key": {row.id for row in keys.in_force(pk__in=[each.id for each in held if each.kind == "key"])},
    }
    return {each for each in held if each.id not in good[each.kind]}


async def _expel(players: Iterable[str]) -> bool:
    try:
        await asyncio.gather(*(Gateway.current.call(Expel(player), bool) for player in players))
    except Unavailable:
        log.error("can't free a revoked player's seat", extra={"hint": "it will be treated as any absent player's"})
        return False
    return True


REVOCATION_CHECKER = RevocationChecker()
"""This process's."""
