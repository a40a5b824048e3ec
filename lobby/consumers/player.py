"""The consumer: it enforces the socket's limits, passes what it reads to the worker, and sends what is its own."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any, cast

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.conf import settings

from lobby import clock
from lobby.accounts import credentials
from lobby.accounts.identity import NotAdmitted
from lobby.accounts.revocation import REVOCATION_CHECKER
from lobby.bus.gateway import STOPPING, Gateway
from lobby.bus.local_layer import LocalLayer
from lobby.consumers import limits, origins
from lobby.consumers.decoder import Decoder
from lobby.consumers.server_internals import transport_of
from lobby.core.messages import Greet, Input, Request
from lobby.core.rate_limit import TokenBucket
from lobby.operations import metrics
from lobby.protocol import commands, framing
from lobby.protocol.refusals import Close

log = logging.getLogger(__name__)

PATHS = ("", "/ws")
"""Served under the path of `public_url` and, for clients that reach the server without its proxy, at the root."""


class PlayerConsumer(AsyncWebsocketConsumer):
    group: str | None = None
    _close_reason: str | None = None
    """Why the socket is closing, once it is."""
    _asked_at = 0.0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Two lasting readers, in place of Channels' new pair of tasks for every message."""
        self.scope, self.base_send = scope, send
        self._gateway = Gateway.current
        self._transport = transport_of(scope, send)
        self.in_process = bool(scope.get("in_process"))
        self._peer = str(scope["client"][0]) if scope.get("client") else ""
        self.address = credentials.address_key(self._peer)
        await receive()
        if await self._turned_away():
            return

        layer = cast(LocalLayer, get_channel_layer(self.channel_layer_alias))
        self.channel_name = await layer.new_channel()
        self._socket = self._gateway.admit(self)
        self._decoder = Decoder(self._socket, self.address)
        self._allowance = TokenBucket(limits.FRAME_RATE, clock.now())
        try:
            async with asyncio.TaskGroup() as tasks:  # An error in either reader ends both.
                relay = tasks.create_task(self._relay(layer))
                await self.connect()
                with suppress(StopConsumer):
                    await self._negotiate(receive)
                    while True:
                        await self.dispatch(await receive())
                relay.cancel()
        except Exception:
            log.exception("a bug closed a socket", extra={"socket": self._socket})
            await self.hang_up(Close.RECONNECT, "a bug")
        finally:  # `disconnect` isn't called after an error, nor at shutdown.
            REVOCATION_CHECKER.release(self)
            self._transport.let_go()
            why = self._close_reason or STOPPING
            await self._gateway.dismiss(self._socket, why)
            layer.drop_channel(self.channel_name)
            log.info("disconnected", extra={"socket": self._socket, "reason": why})

    async def dispatch(self, message: dict[str, Any]) -> None:
        # The stock dispatch visits Django's one sync thread first, and would wait there behind any slow page.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        with suppress(*self._transport.closed):  # The client may have gone already.
            await self.accept()
        log.info("connected", extra={"socket": self._socket, "peer": self._peer})

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._close_reason:
            return
        allowance = self._allowance.add(-1, clock.now())
        size = len(text_data.encode() if text_data else bytes_data or b"")
        if size > limits.MAX_FRAME_BYTES:
            await self.hang_up(Close.FRAME_TOO_LARGE)
        elif allowance < -limits.FRAME_RATE.burst:
            await self.hang_up(Close.FLOODING)
        elif allowance < 0:
            metrics.TOO_FAST.inc()
            if text_data is not None:
                await self._pass_on(self._decoder.too_fast(text_data))
        elif text_data is not None:
            try:
                result = await self._decoder.read(text_data)
            except NotAdmitted as refusal:
                await self.hang_up(refusal.code, refusal.why)
                return
            if isinstance(result, Request) and isinstance(result.command, commands.Hook):
                self._asked_at = time.perf_counter()
            elif isinstance(result, Greet) and self._decoder.credential:
                REVOCATION_CHECKER.watch(self, self._decoder.credential)
            if size >= limits.BYTES_PER_FRAME and not isinstance(result, str):
                self._allowance.add(-(size // limits.BYTES_PER_FRAME), clock.now())
            await self._pass_on(result)

    async def websocket_disconnect(self, message: Any) -> None:
        self._close_reason = self._close_reason or (
            STOPPING if self._transport.is_shutdown(message) else _why_closed(message)
        )
        raise StopConsumer

    async def room_frames(self, message: dict[str, Any]) -> None:
        await self._write(message["frames"].get(self._socket, ()))

    async def room_hang_up(self, message: dict[str, Any]) -> None:
        await self.hang_up(message["code"])

    def refund(self) -> None:
        self._allowance.add(limits.ASK_REFUND, clock.now())
        metrics.MOVE_SECONDS.observe(time.perf_counter() - self._asked_at)

    async def hang_up(self, code: Close, why: str = "") -> None:
        if not self._close_reason:
            self._close_reason = why or code.name.lower().replace("_", " ")
            metrics.HUNG_UP.labels(self._close_reason).inc()
            with suppress(*self._transport.closed):
                await self.close(code.value)
            self._transport.let_go()

    async def _turned_away(self) -> bool:
        """Decided before the socket is counted, so that those refused take no one else's place."""
        most = settings.GOFISH_SOCKETS
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in self.scope["headers"]}
        path = self.scope["path"].removesuffix("/")
        if path not in PATHS and path.removeprefix(settings.GOFISH_PATH_PREFIX) not in PATHS:
            status, reason = 404, "no socket at this path"
        elif not origins.allowed(headers.get("origin"), headers.get("host", "")):
            status, reason = 403, "foreign origin"
        elif len(self._gateway.clients) >= most.in_all:
            status, reason = 503, "too many connections"
        elif most.per_address is not None and self._gateway.by_address[self.address] >= most.per_address:
            status, reason = None, "too many connections from this address"
        else:
            return False
        log.info("socket refused", extra={"peer": self._peer, "reason": reason})
        metrics.REFUSED.labels(reason).inc()
        with suppress(*self._transport.closed):
            if status:
                await self._transport.refuse(status, reason)
            else:  # Accepted first, because a browser isn't told why an upgrade was refused.
                await self.accept()
                await self.send(framing.error(reason))
                await self.close(Close.TOO_MANY_FROM_ADDRESS.value)
        self._transport.let_go()
        return True

    async def _pass_on(self, result: Input | str) -> None:
        if isinstance(result, str):
            await self._write([result])
        else:
            self._gateway.submit(result)

    async def _negotiate(self, receive: Any) -> None:
        try:
            async with asyncio.timeout(limits.FIRST_MESSAGE_SECONDS):
                while self._decoder.dialect is None:
                    await self.dispatch(await receive())
        except TimeoutError:
            await self.hang_up(Close.NO_FIRST_MESSAGE)

    async def _relay(self, layer: LocalLayer) -> None:
        while True:
            await self.dispatch(await layer.receive(self.channel_name))

    async def _write(self, texts: list[str]) -> None:
        if self._close_reason or not texts:
            return
        try:
            await self._transport.write(texts)
        except self._transport.closed:
            self._transport.let_go()
            return
        if self._transport.unsent_bytes() > limits.MAX_UNSENT_BYTES:
            await self.hang_up(Close.NOT_READING)


def _why_closed(disconnect: dict[str, Any]) -> str:
    if disconnect.get("code") in (1005, 1006) and "reason" not in disconnect:
        return "connection lost"
    return f"closed by the client ({disconnect.get('code')})"
