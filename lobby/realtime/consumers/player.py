"""The consumer of a player's WebSocket. It holds no game state.

Its task reads the socket, enforces its limits, and submits the decoded messages to the worker through the gateway.
The worker's frames come back on the consumer's channel and its room's group, and are handled in the gateway's task.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from channels.layers import get_channel_layer
from django.conf import settings

from lobby import clock
from lobby.core.messages import Broadcast, Greet, Input, Request
from lobby.core.rate_limit import TokenBucket
from lobby.people.client_address import address_key
from lobby.people.identity import AuthenticationFailed
from lobby.protocol import commands, framing
from lobby.protocol.decks import WordDeck
from lobby.protocol.refusals import Close
from lobby.realtime import metrics
from lobby.realtime.bus.gateway import STOPPING, Gateway
from lobby.realtime.bus.local_layer import LocalLayer
from lobby.realtime.consumers import admission, limits
from lobby.realtime.consumers.decoder import Decoder
from lobby.realtime.consumers.transport import Transport
from lobby.realtime.revocation import REVOCATION_CHECKER

log = logging.getLogger(__name__)

PATHS = ("", "/ws")
"""Served under the path of `public_url` and, for clients that reach the server without its proxy, at the root."""


class PlayerConsumer(AsyncWebsocketConsumer):
    group: str | None = None
    _close_reason: str | None = None
    """Why the socket is closing, once it is."""
    _asked_at = 0.0

    def __init__(self, transport_of: Callable[[Any, Any], Transport] = Transport) -> None:
        """The default transport can't limit unread output, so it is only for clients in this process."""
        super().__init__()
        self._transport_of = transport_of

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """One long-lived task, where Channels would make a new pair for every message."""
        self.scope, self.base_send = scope, send
        self._gateway = Gateway.current
        self._transport = self._transport_of(scope, send)
        self.in_process = bool(scope.get("in_process"))
        self._peer = str(scope["client"][0]) if scope.get("client") else ""
        self.address = address_key(self._peer)
        await receive()
        if await self._refuse_unless_admissible():
            return

        layer = cast(LocalLayer, get_channel_layer(self.channel_layer_alias))
        self.channel_name = await layer.new_channel()
        layer.handlers[self.channel_name] = self._on_channel
        self._socket = self._gateway.admit(self)
        self._decoder = Decoder(self._socket, self.address)
        self._frame_bucket = TokenBucket(limits.FRAME_RATE, clock.now())
        try:
            with suppress(*self._transport.closed):  # The client may have gone already.
                await self.accept()
            log.info("connected", extra={"socket": self._socket, "peer": self._peer})
            await self._await_first_message(receive)
            while True:
                await self.dispatch(await receive())
        except StopConsumer:
            pass
        except Exception:
            await self._close_after_bug()
            await self._transport.drain()
        finally:  # `disconnect` isn't called after an error, nor at shutdown.
            REVOCATION_CHECKER.unwatch(self)
            self._transport.abort_soon()
            why = self._close_reason or STOPPING
            await self._gateway.dismiss(self._socket, why)
            del layer.handlers[self.channel_name]
            log.info("disconnected", extra={"socket": self._socket, "reason": why})

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' own dispatch first runs on Django's one sync thread, where it would wait behind any slow page.
        await getattr(self, get_handler_name(message))(message)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._close_reason:
            return
        allowance = self._frame_bucket.add(-1, clock.now())
        size = len(text_data.encode() if text_data else bytes_data or b"")
        if size > limits.MAX_FRAME_BYTES:
            await self.hang_up(Close.FRAME_TOO_LARGE)
        elif allowance < -limits.FRAME_RATE.burst:
            await self.hang_up(Close.FLOODING)
        elif allowance < 0:
            metrics.FRAMES_REFUSED.inc()
            if text_data is not None:
                await self._reply_or_submit(self._decoder.reject_over_rate(text_data))
        elif text_data is not None:
            try:
                result = await self._decoder.read(text_data)
            except AuthenticationFailed as refusal:
                await self.hang_up(refusal.code, refusal.reason)
                return
            if isinstance(result, Request) and isinstance(result.command, commands.Hook):
                self._asked_at = time.perf_counter()
            elif isinstance(result, Request) and isinstance(deck := commands.deck_in(result.command), WordDeck):
                size = max(size, deck.bytes)  # A short link makes the worker store a whole deck.
            elif isinstance(result, Request) and isinstance(result.command, commands.Practising):
                size = max(size, limits.PRACTICE_FRAMES * limits.BYTES_PER_FRAME)
            elif isinstance(result, Greet) and self._decoder.credential:
                REVOCATION_CHECKER.watch(self, self._decoder.credential)
            if size >= limits.BYTES_PER_FRAME and not isinstance(result, str):
                self._frame_bucket.add(-(size // limits.BYTES_PER_FRAME), clock.now())
            await self._reply_or_submit(result)

    async def websocket_disconnect(self, message: Any) -> None:
        self._close_reason = self._close_reason or (
            STOPPING if self._transport.is_shutdown(message) else _describe_disconnect(message)
        )
        raise StopConsumer

    async def room_broadcast(self, message: dict[str, Any]) -> None:
        broadcast: Broadcast = message["broadcast"]
        if broadcast.asker == self._socket:
            self._frame_bucket.add(limits.ASK_REFUND, clock.now())
            metrics.MOVE_SECONDS.observe(time.perf_counter() - self._asked_at)
        await self._write(broadcast.frames_for(self._socket))

    async def room_frame(self, message: dict[str, Any]) -> None:
        await self._write([message["text"].encode()])

    async def hang_up(self, code: Close, why: str = "") -> None:
        if not self._close_reason:
            self._close_reason = why or code.name.lower().replace("_", " ")
            metrics.SOCKETS_CLOSED.labels(self._close_reason).inc()
            with suppress(*self._transport.closed):
                await self._transport.close(code.value)
            self._transport.abort_soon()

    async def _refuse_unless_admissible(self) -> bool:
        """True if refused. This comes before the socket is counted, so that a refused one uses up no limit."""
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in self.scope["headers"]}
        path = self.scope["path"].removesuffix("/")
        if path not in PATHS and path.removeprefix(settings.GOFISH_PATH_PREFIX) not in PATHS:
            status, reason = 404, "no socket at this path"
        elif not admission.origin_allowed(headers.get("origin"), headers.get("host", "")):
            status, reason = 403, "foreign origin"
        elif admission.server_is_full(self._gateway):
            status, reason = 503, "too many connections"
        elif admission.address_is_full(self._gateway, self.address):
            status, reason = None, "too many connections from this address"
        else:
            return False
        log.info("socket refused", extra={"peer": self._peer, "reason": reason})
        metrics.SOCKETS_REFUSED.labels(reason).inc()
        with suppress(*self._transport.closed):
            if status:
                await self._transport.refuse(status, reason)
            else:  # Accepted first, because a browser isn't told why an upgrade was refused.
                await self.accept()
                await self.send(framing.error(reason))
                await self.close(Close.TOO_MANY_FROM_ADDRESS.value)
        self._transport.abort_soon()
        return True

    async def _reply_or_submit(self, result: Input | str) -> None:
        if isinstance(result, str):
            await self._write([result.encode()])
        else:
            self._gateway.submit(result)

    async def _await_first_message(self, receive: Any) -> None:
        try:
            async with asyncio.timeout(limits.FIRST_MESSAGE_SECONDS):
                while self._decoder.dialect is None:
                    await self.dispatch(await receive())
        except TimeoutError:
            await self.hang_up(Close.NO_FIRST_MESSAGE)

    async def _on_channel(self, message: dict[str, Any]) -> None:
        try:
            await self.dispatch(message)
        except Exception:  # It mustn't reach the gateway, which serves every socket.
            await self._close_after_bug()

    async def _write(self, frames: list[bytes]) -> None:
        if frames and not self._close_reason:
            self._transport.write(frames)
            if self._transport.unsent_bytes() > limits.MAX_UNSENT_BYTES:
                await self.hang_up(Close.NOT_READING)

    async def _close_after_bug(self) -> None:
        log.exception("a bug closed a socket", extra={"socket": self._socket})
        await self.hang_up(Close.RECONNECT, "a bug")


def _describe_disconnect(disconnect: dict[str, Any]) -> str:
    if disconnect.get("code") in (1005, 1006) and "reason" not in disconnect:
        return "connection lost"
    return f"closed by the client ({disconnect.get('code')})"
