"""The worker: a consumer on the named channel, and the loops that run beside it."""

import asyncio
import logging
import time
from contextlib import nullcontext, suppress
from random import SystemRandom
from typing import Any, NoReturn
from weakref import WeakSet

import msgspec
from channels.consumer import AsyncConsumer
from django.conf import settings

from lobby import clock
from lobby.core import messages
from lobby.core.limits import Policy
from lobby.realtime import metrics
from lobby.realtime.bus import envelopes
from lobby.realtime.bus.broker import Broker
from lobby.realtime.bus.peers import Peers
from lobby.realtime.worker import garbage_collection
from lobby.storage.journal.batch import Batch, LeaseLost, StoreFailed
from lobby.storage.journal.commit_loop import CommitLoop
from lobby.storage.sql import reply_log, retention
from lobby.storage.sql.journal_store import JournalStore
from lobby.storage.sql.lease import RENEW_SECONDS
from lobby.storage.sql.lease_keeper import LeaseKeeper

log = logging.getLogger(__name__)

DELETE_EVERY_SECONDS = 5
"""Moves wait while rows are deleted, so it is done often, a few at a time."""

_workers: WeakSet["LobbyWorker"] = WeakSet()


class RoundFailed(Exception):
    """A bug outside any one room. What is in memory can't be trusted, but the journal has all that anyone was told."""


class MeasuredStore(JournalStore):
    async def commit(self, batch: Batch) -> None:
        began = time.perf_counter()
        with metrics.COMMIT_FAILURES.count_exceptions():
            await super().commit(batch)
        metrics.COMMIT_SECONDS.observe(time.perf_counter() - began)


class LobbyWorker(AsyncConsumer):
    """Owns the commit loop, and through it the LobbyManager, from recovery until it stops or loses the lease.

    `runworker` would build it only when the first message came, and replace it with a blank one after an error,
    so `serve` runs it instead.
    """

    def __init__(self, policy: Policy, store: JournalStore) -> None:
        self.store = store
        self._broker = Broker()
        self._lease_keeper: LeaseKeeper | None = None
        self.peers = Peers(self._broker, store.epoch, lambda message: self.commit_loop.offer(message), self._metrics)
        self.commit_loop: CommitLoop = CommitLoop(
            policy,
            SystemRandom(),
            store,
            clock=clock.now,
            sleep=lambda ms: asyncio.sleep(ms / 1000),
            publish=self._publish,
        )
        self._awake = asyncio.Event()
        _workers.add(self)

    async def run(self, *, shared: bool) -> None:
        async with asyncio.TaskGroup() as tasks:
            if shared:
                self._lease_keeper = LeaseKeeper(self.store)
                tasks.create_task(self._lease_keeper.keep())
            with self._lease_keeper.renewed_by_a_thread() if self._lease_keeper else nullcontext():
                await self.commit_loop.recover()
            for loop in (self._listen, self._advance, self._heartbeat, self._delete_expired):
                tasks.create_task(loop())
            if shared:
                tasks.create_task(garbage_collection.collect_regularly(self._sockets_and_rooms))

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The stock dispatch visits Django's one sync thread first, and would wait there behind any slow page.
        try:
            envelope = envelopes.unpack_to_worker(message["body"])
        except msgspec.DecodeError as error:
            log.error("can't read a web process: is it another release?", extra={"reason": str(error)})
            return
        await self.peers.receive(envelope)
        if self.commit_loop.inbox:
            self._awake.set()

    async def _publish(self, deliveries: list[messages.Delivery]) -> None:
        if self._lease_keeper and deliveries:
            await self._lease_keeper.ensure_held()
        await self.peers.publish(deliveries)

    def _sockets_and_rooms(self) -> tuple[int, int]:
        stats = self.commit_loop.manager.state.stats()
        return stats.sockets, stats.rooms

    def _metrics(self) -> str:
        return metrics.WorkerMetrics(self.commit_loop.manager.state.stats(), len(self.commit_loop.inbox)).text()

    async def _listen(self) -> NoReturn:
        await self._broker.listen(settings.GOFISH_WORKER_CHANNEL, self.dispatch)

    async def _advance(self) -> NoReturn:
        loop = asyncio.get_running_loop()
        while True:
            await asyncio.sleep(self.commit_loop.delay_ms() / 1000)
            if wait_ms := self.commit_loop.wait_ms():
                self._awake.clear()
                alarm = loop.call_later(wait_ms / 1000, self._awake.set)
                await self._awake.wait()
                alarm.cancel()
            try:
                await self.commit_loop.advance()
            except LeaseLost:
                raise
            except Exception as error:
                raise RoundFailed from error

    async def _heartbeat(self) -> NoReturn:
        while True:
            await asyncio.sleep(envelopes.HEARTBEAT_SECONDS)
            await self.peers.heartbeat()

    async def _delete_expired(self) -> NoReturn:
        while True:
            with suppress(StoreFailed):
                await self.store.database.run(reply_log.trim, clock.now())
                if days := settings.CONFIG.keep_games_days:
                    while await self.store.database.run(retention.forget_some, days):
                        pass
            await asyncio.sleep(DELETE_EVERY_SECONDS)


def rooms_in_memory() -> int:
    """Those of this process's own worker, if it has one."""
    return sum(worker.commit_loop.manager.state.stats().rooms for worker in _workers)


async def serve(policy: Policy, *, shared: bool) -> NoReturn:
    """Be the worker until cancelled. If the database is `shared` with other workers, stand by while one is."""
    store = MeasuredStore()
    try:
        while True:
            if shared:
                garbage_collection.collect_everything()  # The rooms of an earlier term, which a standby has no use for.
            try:
                await store.acquire_lease(wait=shared)
                with garbage_collection.on_demand_only() if shared else nullcontext():
                    await LobbyWorker(policy, store).run(shared=shared)
            except* LeaseLost:
                if not shared:
                    raise LeaseLost("another server has taken over this database") from None
                log.warning("another worker has taken over")
            except* RoundFailed as failure:
                log.error("recovering from the journal after a bug", exc_info=failure.exceptions[0])
                await asyncio.sleep(RENEW_SECONDS)
            except* StoreFailed as failure:
                log.error("can't start serving yet", extra={"reason": str(failure.exceptions[0])})
                await asyncio.sleep(RENEW_SECONDS)
    finally:
        await store.close()
