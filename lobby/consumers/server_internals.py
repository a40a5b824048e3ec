"""What ASGI doesn't offer, taken from the server's own objects: a cheap write, what is unsent, and a way to drop it."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeAlias

from autobahn.exception import Disconnected
from autobahn.websocket.types import ConnectionDeny

from lobby.consumers.limits import LINGER_SECONDS, MAX_UNSENT_BYTES

Send: TypeAlias = Callable[[Any], Awaitable[None]]


class Transport:
    """Plain ASGI, as an in-process client speaks it."""

    closed: tuple[type[Exception], ...] = (OSError,)
    """What sending raises once either end has begun to close."""

    def __init__(self, scope: dict[str, Any], send: Send) -> None:
        self._scope = scope
        self._send = send

    async def refuse(self, status: int, reason: str) -> None:
        """Answer the upgrade with an HTTP status."""
        if "websocket.http.response" in self._scope.get("extensions", ()):
            await self._send({"type": "websocket.http.response.start", "status": status, "headers": []})
            await self._send({"type": "websocket.http.response.body", "body": reason.encode()})
        else:
            await self._send({"type": "websocket.close"})

    async def write(self, texts: list[str]) -> None:
        for text in texts:
            await self._send({"type": "websocket.send", "text": text})

    def unsent_bytes(self) -> int:
        return 0

    def is_shutdown(self, disconnect: dict[str, Any]) -> bool:
        """Whether it was the server that closed the socket, on its way down."""
        return False

    def let_go(self) -> None:
        """Both servers close by flushing first, which a client that doesn't read can put off for ever."""


class _Daphne(Transport):
    closed = (Disconnected,)

    def __init__(self, scope: dict[str, Any], send: Send, protocol: Any) -> None:
        super().__init__(scope, send)
        self._protocol = protocol
        self._wire = getattr(protocol.transport, "transport", protocol.transport)  # Under TLS.

    async def refuse(self, status: int, reason: str) -> None:
        self._protocol.__dict__.pop("handshake_deferred").errback(ConnectionDeny(status, reason))
        self._protocol.server.protocol_disconnected(self._protocol)

    async def write(self, texts: list[str]) -> None:
        """Try the socket at once, as asyncio does. Twisted would first register it with the poller and wait a round."""
        wire = self._wire
        wire.startWriting = lambda: None
        try:
            for text in texts:
                self._protocol.sendMessage(text.encode())
        finally:
            del wire.startWriting
        if wire.connected and (wire.doWrite() is not None or self.unsent_bytes()):
            wire.startWriting()  # The reactor sends the rest, or meets the error.

    def unsent_bytes(self) -> int:
        return len(self._wire.dataBuffer) - int(self._wire.offset) + int(self._wire._tempDataLen)

    def let_go(self) -> None:
        if self._wire.connected:
            asyncio.get_running_loop().call_later(LINGER_SECONDS, self._wire.abortConnection)


class _Uvicorn(Transport):
    closed = (OSError, RuntimeError)

    def __init__(self, scope: dict[str, Any], send: Send, protocol: Any) -> None:
        super().__init__(scope, send)
        self._wire: asyncio.Transport = protocol.transport
        # Past the high-water mark `send` would wait, and the frames behind it would pile up uncounted.
        protocol.pause_writing = self._wire.abort
        if not self._wire.is_closing():
            self._wire.set_write_buffer_limits(2 * MAX_UNSENT_BYTES)

    def unsent_bytes(self) -> int:
        return self._wire.get_write_buffer_size()

    def is_shutdown(self, disconnect: dict[str, Any]) -> bool:
        return disconnect.get("code") == 1012 and "reason" not in disconnect  # A client's Close frame has one.

    def let_go(self) -> None:
        if self.unsent_bytes() or not self._wire.is_closing():
            asyncio.get_running_loop().call_later(LINGER_SECONDS, self._wire.abort)


def transport_of(scope: dict[str, Any], send: Send) -> Transport:
    """daphne's `send` is `partial(server.handle_reply, protocol)`, and uvicorn's is a method of its protocol."""
    if isinstance(send, partial) and send.func.__module__ == "daphne.server":
        return _Daphne(scope, send, send.args[0])
    if type(protocol := getattr(send, "__self__", None)).__module__.startswith("uvicorn."):
        return _Uvicorn(scope, send, protocol)
    return Transport(scope, send)
