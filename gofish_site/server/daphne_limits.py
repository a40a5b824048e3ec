"""Limits on what daphne reads before the application hears of it. They hold however daphne was started."""

import selectors
from dataclasses import replace
from typing import Any

from daphne import http_protocol, ws_protocol
from django.conf import settings
from twisted.internet import reactor

from lobby.consumers.limits import MAX_BODY_BYTES, MAX_FRAME_BYTES

_PING, _PONG = 9, 10
SELECT_CONNECTIONS = 480
"""On Windows the event loop uses select(), and dies if given over 512 sockets. The rest are for our own use."""
PAGE_CONNECTIONS = 80
"""Players' sockets leave this many free, so that pages still load when the server is full."""


class BoundedRequest(http_protocol.WebRequest):  # type: ignore[misc]
    """daphne spools a body of any size to disk."""

    _size = 0

    def handleContentChunk(self, data: bytes) -> None:
        self._size += len(data)
        if self._size <= MAX_BODY_BYTES:
            super().handleContentChunk(data)
        elif self._size - len(data) <= MAX_BODY_BYTES:
            self.channel.transport.write(b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n\r\n")
            self.channel.loseConnection()

    def process(self) -> Any:
        return super().process() if self._size <= MAX_BODY_BYTES else None


class BoundedSocket(ws_protocol.WebSocketProtocol):  # type: ignore[misc]
    def onMessageFrameBegin(self, length: int) -> None:
        # Above our own limit, so that an oversized frame is told why; a far larger one isn't even buffered.
        self.maxMessagePayloadSize = 4 * MAX_FRAME_BYTES
        super().onMessageFrameBegin(length)
        self.maxMessagePayloadSize = 0  # autobahn would hold what we send to it too.

    def onFrameBegin(self) -> None:
        """Pings and fragments never reach the application, so each is shown as an empty frame, which it counts."""
        if self.current_frame.opcode in (_PING, _PONG) or not self.current_frame.fin:
            self.onMessage(b"", isBinary=True)
        super().onFrameBegin()


def install() -> None:
    http_protocol.WebRequest = BoundedRequest
    ws_protocol.WebSocketFactory.protocol = BoundedSocket
    if issubclass(selectors.DefaultSelector, selectors.SelectSelector):
        _limit_connections()


def _limit_connections() -> None:
    # Telnet's connections don't pass through daphne, and only the limit on players bounds them, so each side gets half.
    most = SELECT_CONNECTIONS // 2 if settings.GOFISH_TELNET else SELECT_CONNECTIONS
    limits = settings.GOFISH_SOCKETS
    settings.GOFISH_SOCKETS = replace(limits, in_all=min(limits.in_all, most - PAGE_CONNECTIONS))
    twisted: Any = reactor
    build = http_protocol.HTTPFactory.buildProtocol

    def build_unless_full(factory: Any, address: Any) -> Any:
        """Twisted closes a connection that is given no protocol."""
        return build(factory, address) if len({*twisted.getReaders(), *twisted.getWriters()}) < most else None

    http_protocol.HTTPFactory.buildProtocol = build_unless_full
