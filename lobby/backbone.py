"""The channel layer between web processes and the worker, for users that must outlive Redis being away."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import TypeVar, cast

from channels.layers import BaseChannelLayer, get_channel_layer
from django.conf import settings
from redis import RedisError

from lobby.layers import BACKBONE, Message

log = logging.getLogger(__name__)
T = TypeVar("T")

RETRY_SECONDS = 1.0
SEND_SECONDS = 5


class Backbone:
    def __init__(self) -> None:
        self._layer = cast(BaseChannelLayer, get_channel_layer(BACKBONE))
        self._patience = SEND_SECONDS if settings.GOFISH_CLUSTERED else None
        self._away = False

    async def new_channel(self) -> str:
        return await self._subscribing(self._layer.new_channel)

    async def receive(self, channel: str) -> Message:
        return await self._subscribing(lambda: self._layer.receive(channel))

    async def send(self, channel: str, message: Message) -> None:
        """What can't be sent is lost, and the other end will see the gap."""
        try:
            async with asyncio.timeout(self._patience):
                await self._layer.send(channel, message)
        except (RedisError, OSError) as error:
            self._note_outage(error)
        else:
            if self._away:
                self._away = False
                log.info("Redis is back")

    async def _subscribing(self, attempt: Callable[[], Awaitable[T]]) -> T:
        while True:
            try:
                return await attempt()
            except (RedisError, OSError) as error:
                self._note_outage(error)
                await self._layer.flush()  # Or the layer would take the failed subscription for a live one.
                await asyncio.sleep(RETRY_SECONDS)

    def _note_outage(self, error: Exception) -> None:
        if not self._away:
            self._away = True
            log.error("can't reach Redis", extra={"reason": str(error) or "no answer"})
