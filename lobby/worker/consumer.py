"""The worker: a consumer on the named channel, and the loops that run beside it."""

import asyncio
import logging
from contextlib import suppress
from random import SystemRandom
from typing import Any, NoReturn

from channels.consumer import AsyncConsumer
from channels.layers import get_channel_layer
from redis import RedisError

from lobby import clock, link
from lobby.core.policy import ANSWER_LIFE_MS, Policy
from lobby.journal.authority import Authority
from lobby.journal.batch import Deposed, StoreFailed
from lobby.layers import BACKBONE
from lobby.store import rows
from lobby.store.database import RENEW_SECONDS, DatabaseStore
from lobby.worker.lines import Lines

log = logging.getLogger(__name__)

SWEEP_SECONDS = 300


class LobbyWorker(AsyncConsumer):
    """One term as the authority: from recovery until it is stopped or deposed.

    `runworker` would build it only when the first message came, and replace it with a blank one after an error,
    so `serve` runs it instead.
    """

    channel_layer_alias = BACKBONE

    def __init__(self, policy: Policy, store: DatabaseStore) -> None:
        layer = get_channel_layer(self.channel_layer_alias)
        assert layer is not None
        self.channel_layer = layer
        self.store = store
        self.lines = Lines(layer, store.epoch, lambda message: self.authority.offer(message))
        self.authority: Authority = Authority(
            policy,
            SystemRandom(),
            store,
            clock=clock.now,
            sleep=lambda ms: asyncio.sleep(ms / 1000),
            publish=self.lines.publish,
        )
        self._awake = asyncio.Event()

    async def run(self, *, shared: bool) -> None:
        async with asyncio.TaskGroup() as tasks:
            if shared:
                tasks.create_task(self._hold_lease())
            await self.authority.recover()
            for loop in (self._listen, self._advance, self._beat, self._sweep):
                tasks.create_task(loop())

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The stock dispatch visits Django's one sync thread first, and would wait there behind any slow page.
        await self.lines.receive(link.unpack_dispatch(message))
        if self.authority.inbox:
            self._awake.set()

    async def _listen(self) -> NoReturn:
        while True:
            await self.dispatch(await self.channel_layer.receive(link.WORKER_CHANNEL))

    async def _advance(self) -> NoReturn:
        loop = asyncio.get_running_loop()
        while True:
            if wait_ms := self.authority.wait_ms():
                self._awake.clear()
                alarm = loop.call_later(wait_ms / 1000, self._awake.set)
                await self._awake.wait()
                alarm.cancel()
            else:
                await asyncio.sleep(0)
            await self.authority.advance()

    async def _beat(self) -> NoReturn:
        while True:
            await asyncio.sleep(link.BEAT_SECONDS)
            await self.lines.beat()

    async def _hold_lease(self) -> NoReturn:
        while True:
            with suppress(StoreFailed):
                await self.store.renew()
            await asyncio.sleep(RENEW_SECONDS)

    async def _sweep(self) -> NoReturn:
        while True:
            with suppress(StoreFailed):
                await self.store.run(rows.forget_answers, clock.now() - ANSWER_LIFE_MS)
            await asyncio.sleep(SWEEP_SECONDS)


async def serve(policy: Policy, *, shared: bool) -> NoReturn:
    """Be the worker until cancelled. If the database is `shared` with other workers, stand by while one is."""
    store = DatabaseStore()
    try:
        while True:
            try:
                await store.acquire(wait=shared)
                await LobbyWorker(policy, store).run(shared=shared)
            except* Deposed:
                if not shared:
                    raise Deposed("another server has taken over this database") from None
                log.warning("another worker has taken over")
            except* (StoreFailed, RedisError, OSError) as failure:
                log.error("can't start serving yet", extra={"reason": str(failure.exceptions[0])})
                await asyncio.sleep(RENEW_SECONDS)
    finally:
        await store.close()
