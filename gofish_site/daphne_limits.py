"""Limits on what daphne reads before the application hears of it. They hold however daphne was started."""

from typing import Any

from daphne import http_protocol, ws_protocol

from lobby.consumers.limits import MAX_BODY_BYTES, MAX_FRAME_BYTES

_PING, _PONG = 9, 10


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
