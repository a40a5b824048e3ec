"""What ASGI doesn't offer, taken from daphne's protocol object.

uvicorn needs none of it: it can refuse with any status, and its `send` waits while a client isn't reading.
"""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from autobahn.exception import Disconnected
from autobahn.websocket.types import ConnectionDeny


class Transport:
    CLOSED = (Disconnected, OSError)
    """What sending raises, in daphne and in uvicorn, once the client has begun to close."""

    def __init__(self, scope: dict[str, Any], send: Callable[[Any], Awaitable[None]]) -> None:
        self._scope = scope
        self._send = send
        # daphne's `send` is `partial(server.handle_reply, protocol)`.
        self._protocol: Any = send.args[0] if isinstance(send, partial) else None

    async def refuse(self, status: int, reason: str) -> None:
        """Answer the upgrade with an HTTP status."""
        if self._protocol:
            self._protocol.__dict__.pop("handshake_deferred").errback(ConnectionDeny(status, reason))
            self._protocol.server.protocol_disconnected(self._protocol)
        elif "websocket.http.response" in self._scope.get("extensions", ()):
            await self._send({"type": "websocket.http.response.start", "status": status, "headers": []})
            await self._send({"type": "websocket.http.response.body", "body": reason.encode()})
        else:
            await self._send({"type": "websocket.close"})

    def unsent_bytes(self) -> int:
        """daphne buffers without limit for a client that doesn't read."""
        if self._protocol is None:
            return 0
        wire = self._protocol.transport
        wire = getattr(wire, "transport", wire)  # Under TLS.
        return len(wire.dataBuffer) - int(wire.offset) + int(wire._tempDataLen)
