"""Every use of the private parts of daphne, Twisted and autobahn.

daphne has no lifespan events, and no way to limit what it reads before the application is called. pyproject.toml bounds
the three versions, and each use has a test: see tests/gofish_site/test_server_internals.py.

Importing this installs Twisted's reactor, which the worker and uvicorn must not have.
"""

import asyncio
import logging
import selectors
from collections.abc import Awaitable, Callable
from functools import partial
from io import BytesIO
from struct import pack
from typing import Any, cast
from urllib.parse import unquote

from autobahn.exception import Disconnected
from autobahn.websocket.types import ConnectionDeny
from daphne import http_protocol, ws_protocol
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server, reactor
from django.conf import settings
from twisted.internet import defer
from twisted.logger import LogLevel, globalLogPublisher

from gofish_site.server import connection, trusted_proxies, uploads
from lobby.realtime.consumers.limits import LINGER_SECONDS, MAX_BODY_BYTES, MAX_FRAME_BYTES
from lobby.realtime.consumers.transport import Transport

log = logging.getLogger(__name__)

BACKLOG = 1024
SELECT_CONNECTIONS = 480
"""On Windows the event loop uses select(), and dies if given over 512 sockets. The rest are for our own use."""
PAGE_CONNECTIONS = 80
"""Players' sockets leave this many free, so that pages still load when the server is full."""
PING_CHECK_SECONDS, PING_STEPS = 5, 100
"""Every connection is looked at this often, in this many steps, and pinged if it has been quiet."""
_PING, _PONG = 9, 10
_FINAL_TEXT = 0x81


class DaphneTransport(Transport):
    closed = (Disconnected,)

    def __init__(self, scope: Any, send: Any, protocol: Any) -> None:
        # daphne's own `send` never waits, whereas a middleware's might.
        super().__init__(scope, partial(protocol.server.handle_reply, protocol))
        self._protocol = protocol
        self._tcp = getattr(protocol.transport, "transport", protocol.transport)  # Unwraps TLS.

    async def refuse(self, status: int, reason: str) -> None:
        self._protocol.__dict__.pop("handshake_deferred").errback(ConnectionDeny(status, reason))
        self._protocol.server.protocol_disconnected(self._protocol)

    def write(self, frames: list[bytes]) -> None:
        """`send` would need a task, and autobahn's `sendMessage` costs far more than building the frames here."""
        if self._protocol.state == self._protocol.STATE_OPEN:
            self._protocol.sendData(b"".join(map(_text_frame, frames)))
        else:
            self.abort_soon()

    async def close(self, code: int) -> None:
        await self._send({"type": "websocket.close", "code": code})

    def unsent_bytes(self) -> int:
        return _buffered(self._tcp)

    def abort_soon(self) -> None:
        if self._tcp.connected:
            asyncio.get_running_loop().call_later(LINGER_SECONDS, self._tcp.abortConnection)


def _text_frame(payload: bytes) -> bytes:
    """RFC 6455, section 5.2. A server's frames aren't masked, and daphne never agrees to compress them."""
    size = len(payload)
    if size < 126:
        return pack("!BB", _FINAL_TEXT, size) + payload
    if size < 2**16:
        return pack("!BBH", _FINAL_TEXT, 126, size) + payload
    return pack("!BBQ", _FINAL_TEXT, 127, size) + payload


def _buffered(tcp: Any) -> int:
    return cast(int, len(tcp.dataBuffer) - tcp.offset + tcp._tempDataLen)


def _write_at_once(transport: Any, data: bytes) -> None:
    """Try the socket at once, as asyncio does. Twisted would first poll it, in the loop's next iteration."""
    plain = not hasattr(transport, "transport")  # TLS wraps the connection.
    sent = transport.writeSomeData(data) if plain and transport.connected and not _buffered(transport) else 0
    if sent != len(data):  # The reactor sends the rest, or meets the error.
        transport.write(data[sent:] if isinstance(sent, int) else data)


class BoundedRequest(http_protocol.WebRequest):  # type: ignore[misc]
    """daphne spools a body of any size to disk. Twisted then parses it and daphne copies it, on the event loop.

    So an upload's body is kept from both, and handed over in the scope.
    """

    upload: uploads.Upload | None = None
    _size = 0

    def gotLength(self, length: int | None) -> None:
        """The headers have arrived."""
        method, target = (getattr(self.channel, name, b"").decode("latin-1") for name in ("_command", "_path"))
        path = unquote(target.partition("?")[0])
        if not uploads.is_upload(method, path) or self.requestHeaders.hasHeader(b"Upgrade"):
            super().gotLength(length)
            return
        headers = [(name.lower(), each) for name, values in self.requestHeaders.getAllRawHeaders() for each in values]
        scope: dict[str, Any] = {"method": method, "path": path, "headers": headers}
        peer = (self.client.host, self.client.port) if hasattr(self.client, "host") else None
        scope["client"], _ = trusted_proxies.forwarded(scope, peer, secure=False)
        self.content, self.upload = BytesIO(), uploads.Upload(scope)
        self._send_any_refusal(self.upload)

    def _send_any_refusal(self, upload: uploads.Upload) -> None:
        if status := upload.refusal:
            headers, body = upload.refusal_response(status)
            lines = [f"HTTP/1.1 {status.value} {status.phrase}".encode(), *map(b": ".join, headers), b"", body]
            self.channel.transport.write(b"\r\n".join(lines))
            reactor.callLater(uploads.DRAIN_SECONDS, self.channel.transport.abortConnection)

    def connectionLost(self, reason: Any) -> None:
        if self.upload and self.application_queue is None:  # Otherwise the application closes it.
            self.upload.close()
        super().connectionLost(reason)

    def handleContentChunk(self, data: bytes) -> None:
        if self.upload:
            if not self.upload.refusal:
                self.channel.transport.pauseProducing()
                reactor.callLater(self.upload.write(data), self.channel.transport.resumeProducing)
                self._send_any_refusal(self.upload)
            return
        self._size += len(data)
        if self._size <= MAX_BODY_BYTES:
            super().handleContentChunk(data)
        elif self._size - len(data) <= MAX_BODY_BYTES:
            self.channel.transport.write(b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n\r\n")
            self.channel.loseConnection()

    def process(self) -> Any:
        if self._size > MAX_BODY_BYTES:
            return None
        if self.upload and self.upload.refusal:
            return self.channel.loseConnection()
        self.server.proxy_forwarded_address_header = None  # With --proxy-headers it would believe any client.
        processing = super().process()
        if self.upload and self.application_queue is None:  # daphne refused the request itself.
            self.upload.close()
        if self.transport is None:  # It became a WebSocket, so it will never finish and leave its channel's list.
            self.channel.requests.clear()
        return processing


class BoundedSocket(ws_protocol.WebSocketProtocol):  # type: ignore[misc]
    _owed_a_pong = False

    def onMessageFrameBegin(self, length: int) -> None:
        # Above the consumer's limit, so that it can answer with a close code. Far larger frames aren't buffered.
        self.maxMessagePayloadSize = 4 * MAX_FRAME_BYTES
        super().onMessageFrameBegin(length)
        self.maxMessagePayloadSize = 0  # Or autobahn would apply it to what we send too.

    def sendPing(self, payload: bytes | None = None) -> None:
        self._owed_a_pong = True
        super().sendPing(payload)

    def onFrameBegin(self) -> None:
        """The consumer never sees pings or fragments, so pass each on as an empty frame for its rate limit."""
        if self.current_frame.opcode == _PONG and self._owed_a_pong:
            self._owed_a_pong = False
        elif self.current_frame.opcode in (_PING, _PONG) or not self.current_frame.fin:
            self.onMessage(b"", isBinary=True)
        super().onFrameBegin()

    def sendData(self, data: bytes, *_: object) -> None:
        _write_at_once(self.transport, data)

    def connectionLost(self, reason: Any) -> None:
        super().connectionLost(reason)
        # Its result was this socket: a reference cycle, which only a full garbage collection would free.
        self.is_closed.addCallback(lambda _: None)


def run_daphne(application: Any, host: str, port: int) -> bool:
    """Serve until stopped. False if daphne couldn't listen."""
    endpoints = [f"{each}:backlog={BACKLOG}" for each in build_endpoint_description_strings(host, port)]
    server = Server(application, endpoints=endpoints, websocket_timeout=-1, ping_interval=15, ping_timeout=15)
    logging.getLogger("daphne.server").setLevel(logging.WARNING)
    server.run()
    return not server.abort_start


def patch_daphne(start: Callable[[], None], stop: Callable[[], Awaitable[None]]) -> None:
    """`start` and `stop` stand in for lifespan events.

    `stop` runs before daphne's own shutdown, which drops its sockets without a Close frame.
    """
    twisted_log, create_application = cast(Any, globalLogPublisher), Server.create_application

    def record_and_create(server: Any, protocol: Any, scope: Any) -> Any:
        connection.record(scope, protocol, DaphneTransport)
        scope[uploads.SCOPE_KEY] = getattr(protocol, "upload", None)
        return create_application(server, protocol, scope)

    def before_shutdown() -> defer.Deferred[None]:
        twisted_log.removeObserver(log_failure)  # daphne's own shutdown raises if a socket has just ended.
        return defer.Deferred.fromFuture(asyncio.ensure_future(stop()))

    def log_failure(event: dict[str, Any]) -> None:
        """daphne discards errors in the reactor's callbacks."""
        if event.get("log_level") == LogLevel.critical and (failure := event.get("log_failure")):
            log.error("error in the server", exc_info=failure.value)

    Server.create_application = record_and_create
    Server.timeout_checker = _check_in_steps
    http_protocol.WebRequest = BoundedRequest
    ws_protocol.WebSocketFactory.protocol = BoundedSocket
    if issubclass(selectors.DefaultSelector, selectors.SelectSelector):
        _limit_daphnes_connections()
    twisted_log.addObserver(log_failure)
    reactor.callLater(0, start)  # Not `callWhenRunning`, which comes before there is an asyncio loop.
    reactor.addSystemEventTrigger("before", "shutdown", before_shutdown)


def _check_in_steps(server: Any) -> None:
    """daphne would ping in one go all the sockets that opened together, while every move waited."""

    def check(protocols: list[Any]) -> None:
        for protocol in protocols:
            if protocol in server.connections and "disconnected" not in server.connections[protocol]:
                protocol.check_timeouts()

    protocols = list(server.connections)
    for step in range(min(PING_STEPS, len(protocols))):
        reactor.callLater(step * PING_CHECK_SECONDS / PING_STEPS, check, protocols[step::PING_STEPS])
    reactor.callLater(PING_CHECK_SECONDS, server.timeout_checker)


def _limit_daphnes_connections() -> None:
    # Telnet's connections don't pass through daphne, and only the limit on players bounds them, so each side gets half.
    most = SELECT_CONNECTIONS // 2 if settings.CONFIG.telnet_address else SELECT_CONNECTIONS
    settings.GOFISH_MAX_SOCKETS = min(settings.GOFISH_MAX_SOCKETS, most - PAGE_CONNECTIONS)
    build = http_protocol.HTTPFactory.buildProtocol

    def build_unless_full(factory: Any, address: Any) -> Any:
        """Twisted closes a connection that is given no protocol."""
        return build(factory, address) if len({*reactor.getReaders(), *reactor.getWriters()}) < most else None

    http_protocol.HTTPFactory.buildProtocol = build_unless_full
