"""What runs in a web process beside its requests: the gateway, the telnet listener and, when embedded, the worker."""

import asyncio
import gc
import logging
from collections.abc import Callable
from typing import NoReturn

from django.conf import settings

from lobby.gateway import STOPPING, Gateway
from lobby.telnet.listener import Listener
from lobby.worker.consumer import serve

log = logging.getLogger(__name__)

CLOSE_FRAME_SECONDS = 0.25
COLLECT_SECONDS = 2
FEWEST_TO_COLLECT = 100


class Service:
    def __init__(self, on_failure: Callable[[], None]) -> None:
        """Call on the event loop. `on_failure` must stop the process: it can't serve without these tasks."""
        self._on_failure = on_failure
        self.gateway = Gateway.current = Gateway()
        self._telnet = Listener(*settings.GOFISH_TELNET, self.gateway) if settings.GOFISH_TELNET else None
        self._tasks: list[asyncio.Task[None]] = []
        if not settings.GOFISH_CLUSTERED:
            self._tasks.append(asyncio.create_task(serve(settings.GOFISH_POLICY, shared=False)))
        self._tasks.append(asyncio.create_task(self.gateway.run()))
        self._tasks.append(asyncio.create_task(collect_closed_sockets(self.gateway)))
        for task in self._tasks:
            task.add_done_callback(self._ended)

    async def stop(self) -> None:
        flush = CLOSE_FRAME_SECONDS if self.gateway.clients else 0
        # Before any wait, during which daphne would cancel the consumers and drop their sockets without a word.
        await self.gateway.hang_up_on_everyone(STOPPING, in_process=False)
        if self._telnet:  # Its players have no token to come back with, so they do leave, while the worker can hear.
            await self._telnet.stop()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(asyncio.sleep(flush), *self._tasks, return_exceptions=True)

    def _ended(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled():
            log.critical("stopping", exc_info=task.exception())
            self._on_failure()


def calm_the_collector() -> None:
    """With thousands of sockets, full collections at Python's default thresholds are most of the tail latency."""
    gc.freeze()
    gc.set_threshold(50_000, 100, 100)


async def collect_closed_sockets(gateway: Gateway) -> NoReturn:
    """Each is a cycle in daphne that only a full collection frees. One is worth its pause when half are dead."""
    collected = 0
    while True:
        closed = gateway.closed  # Read before the wait, since daphne holds on to a closed socket for a second.
        await asyncio.sleep(COLLECT_SECONDS)
        if closed - collected >= max(FEWEST_TO_COLLECT, len(gateway.clients)):
            gc.collect()
            collected = closed
