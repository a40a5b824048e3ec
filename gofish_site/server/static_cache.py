"""ASGI middleware that keeps this release's static files in memory.

Through Django each file costs about ten visits to a thread, and a class that arrives together fetches thousands.
"""

import asyncio
from typing import Any

from gofish_site.server.asgi_middleware import Application
from lobby.views import assets

_CHANGE_THE_RESPONSE = {b"range", b"if-none-match", b"if-modified-since"}


class StaticCache:
    """It holds only responses marked as immutable, so it is no larger than the static files, once for each scheme."""

    def __init__(self, application: Application) -> None:
        self._application = application
        self._query = f"v={assets.version()}".encode()
        self._responses: dict[tuple[str, str], list[Any]] = {}

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        plain = scope["method"] == "GET" and _CHANGE_THE_RESPONSE.isdisjoint(name for name, _ in scope["headers"])
        if not plain or scope["query_string"] != self._query:
            return await self._application(scope, receive, send)
        key = scope["scheme"], scope["path"]
        if response := self._responses.get(key):
            await asyncio.sleep(0)  # Or every request that is ready would be answered before the next move is read.
        else:
            response = await self._fetch(scope, receive)
            if response[0]["status"] == 200 and any(_is_immutable(*header) for header in response[0]["headers"]):
                self._responses[key] = response
        for message in response:
            await send(dict(message))
        return None

    async def _fetch(self, scope: Any, receive: Any) -> list[Any]:
        response = []

        async def collect(message: Any) -> None:
            response.append(message)

        await self._application(scope, receive, collect)
        return response


def _is_immutable(name: bytes, value: bytes) -> bool:
    return name.lower() == b"cache-control" and b"immutable" in value
