"""What runs in a web process beside its requests: the gateway, the telnet listener and, when embedded, the worker."""

import asyncio
import logging
from collections.abc import Callable

from django.conf import settings

from gofish_site.server.garbage_collection import collect_closed_sockets
from lobby.bus.gateway import STOPPING, Gateway
from lobby.telnet.listener import Listener
from lobby.worker.consumer import serve

log = logging.getLogger(__name__)

CLOSE_FRAME_SECONDS = 0.25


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
