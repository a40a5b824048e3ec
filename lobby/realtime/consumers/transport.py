"""What a consumer needs of its connection, in plain ASGI. Each real server has a subclass that enforces the limits."""

import asyncio
from collections import deque
from typing import Any


class Transport:
    """One WebSocket's connection.

    The gateway writes to every socket from one task, so neither `write` nor `close` may wait for the client. ASGI's
    `send` can, so here they queue their messages, and a task sends those in order.
    """

    closed: tuple[type[Exception], ...] = (OSError,)
    """What sending raises once either end has begun to close."""

    def __init__(self, scope: Any, send: Any) -> None:
        self._scope = scope
        self._send = send
        self._queued: deque[dict[str, Any]] | None = None
        self._sender: asyncio.Task[None] | None = None

    async def refuse(self, status: int, reason: str) -> None:
        """Answer the upgrade with an HTTP status."""
        if "websocket.http.response" in self._scope.get("extensions", ()):
            await self._send({"type": "websocket.http.response.start", "status": status, "headers": []})
            await self._send({"type": "websocket.http.response.body", "body": reason.encode()})
        else:
            await self._send({"type": "websocket.close"})

    def write(self, frames: list[bytes]) -> None:
        self._queue([{"type": "websocket.send", "text": frame.decode()} for frame in frames])

    async def close(self, code: int) -> None:
        self._queue([{"type": "websocket.close", "code": code}])

    async def drain(self) -> None:
        """Wait until the server has taken all that is queued."""
        if self._sender:
            await self._sender

    def unsent_bytes(self) -> int:
        return 0

    def is_shutdown(self, disconnect: dict[str, Any]) -> bool:
        """Whether it was the server that closed the socket, on its way down."""
        return False

    def abort_soon(self) -> None:
        """Drop the connection shortly. A normal close flushes first, and never ends if the client doesn't read."""

    def _queue(self, messages: list[dict[str, Any]]) -> None:
        if self._queued is None:
            self._queued = deque()
            self._sender = asyncio.create_task(self._send_queued(self._queued))
        self._queued += messages

    async def _send_queued(self, queued: deque[dict[str, Any]]) -> None:
        try:
            while queued:
                await self._send(queued.popleft())
        except self.closed:
            self.abort_soon()
        finally:
            self._queued = self._sender = None
