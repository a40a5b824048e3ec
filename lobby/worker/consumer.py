"""The worker: a consumer on the named channel, and the loops that run beside it."""

import asyncio
import logging
from contextlib import nullcontext, suppress
from random import SystemRandom
from typing import Any, NoReturn

import msgspec
from channels.consumer import AsyncConsumer
from django.conf import settings

from lobby import clock, link
from lobby.backbone import Backbone
from lobby.core import messages
from lobby.core.policy import ANSWER_LIFE_MS, Policy
from lobby.journal.authority import Authority
from lobby.journal.batch import Deposed, StoreFailed
from lobby.operations.figures import WorkerFigures
from lobby.store import retention, rows
from lobby.store.database import RENEW_SECONDS, DatabaseStore
from lobby.store.unstorable import Unstorable
from lobby.worker.lines import Lines
from lobby.worker.tenure import Tenure

log = logging.getLogger(__name__)

SWEEP_SECONDS = 300


class LobbyWorker(AsyncConsumer):
    """One term as the authority: from recovery until it is stopped or deposed.

    `runworker` would build it only when the first message came, and replace it with a blank one after an error,
    so `serve` runs it instead.
    """

    def __init__(self, policy: Policy, store: DatabaseStore) -> None:
        self.store = store
        self._backbone = Backbone()
        self._tenure: Tenure | None = None
        self.lines = Lines(self._backbone, store.epoch, lambda message: self.authority.offer(message), self._measure)
        self.authority: Authority = Authority(
            policy,
            SystemRandom(),
            store,
            clock=clock.now,
            sleep=lambda ms: asyncio.sleep(ms / 1000),
            publish=self._publish,
        )
        self._awake = asyncio.Event()

    async def run(self, *, shared: bool) -> None:
        async with asyncio.TaskGroup() as tasks:
            if shared:
                self._tenure = Tenure(self.store)
                tasks.create_task(self._tenure.keep())
            with self._tenure.kept_by_a_thread() if self._tenure else nullcontext():
                await self.authority.recover()
            for loop in (self._listen, self._advance, self._beat, self._sweep):
                tasks.create_task(loop())

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The stock dispatch visits Django's one sync thread first, and would wait there behind any slow page.
        try:
            dispatch = link.unpack_dispatch(message)
        except msgspec.DecodeError as error:
            log.error("can't read a web process: is it another release?", extra={"reason": str(error)})
            return
        await self.lines.receive(dispatch)
        if self.authority.inbox:
            self._awake.set()

    async def _publish(self, deliveries: list[messages.Delivery]) -> None:
        if self._tenure and deliveries:
            await self._tenure.make_sure()
        await self.lines.publish(deliveries)

    def _measure(self) -> str:
        census = self.authority.manager.house.census()
        return msgspec.json.encode(WorkerFigures(census, len(self.authority.inbox)).text()).decode()

    async def _listen(self) -> NoReturn:
        await self._backbone.listen(settings.GOFISH_WORKER_CHANNEL, self.dispatch)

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

    async def _sweep(self) -> NoReturn:
        while True:
            with suppress(StoreFailed):
                await self.store.run(rows.forget_answers, clock.now() - ANSWER_LIFE_MS)
                if days := settings.GOFISH_KEEP_GAMES_DAYS:
                    while await self.store.run(retention.forget_some, days):
                        pass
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
            except* Unstorable as failure:
                log.error("recovering from a batch that can't be stored", extra={"reason": str(failure.exceptions[0])})
                await asyncio.sleep(RENEW_SECONDS)
            except* StoreFailed as failure:
                log.error("can't start serving yet", extra={"reason": str(failure.exceptions[0])})
                await asyncio.sleep(RENEW_SECONDS)
    finally:
        await store.close()
