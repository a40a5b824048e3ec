"""ASGI middleware that caches static files, in this process's memory and in browsers.

A file requested with the current `assets.version` in its URL never changes, so it is marked as immutable. Browsers
revalidate any other at every use. Through Django each file costs about ten thread switches, and a class that arrives
together fetches thousands, so the responses are kept here: at most one for each file and scheme.
"""

import asyncio
from typing import Any

from gofish_site.server import ASGIApp
from lobby.web import assets

_CONDITIONAL_HEADERS = {b"range", b"if-none-match", b"if-modified-since"}
_IMMUTABLE = (b"Cache-Control", b"public, max-age=31536000, immutable")


class StaticCache:
    def __init__(self, inner: ASGIApp) -> None:
        self._inner = inner
        self._current = assets.url("")
        self._responses: dict[tuple[str, str], list[Any]] = {}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        path = scope["path"]
        if not path.startswith(self._current):
            await self._inner(scope, receive, send)
            return
        cacheable = scope["method"] == "GET" and _CONDITIONAL_HEADERS.isdisjoint(name for name, _ in scope["headers"])
        if cacheable and (response := self._responses.get((scope["scheme"], path))):
            await asyncio.sleep(0)  # Or every request that is ready would be answered before the next move is read.
        else:
            response = await self._fetch(scope, receive)
            if cacheable and response and response[0]["status"] == 200:
                self._responses[scope["scheme"], path] = response
        for message in response:
            await send(dict(message))

    async def _fetch(self, scope: Any, receive: Any) -> list[Any]:
        response = []

        async def collect(message: Any) -> None:
            if message.get("status") in (200, 304):
                others = [header for header in message["headers"] if header[0].lower() != b"cache-control"]
                message["headers"] = [*others, _IMMUTABLE]
            response.append(message)

        await self._inner(scope, receive, collect)
        return response
