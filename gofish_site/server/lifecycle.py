"""Starts and stops a web process's background tasks, together with the ASGI server.

The tasks are the gateway to the worker, the garbage collector's timer, housekeeping, the telnet listener if there is
one, and the worker itself unless this is a cluster. The process exits if one fails.
"""

import asyncio
import atexit
import logging
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

from django.conf import settings
from django.template import engines
from django.urls import reverse

from gofish_site.server.uvicorn_internals import patch_uvicorn
from lobby.clients.telnet.listener import CannotListen, Listener
from lobby.realtime.bus.gateway import STOPPING, Gateway
from lobby.realtime.worker.consumer import rooms_in_memory, serve
from lobby.realtime.worker.garbage_collection import collect_regularly
from lobby.web import housekeeping

log = logging.getLogger(__name__)

CLOSE_FRAME_SECONDS = 0.25
"""How long Close frames are given to be sent at shutdown."""
SPARE_FILES = 1000
"""For pages, the database, and sockets that are being refused."""


class Lifecycle:
    def __init__(self) -> None:
        self.after_start: Callable[[], None] = lambda: None
        self._tasks: list[asyncio.Task[None]] = []

    async def lifespan(self, scope: Any, receive: Any, send: Any) -> None:
        await receive()
        if not self._start(patch_uvicorn):
            await send({"type": "lifespan.startup.failed"})  # An exception would mean "no lifespan support".
            return
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await self.stop()
        await send({"type": "lifespan.shutdown.complete"})

    def start_or_exit(self) -> None:
        if not self._start():
            _exit_with_failure()

    async def stop(self) -> None:
        if not self._tasks:
            return
        flush = CLOSE_FRAME_SECONDS if Gateway.current.clients else 0
        # Before any wait, during which daphne would cancel the consumers and drop their sockets with no Close frame.
        await Gateway.current.hang_up_on_everyone(STOPPING, in_process=False)
        if self._telnet:  # Its players can't reconnect, so they leave their rooms while the worker is still running.
            await self._telnet.stop()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(asyncio.sleep(flush), *self._tasks, return_exceptions=True)

    def _start(self, patch_server: Callable[[], None] = lambda: None) -> bool:
        """False, with the reason logged, if it fails. The caller must then end the process."""
        try:
            patch_server()
            _raise_open_file_limit()
            gateway = Gateway.current = Gateway()
            self._telnet = Listener(*address, gateway) if (address := settings.CONFIG.telnet_address) else None
            worker = [] if settings.GOFISH_CLUSTERED else [serve(settings.GOFISH_POLICY, shared=False)]
            timers = collect_regularly(sockets_and_rooms), housekeeping.run_regularly()
            for coroutine in (*worker, gateway.run(), *timers):
                self._tasks.append(task := asyncio.create_task(coroutine))
                task.add_done_callback(_exit_unless_cancelled)
            self.after_start()
        except Exception as error:
            log.critical("can't start", extra={"reason": str(error)}, exc_info=not isinstance(error, CannotListen))
            return False
        return True


def sockets_and_rooms() -> tuple[int, int]:
    """What the process holds on purpose. Memory beyond their share is taken for garbage, and collected in one pause."""
    return len(Gateway.current.clients), rooms_in_memory()


def preload() -> None:
    """Compile now what Django would compile during the first page, on the event loop, while every move waited."""
    engine = engines["django"]
    folder = next(filter(Path.is_dir, map(Path, engine.dirs)))
    for file in (*folder.rglob("*.html"), *folder.rglob("*.svg")):
        engine.get_template(file.relative_to(folder).as_posix())
    reverse("home")  # Compiles every URL pattern.


def _raise_open_file_limit() -> None:
    """The usual soft limit is 1,024 open files, and on macOS 256."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = settings.CONFIG.max_client_connections + SPARE_FILES
        attempt = min(hard, wanted)
        while attempt > soft:
            try:
                resource.setrlimit(resource.RLIMIT_NOFILE, (attempt, hard))
                soft = attempt
            except (OSError, ValueError):  # macOS reports no hard limit, yet refuses more than its kernel's own.
                attempt = attempt * 9 // 10
        if soft < wanted and settings.GOFISH_PUBLIC_URL:
            hint = f"raise the hard limit to {wanted}, or lower max_client_connections"
            log.warning("too few open files are allowed", extra={"limit": soft, "hint": hint})


def _exit_unless_cancelled(task: asyncio.Task[None]) -> None:
    if not task.cancelled():
        log.critical("stopping", exc_info=task.exception())
        _exit_with_failure()


def _exit_with_failure() -> None:
    """Shut down as for SIGTERM, but with a status that tells a supervisor to start the server again."""
    atexit.register(os._exit, 1)
    signal.raise_signal(signal.SIGTERM)
