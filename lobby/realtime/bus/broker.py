"""Wraps the channel layer between web processes and the worker, so that its users survive an outage of Redis.

A process has two connections to Redis, and either can die with no error, as when a firewall forgets it. A publish
waits for Redis's reply, so a time-out detects a dead publisher, which redis-py then replaces. A subscriber only reads,
so when its channel is quiet it publishes pings to itself, and it reconnects if they don't arrive.
"""

import asyncio
import logging
from contextlib import suppress
from typing import NoReturn, cast

from channels.layers import BaseChannelLayer, get_channel_layer
from django.conf import settings
from redis import RedisError

from lobby.realtime.bus.local_layer import BROKER, Handler, LocalLayer, Message

log = logging.getLogger(__name__)

RETRY_SECONDS = 0.5
SEND_SECONDS = 5
CHECK_SECONDS = 1.0
SILENT_CHECKS = 4
"""Checks are counted, not seconds, so that a stall of this process isn't taken for a dead connection."""
_PING: Message = {"type": "broker.ping"}


class Broker:
    def __init__(self) -> None:
        self._layer = cast(BaseChannelLayer, get_channel_layer(BROKER))
        self.remote: bool = settings.GOFISH_CLUSTERED
        """Whether messages leave this process."""
        self._in_outage = False
        self._silent_checks = 0

    async def new_channel(self) -> str:
        while True:
            try:
                async with asyncio.timeout(SEND_SECONDS):
                    return await self._layer.new_channel()
            except (RedisError, OSError) as error:
                self._note_outage(error)
                await self._disconnect()
                await asyncio.sleep(RETRY_SECONDS)

    async def listen(self, channel: str, handle: Handler) -> NoReturn:
        """Handle each message in turn, until cancelled."""
        if not self.remote:
            await cast(LocalLayer, self._layer).listen(channel, handle)
        # A queue, so that a slow handler neither holds up the pings nor is cancelled by a reconnection.
        inbox: asyncio.Queue[Message] = asyncio.Queue()
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._stay_subscribed(channel, inbox))
            tasks.create_task(self._ping_when_quiet(channel))
            while True:
                await handle(await inbox.get())

    async def send(self, channel: str, message: Message) -> None:
        """A message that can't be sent is dropped. Messages are numbered, so the receiver notices."""
        if not self.remote:
            await self._layer.send(channel, message)
            return
        try:
            async with asyncio.timeout(SEND_SECONDS):
                await self._layer.send(channel, message)
        except (RedisError, OSError) as error:
            self._note_outage(error)
        else:
            if self._in_outage:
                self._in_outage = False
                log.info("Redis is back")

    async def _stay_subscribed(self, channel: str, inbox: asyncio.Queue[Message]) -> NoReturn:
        while True:
            self._silent_checks = 0
            reader = asyncio.create_task(self._read(channel, inbox))
            try:
                while self._silent_checks < SILENT_CHECKS:
                    self._silent_checks += 1
                    await asyncio.wait([reader], timeout=CHECK_SECONDS)
                    if reader.done():
                        reader.result()
                raise TimeoutError
            except (RedisError, OSError) as error:
                self._note_outage(error)
            finally:
                # With no wait between these two, the layer forgets the channel before the reader is cancelled.
                # Otherwise it would unsubscribe, which can wait for ever on a dead connection.
                reader.cancel()
                await self._disconnect()
            await asyncio.sleep(RETRY_SECONDS)

    async def _read(self, channel: str, inbox: asyncio.Queue[Message]) -> NoReturn:
        while True:
            message = await self._layer.receive(channel)
            self._silent_checks = 0
            if message != _PING:
                inbox.put_nowait(message)

    async def _ping_when_quiet(self, channel: str) -> NoReturn:
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            if self._silent_checks > 1:
                await self.send(channel, _PING)

    async def _disconnect(self) -> None:
        """Close both connections. Until that has succeeded, the layer takes a dead subscription for a live one."""
        while True:
            with suppress(RedisError, OSError):  # Closing a dead connection can time out, once.
                await self._layer.flush()
                break
        # The layer swallows a cancellation that comes while it waits for a task of its own.
        if (task := asyncio.current_task()) and task.cancelling():
            raise asyncio.CancelledError

    def _note_outage(self, error: Exception) -> None:
        if not self._in_outage:
            self._in_outage = True
            log.error("can't reach Redis", extra={"reason": str(error) or "no answer"})
