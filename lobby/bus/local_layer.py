"""A channel layer for one process and one event loop.

Channels' `InMemoryChannelLayer` scans every channel on each receive, copies every message and silently drops
what doesn't fit. This one does none of those; its users bound what they send.
"""

import asyncio
from collections import defaultdict, deque
from itertools import count
from typing import Any, TypeAlias

Message: TypeAlias = dict[str, Any]

LOCAL = "default"
"""The alias of the layer that holds a web process's sockets and their room groups. It is always a `LocalLayer`."""
BROKER = "broker"
"""The alias of the layer between web processes and the worker: a `LocalLayer` too, or Redis in a cluster."""


class _Mailbox:
    """A queue with one reader. Every socket has one, and `asyncio.Queue` would allocate four deques."""

    __slots__ = ("messages", "reader")

    def __init__(self) -> None:
        self.messages: deque[Message] = deque()
        self.reader: asyncio.Future[None] | None = None

    def put(self, message: Message) -> None:
        self.messages.append(message)
        if self.reader and not self.reader.done():
            self.reader.set_result(None)


class LocalLayer:
    def __init__(self) -> None:
        self.channels: dict[str, _Mailbox] = defaultdict(_Mailbox)
        self.groups: dict[str, set[str]] = {}
        self._numbers = count(1)

    async def new_channel(self, prefix: str = "specific") -> str:
        channel = f"{prefix}!{next(self._numbers)}"
        self.channels[channel] = _Mailbox()
        return channel

    def drop_channel(self, channel: str) -> None:
        del self.channels[channel]

    async def send(self, channel: str, message: Message) -> None:
        """A channel with a fixed name keeps messages until they are read. Those for a dropped channel are discarded."""
        if channel in self.channels or "!" not in channel:
            self.channels[channel].put(message)

    async def receive(self, channel: str) -> Message:
        mailbox = self.channels[channel]
        while not mailbox.messages:
            mailbox.reader = asyncio.get_running_loop().create_future()
            await mailbox.reader
        return mailbox.messages.popleft()

    async def group_add(self, group: str, channel: str) -> None:
        self.groups.setdefault(group, set()).add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        if members := self.groups.get(group):
            members.discard(channel)
            if not members:
                del self.groups[group]

    async def group_send(self, group: str, message: Message) -> None:
        for channel in self.groups.get(group, ()):
            self.channels[channel].put(message)
