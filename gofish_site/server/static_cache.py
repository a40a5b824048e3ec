"""ASGI middleware that compresses static files and caches them, in this process's memory and in browsers.

A file requested with the current `assets.version` in its URL never changes, so it is marked as immutable. Browsers
revalidate any other at every use. Through Django each file costs about ten thread switches, and a class that arrives
together fetches hundreds, so the responses are kept here: at most one for each file, scheme and encoding.
"""

import asyncio
import gzip
from typing import Any

from gofish_site.server import ASGIApp
from lobby.web import assets

_CONDITIONAL_HEADERS = {b"range", b"if-none-match", b"if-modified-since"}
_IMMUTABLE = (b"Cache-Control", b"public, max-age=31536000, immutable")
_TEXT = (".js", ".css", ".svg")


class StaticCache:
    def __init__(self, inner: ASGIApp) -> None:
        self._inner = inner
        self._current = assets.url("")
        self._responses: dict[tuple[str, str, bool], list[Any]] = {}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        path = scope["path"]
        if not path.startswith(self._current):
            await self._inner(scope, receive, send)
            return
        headers = dict(scope["headers"])
        cacheable = scope["method"] == "GET" and _CONDITIONAL_HEADERS.isdisjoint(headers)
        compress = path.endswith(_TEXT) and b"gzip" in headers.get(b"accept-encoding", b"")
        key = scope["scheme"], path, compress
        if cacheable and (response := self._responses.get(key)):
            await asyncio.sleep(0)  # Or every request that is ready would be answered before the next move is read.
        else:
            response = await self._fetch(scope, receive)
            if cacheable and response and response[0]["status"] == 200:
                response = self._responses[key] = _compressed(response) if compress else response
        for message in response:
            await send(dict(message))

    async def _fetch(self, scope: Any, receive: Any) -> list[Any]:
        response = []

        async def collect(message: Any) -> None:
            if message.get("status") in (200, 304):
                others = [header for header in message["headers"] if header[0].lower() != b"cache-control"]
                message["headers"] = [*others, _IMMUTABLE, (b"Vary", b"Accept-Encoding")]
            response.append(message)

        await self._inner(scope, receive, collect)
        return response


def _compressed(response: list[Any]) -> list[Any]:
    start, *parts = response
    body = gzip.compress(b"".join(part.get("body", b"") for part in parts))
    headers = [header for header in start["headers"] if header[0].lower() not in (b"content-length", b"etag")]
    headers += [(b"Content-Encoding", b"gzip"), (b"Content-Length", b"%d" % len(body))]
    return [start | {"headers": headers}, {"type": "http.response.body", "body": body}]
