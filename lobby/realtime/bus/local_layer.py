"""A channel layer for one process and one event loop.

Channels' `InMemoryChannelLayer` scans every channel on each receive, copies every message and silently drops
what doesn't fit. This one does none of those; its users bound what they send.

It adds one thing to Channels' interface. A channel can be given a handler, which `send` then calls, so that no task
has to wake for each message.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from itertools import count
from typing import Any, NoReturn, TypeAlias

Message: TypeAlias = dict[str, Any]
Handler: TypeAlias = Callable[[Message], Awaitable[None]]

LOCAL = "default"
"""The alias of the layer that holds a web process's sockets and their room groups. It is always a `LocalLayer`."""
BROKER = "broker"
"""The alias of the layer between web processes and the worker: a `LocalLayer` too, or Redis in a cluster."""


class LocalLayer:
    def __init__(self) -> None:
        self.handlers: dict[str, Handler] = {}
        self.groups: dict[str, tuple[str, ...]] = {}
        self._queues: defaultdict[str, asyncio.Queue[Message]] = defaultdict(asyncio.Queue)
        self._numbers = count(1)

    async def new_channel(self, prefix: str = "specific") -> str:
        return f"{prefix}!{next(self._numbers)}"

    async def send(self, channel: str, message: Message) -> None:
        """A channel with no handler keeps its messages until they are received."""
        await (self.handlers.get(channel) or self._queues[channel].put)(message)

    async def receive(self, channel: str) -> Message:
        return await self._queues[channel].get()

    async def listen(self, channel: str, handle: Handler) -> NoReturn:
        """Be the channel's handler until cancelled, starting with the messages that it has kept."""
        kept = self._queues[channel]
        while not kept.empty():
            await handle(kept.get_nowait())
        self.handlers[channel] = handle
        try:
            while True:
                await asyncio.Future()
        finally:
            del self.handlers[channel]

    async def group_add(self, group: str, channel: str) -> None:
        if channel not in (members := self.groups.get(group, ())):
            self.groups[group] = (*members, channel)

    async def group_discard(self, group: str, channel: str) -> None:
        if others := tuple(member for member in self.groups.pop(group, ()) if member != channel):
            self.groups[group] = others

    async def group_send(self, group: str, message: Message) -> None:
        for channel in self.groups.get(group, ()):
            await self.send(channel, message)
