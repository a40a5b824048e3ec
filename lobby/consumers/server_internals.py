"""Every use of the private parts of daphne, Twisted, autobahn and uvicorn.

ASGI has no way to ask how much output a client has left unread, to drop a connection, or to limit what the server reads
before the application is called, and daphne has no lifespan events. This module gets those from the servers' own
objects. pyproject.toml bounds their versions, and each use has a test: see tests/ops/test_server_internals.py.

daphne and Twisted are imported only inside functions. Importing `daphne.server` installs Twisted's reactor, which the
worker and uvicorn must not have, and importing the reactor before it would install the wrong one.
"""

import asyncio
import logging
import selectors
import sys
from collections.abc import Awaitable, Callable
from functools import partial
from struct import pack
from typing import Any, cast

from autobahn.exception import Disconnected
from autobahn.websocket.types import ConnectionDeny
from django.conf import settings

from lobby.consumers.limits import LINGER_SECONDS, MAX_BODY_BYTES, MAX_FRAME_BYTES, MAX_UNSENT_BYTES
from lobby.consumers.transport import Transport

log = logging.getLogger(__name__)

BACKLOG = 1024
SELECT_CONNECTIONS = 480
"""On Windows the event loop uses select(), and dies if given over 512 sockets. The rest are for our own use."""
PAGE_CONNECTIONS = 80
"""Players' sockets leave this many free, so that pages still load when the server is full."""
CONNECTIONS_CHECKED_A_SECOND = 2500
PING_CHECK_SECONDS, PING_STEPS = 5, 100
"""Every connection is looked at this often, in this many steps, and pinged if it has been quiet."""
_PING, _PONG = 9, 10
_FINAL_TEXT = 0x81


class _Daphne(Transport):
    closed = (Disconnected,)

    def __init__(self, scope: Any, send: Any, protocol: Any) -> None:
        super().__init__(scope, send)
        self._protocol = protocol
        self._tcp = getattr(protocol.transport, "transport", protocol.transport)  # Unwraps TLS.

    async def refuse(self, status: int, reason: str) -> None:
        self._protocol.__dict__.pop("handshake_deferred").errback(ConnectionDeny(status, reason))
        self._protocol.server.protocol_disconnected(self._protocol)

    def write(self, frames: list[bytes]) -> None:
        """As one write. autobahn's `sendMessage` would make one for each frame."""
        if self._protocol.state == self._protocol.STATE_OPEN:
            self._protocol.sendData(b"".join(map(_text_frame, frames)))
        else:
            self.abort_soon()

    async def close(self, code: int) -> None:
        await self._send({"type": "websocket.close", "code": code})  # daphne's `send` never waits.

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


class _Uvicorn(Transport):
    closed = (OSError, RuntimeError)

    def __init__(self, scope: Any, send: Any, protocol: Any) -> None:
        super().__init__(scope, send)
        self._tcp: asyncio.Transport = protocol.transport
        # Past the high-water mark `send` would wait, and the frames behind it would pile up uncounted.
        protocol.pause_writing = self._tcp.abort
        if not self._tcp.is_closing():
            self._tcp.set_write_buffer_limits(2 * MAX_UNSENT_BYTES)

    def unsent_bytes(self) -> int:
        return self._tcp.get_write_buffer_size()

    def is_shutdown(self, disconnect: dict[str, Any]) -> bool:
        return disconnect.get("code") == 1012 and "reason" not in disconnect  # A client's close has a reason.

    def abort_soon(self) -> None:
        if self.unsent_bytes() or not self._tcp.is_closing():
            asyncio.get_running_loop().call_later(LINGER_SECONDS, self._tcp.abort)


def transport_of(scope: Any, send: Any) -> Transport:
    """daphne's `send` is `partial(server.handle_reply, protocol)`, and uvicorn's is a method of its protocol."""
    if isinstance(send, partial) and send.func.__module__ == "daphne.server":
        return _Daphne(scope, send, send.args[0])
    if type(protocol := getattr(send, "__self__", None)).__module__.startswith("uvicorn."):
        return _Uvicorn(scope, send, protocol)
    return Transport(scope, send)


def socket_peer(scope: Any, send: Any) -> tuple[Any, bool]:
    """The connection's own peer, and whether it uses TLS. uvicorn's scope may have them from forwarding headers."""
    if tcp := getattr(getattr(send, "__self__", None), "transport", None):
        peer = tcp.get_extra_info("peername")
        return peer[:2] if isinstance(peer, tuple) else None, bool(tcp.get_extra_info("sslcontext"))
    return scope.get("client"), scope.get("scheme") in ("https", "wss")


def run_daphne(import_application: Callable[[], Any], host: str, port: int) -> bool:
    """Serve until stopped. False if daphne couldn't listen."""
    from daphne.endpoints import build_endpoint_description_strings
    from daphne.server import Server  # Before the application, which looks for it in `hook_into_daphne`.

    endpoints = [f"{each}:backlog={BACKLOG}" for each in build_endpoint_description_strings(host, port)]
    server = Server(import_application(), endpoints=endpoints, websocket_timeout=-1, ping_interval=15, ping_timeout=15)
    logging.getLogger("daphne.server").setLevel(logging.WARNING)
    server.run()
    return not server.abort_start


def hook_into_daphne(start: Callable[[], None], stop: Callable[[], Awaitable[None]]) -> None:
    """If daphne is the server, adapt it, and call these in place of lifespan events.

    `stop` runs before daphne's own shutdown, which drops its sockets without a Close frame.
    """
    if "daphne.server" not in sys.modules:
        return
    from twisted.internet import defer
    from twisted.logger import LogLevel, globalLogPublisher

    reactor, twisted_log = sys.modules["daphne.server"].reactor, cast(Any, globalLogPublisher)

    def before_shutdown() -> defer.Deferred[None]:
        twisted_log.removeObserver(log_failure)  # daphne's own shutdown raises if a socket has just ended.
        return defer.Deferred.fromFuture(asyncio.ensure_future(stop()))

    def log_failure(event: dict[str, Any]) -> None:
        """daphne discards errors in the reactor's callbacks."""
        if event.get("log_level") == LogLevel.critical and (failure := event.get("log_failure")):
            log.error("error in the server", exc_info=failure.value)

    _replace_daphnes_protocols()
    _spread_daphnes_checks(reactor)
    _skip_autobahns_log_colours()
    if issubclass(selectors.DefaultSelector, selectors.SelectSelector):
        _limit_daphnes_connections(reactor)
    twisted_log.addObserver(log_failure)
    reactor.callLater(0, start)  # Not `callWhenRunning`, which comes before there is an asyncio loop.
    reactor.addSystemEventTrigger("before", "shutdown", before_shutdown)


def _replace_daphnes_protocols() -> None:
    """With ones that limit their input, and that leave no reference cycle for a full garbage collection to free."""
    from daphne import http_protocol, ws_protocol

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
            if self._size > MAX_BODY_BYTES:
                return None
            processing = super().process()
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
            self.is_closed.addCallback(lambda _: None)  # Its result was this socket.

    http_protocol.WebRequest = BoundedRequest
    ws_protocol.WebSocketFactory.protocol = BoundedSocket


def _spread_daphnes_checks(reactor: Any) -> None:
    """daphne goes through all its connections in one go: each second to forget the ended ones, and every two to ping.

    With thousands that is a tenth of the server's time. And sockets that opened together are pinged together, while
    every move waits.
    """
    server_class = sys.modules["daphne.server"].Server
    forget_ended = server_class.application_checker

    def forget_ended_later(server: Any) -> None:
        reactor.callLater(len(server.connections) / CONNECTIONS_CHECKED_A_SECOND, forget_ended, server)

    def check_some(protocols: list[Any], details: list[dict[str, Any]]) -> None:
        for protocol, its_details in zip(protocols, details, strict=True):
            if "disconnected" not in its_details:
                protocol.check_timeouts()

    def check_all(server: Any) -> None:
        protocols, details = list(server.connections), list(server.connections.values())
        for step in range(min(PING_STEPS, len(protocols))):
            delay = step * PING_CHECK_SECONDS / PING_STEPS
            reactor.callLater(delay, check_some, protocols[step::PING_STEPS], details[step::PING_STEPS])
        reactor.callLater(PING_CHECK_SECONDS, check_all, server)

    server_class.application_checker, server_class.timeout_checker = forget_ended_later, check_all


def _skip_autobahns_log_colours() -> None:
    """It colours the arguments of a debug line for every read, whether or not the line is logged."""
    for name in ("autobahn.twisted.websocket", "autobahn.websocket.protocol"):
        vars(sys.modules[name]).update(dict.fromkeys(("hltype", "hlval"), lambda value, **_: value))


def _limit_daphnes_connections(reactor: Any) -> None:
    from daphne.http_protocol import HTTPFactory

    # Telnet's connections don't pass through daphne, and only the limit on players bounds them, so each side gets half.
    most = SELECT_CONNECTIONS // 2 if settings.CONFIG.telnet_address else SELECT_CONNECTIONS
    settings.GOFISH_MAX_SOCKETS = min(settings.GOFISH_MAX_SOCKETS, most - PAGE_CONNECTIONS)
    build = HTTPFactory.buildProtocol

    def build_unless_full(factory: Any, address: Any) -> Any:
        """Twisted closes a connection that is given no protocol."""
        return build(factory, address) if len({*reactor.getReaders(), *reactor.getWriters()}) < most else None

    HTTPFactory.buildProtocol = build_unless_full
