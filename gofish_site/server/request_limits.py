"""ASGI middleware that keeps HTTP requests from holding up play or using up the database's connections.

Pages share the event loop and the GIL with every game, and Django would run any number of them at once, each on a
thread of its own with a database connection of its own. So a request passes these limits, in this order:

1. The rate of requests from its address, and the size of its body. An upload's has the limits in `uploads`, and it then
   waits for a slot for uploads, which leaves most of the next slots to pages.
2. A slot for a database connection, if its view is synchronous. Asynchronous views, which are the ones that wait for
   the worker, open no connection: they read through a shared `DatabaseThread`.
3. A slot for the processor. This one is given up after a short time even if the request isn't finished, since by then
   it is most likely waiting for something else.

A request is read in full before it takes a slot, and its response is sent afterwards, so a slow client holds none.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager
from http import HTTPStatus
from typing import Any
from weakref import WeakValueDictionary

from asgiref.sync import iscoroutinefunction
from django.conf import settings
from django.urls import Resolver404, resolve

from gofish_site.server import ASGIApp, refusals, uploads
from gofish_site.server.media_shortcut import media_id
from lobby import clock
from lobby.core.rate_limit import Rate, RateLimiter
from lobby.realtime import metrics
from lobby.realtime.consumers.limits import MAX_BODY_BYTES

PAGE_RATE = Rate(burst=4000, per_second=30)
"""A class of 35 on the home page makes 12 requests a second, and a hall of 300 makes some 2,000 as it comes in."""
STATIC_RATE = Rate(burst=10_000, per_second=200)
"""A browser's first visit fetches about ten files."""
MEDIA_RATE = Rate(burst=40_000, per_second=400)
"""A game can have 50 pictures and as many sounds, and a hall of 300 starts its games together."""
BODY_RATE = Rate(burst=100 * MAX_BODY_BYTES, per_second=MAX_BODY_BYTES / 4)
"""Bytes from an address. A body is held in memory while its request waits."""
CONNECTIONS = 8
CONNECTIONS_PER_ADDRESS = 4
UPLOADS = 3
UPLOADS_PER_ADDRESS = 2
RUNNING = 2
RUNNING_SECONDS = 0.05
QUEUE_SECONDS = 50
"""Long enough for a class to log in at once on a slow machine, and less than nginx waits."""
SWITCH_SECONDS = 0.0005
"""Python's thread switch interval. An ask gives up the GIL dozens of times, and by default waits 5 ms each time."""


class RateLimit:
    """Static files and media are counted apart from pages, because there are many more of them and each costs less."""

    def __init__(self, inner: ASGIApp) -> None:
        self._inner = inner
        self._pages, self._static, self._media = map(RateLimiter, (PAGE_RATE, STATIC_RATE, MEDIA_RATE))

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        path = scope["path"]
        if settings.GOFISH_POLICY.address_limits and not _is_health_check(path):
            limiter = self._static if _is_static(path) else self._media if media_id(path) else self._pages
            address, now = refusals.address_of(scope), clock.now()
            if not limiter.allows(address, now):
                return await _refuse(scope, send, HTTPStatus.TOO_MANY_REQUESTS)
            limiter.spend(address, now)
        return await self._inner(scope, receive, send)


class BodyLimit:
    """Django spools a body of any size to disk before it looks at the request."""

    def __init__(self, inner: ASGIApp) -> None:
        self._inner, self._bytes = inner, RateLimiter(BODY_RATE)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        size, address = 0, refusals.address_of(scope)

        async def counted() -> Any:
            nonlocal size
            message = await receive()
            size += (more := len(message.get("body", b"")))
            if size <= MAX_BODY_BYTES and (not more or self._bytes.allows(address, clock.now())):
                if more and settings.GOFISH_POLICY.address_limits:
                    self._bytes.spend(address, clock.now(), more)
                return message
            status = 413 if size > MAX_BODY_BYTES else 429
            await send({"type": "http.response.start", "status": status, "headers": [(b"connection", b"close")]})
            await send({"type": "http.response.body"})
            return {"type": "http.disconnect"}

        await self._inner(scope, counted, send)


class ConcurrencyLimit:
    def __init__(self, inner: ASGIApp) -> None:
        self._inner = inner
        self._connections = _Slots(CONNECTIONS, CONNECTIONS_PER_ADDRESS)
        self._uploads = _Slots(UPLOADS, UPLOADS_PER_ADDRESS)
        self._running = _Slots(RUNNING, RUNNING)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        path, address = scope["path"], refusals.address_of(scope)
        if _is_health_check(path):
            return await self._inner(scope, receive, send)
        if (body := await _read_body(receive)) is None:
            return None
        # The application is never told of a disconnection, since its thread would go on after its slots were freed.
        request: asyncio.Queue[Any] = asyncio.Queue()
        request.put_nowait({"type": "http.request", "body": body})
        upload: uploads.Upload | None = scope.get(uploads.SCOPE_KEY)
        response: asyncio.Queue[Any] = asyncio.Queue()

        async with AsyncExitStack() as slots:
            try:
                async with asyncio.timeout(QUEUE_SECONDS):
                    if upload:
                        await slots.enter_async_context(self._uploads.take(address))
                    if _is_synchronous(path):
                        await slots.enter_async_context(self._connections.take(address))
                    release = await slots.enter_async_context(self._running.take(address))
            except TimeoutError:
                await slots.aclose()
                return await _refuse(scope, send, HTTPStatus.SERVICE_UNAVAILABLE)
            slots.callback(asyncio.get_running_loop().call_later(RUNNING_SECONDS, release).cancel)
            await self._inner(scope, upload.replay if upload else request.get, response.put)
        while not response.empty():
            await send(response.get_nowait())
            if response.qsize() > 1:  # A deck file comes in hundreds of parts.
                await asyncio.sleep(0)
        return None


class _Slots:
    """A semaphore whose queue has only a few requests of any one address, so that the others never wait long."""

    def __init__(self, total: int, per_address: int) -> None:
        self._all = asyncio.Semaphore(total)
        self._per_address = per_address
        self._by_address: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    @asynccontextmanager
    async def take(self, address: str) -> AsyncIterator[Callable[[], None]]:
        """Yields a function that gives the slot up early."""
        with ExitStack() as held:
            for semaphore in (self._by_address.setdefault(address, asyncio.Semaphore(self._per_address)), self._all):
                await semaphore.acquire()
                held.callback(semaphore.release)
            yield held.close


def _is_health_check(path: str) -> bool:
    return path.removeprefix(settings.GOFISH_PATH_PREFIX) in ("/healthz", "/readyz")


def _is_static(path: str) -> bool:
    return path.startswith(settings.STATIC_URL)


def _is_synchronous(path: str) -> bool:
    try:
        return not (_is_static(path) or media_id(path)) and not iscoroutinefunction(resolve(path).func)
    except Resolver404:
        return False


async def _read_body(receive: Any) -> bytes | None:
    """None if the client has gone."""
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        if not message.get("more_body"):
            return bytes(body)
    return None


async def _refuse(scope: Any, send: Any, status: HTTPStatus) -> None:
    metrics.PAGES_REFUSED.labels(status.value).inc()
    with refusals.in_language_of(scope):
        text = refusals.text(status)
    headers = [(b"content-type", b"text/plain; charset=utf-8"), refusals.RETRY_AFTER]
    await send({"type": "http.response.start", "status": status.value, "headers": headers})
    await send({"type": "http.response.body", "body": f"{text}\n".encode()})
