"""Starts and stops the background tasks with the ASGI server: by lifespan events, or by reactor hooks under daphne."""

import asyncio
import atexit
import logging
import os
import signal
import sys
from collections.abc import Callable
from typing import Any

from django.conf import settings

from gofish_site.server.background_tasks import Service
from gofish_site.server.garbage_collection import raise_thresholds
from lobby.telnet.listener import CannotListen

log = logging.getLogger(__name__)

SPARE_FILES = 1000
"""For pages, the database, and sockets that are being refused."""

after_start: list[Callable[[], None]] = []
"""Called once the service has started, and never if it fails to."""


async def lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    if (service := _start()) is None:
        await send({"type": "lifespan.startup.failed"})  # An exception would be taken to mean "no lifespan support".
        return
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await service.stop()
    await send({"type": "lifespan.shutdown.complete"})


def hook_into_daphne() -> None:
    """daphne has no lifespan events, and at SIGTERM it drops its sockets without a Close frame."""
    from twisted.internet import defer, reactor
    from twisted.logger import LogLevel, globalLogPublisher

    from gofish_site.server import daphne_limits

    daphne_limits.install()
    twisted: Any = reactor
    twisted_log: Any = globalLogPublisher
    services: list[Service] = []

    def start() -> None:
        if service := _start():
            services.append(service)
        else:
            _fail()

    def stop() -> defer.Deferred[Any]:
        twisted_log.removeObserver(report)  # daphne's own shutdown raises if a socket has just ended.
        return defer.Deferred.fromFuture(asyncio.gather(*(service.stop() for service in services)))

    def report(event: dict[str, Any]) -> None:
        """daphne discards errors in the reactor's callbacks."""
        if event.get("log_level") == LogLevel.critical and (failure := event.get("log_failure")):
            log.error("error in the server", exc_info=failure.value)

    twisted_log.addObserver(report)
    # Not `callWhenRunning`, which comes before there is an asyncio loop.
    twisted.callLater(0, start)
    twisted.addSystemEventTrigger("before", "shutdown", stop)


def _start() -> Service | None:
    """None, with the reason logged, if it fails. The caller must then end the process."""
    try:
        _allow_many_sockets()
        raise_thresholds()
        service = Service(on_failure=_fail)
        for callback in after_start:
            callback()
    except Exception as error:
        log.critical("can't start", extra={"reason": str(error)}, exc_info=not isinstance(error, CannotListen))
        return None
    return service


def _allow_many_sockets() -> None:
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


def _fail() -> None:
    """Shut down as for SIGTERM, but with a status that tells a supervisor to start the server again."""
    atexit.register(os._exit, 1)
    signal.raise_signal(signal.SIGTERM)
