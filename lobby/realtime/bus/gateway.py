"""A web process's end of its link to the worker. It sends inputs, and passes deliveries on to the sockets here."""

import asyncio
import logging
import secrets
from collections import Counter
from itertools import count
from typing import NoReturn, Protocol, TypeVar, cast

import msgspec
from channels.layers import get_channel_layer
from django.conf import settings

from lobby.core import messages
from lobby.core.messages import Delivery, Input, Socket
from lobby.protocol.refusals import Close
from lobby.realtime.bus import envelopes
from lobby.realtime.bus.broker import Broker
from lobby.realtime.bus.envelopes import ToWorker
from lobby.realtime.bus.local_layer import LOCAL, LocalLayer, Message

log = logging.getLogger(__name__)
T = TypeVar("T")

CALL_SECONDS = 5
SOCKETS_PER_MS = 100
LONGEST_SPACING_MS = 20
"""Each envelope from Redis has a fixed cost to the worker, so a crowded process spaces its envelopes apart."""
STOPPING = "server stopping"


class Unavailable(Exception):
    """The worker didn't answer."""


class Client(Protocol):
    """What the gateway needs of a consumer."""

    channel_name: str
    address: str
    group: str | None
    in_process: bool

    async def hang_up(self, code: Close, why: str = "") -> None: ...


class Gateway:
    current: "Gateway"
    """This process's. Set as it starts."""

    def __init__(self) -> None:
        self.clients: dict[Socket, Client] = {}
        self.by_address: Counter[str] = Counter()
        self._local = cast(LocalLayer, get_channel_layer(LOCAL))
        self._broker = Broker()
        self._worker_channel = settings.GOFISH_WORKER_CHANNEL
        self._epoch = 0
        """The highest seen. It is kept when a link is dropped, so that a replaced worker can't answer the next one."""
        self._numbers = count(1)
        self._calls: dict[str, asyncio.Future[object]] = {}
        self._to_send = asyncio.Event()
        self._new_link()

    def _new_link(self) -> None:
        self._link = secrets.token_hex(4)
        self._outbox: list[Input] = []
        self._sent = self._received = self._missed_heartbeats = 0
        self._to_send.set()

    def admit(self, client: Client) -> Socket:
        socket = envelopes.name_on(self._link, next(self._numbers))
        self.clients[socket] = client
        self.by_address[client.address] += 1
        return socket

    async def dismiss(self, socket: Socket, why: str) -> None:
        client = self.clients.pop(socket)
        self.by_address[client.address] -= 1
        if not self.by_address[client.address]:
            del self.by_address[client.address]
        if why != STOPPING:  # At shutdown, whoever happened to be closed first would forfeit their game.
            self.submit(messages.Disconnect(socket))
        await self._regroup(client, None)

    def submit(self, message: Input) -> None:
        # A socket of an earlier link is unknown to the worker, and is being closed.
        if isinstance(message, messages.Call) or envelopes.link_of(message.socket) == self._link:
            self._outbox.append(message)
            self._to_send.set()

    async def call(self, procedure: messages.Procedure, result: type[T]) -> T:
        """For pages and admin. A call waits in the same queue as commands, so its result is never stale."""
        call_id = envelopes.name_on(self._link, next(self._numbers))
        self._calls[call_id] = asyncio.get_running_loop().create_future()
        self.submit(messages.Call(call_id, procedure))
        try:
            return msgspec.convert(await asyncio.wait_for(self._calls[call_id], CALL_SECONDS), result)
        except TimeoutError:
            raise Unavailable from None
        finally:
            del self._calls[call_id]

    async def hang_up_on_everyone(self, why: str, *, in_process: bool = True) -> None:
        for client in list(self.clients.values()):
            if in_process or not client.in_process:
                await client.hang_up(Close.RECONNECT, why)

    async def run(self) -> None:
        reply_to = await self._broker.new_channel()
        async with asyncio.TaskGroup() as tasks:
            for loop in (self._send(reply_to), self._broker.listen(reply_to, self._receive), self._heartbeat()):
                tasks.create_task(loop)

    async def _send(self, reply_to: str) -> NoReturn:
        while True:
            await self._to_send.wait()
            self._to_send.clear()
            inputs: list[Input] = []
            if self._received:  # Until the worker has answered, inputs wait here and number 0 is repeated.
                inputs, self._outbox = self._outbox, []
                self._sent += 1
            envelope = ToWorker(self._link, reply_to, self._sent, inputs)
            await self._broker.send(self._worker_channel, envelope.pack(encode=self._broker.remote))
            if self._broker.remote:
                await asyncio.sleep(min(len(self.clients) // SOCKETS_PER_MS, LONGEST_SPACING_MS) / 1000)

    async def _heartbeat(self) -> NoReturn:
        while True:
            await asyncio.sleep(envelopes.HEARTBEAT_SECONDS)
            self._missed_heartbeats += 1
            if self._missed_heartbeats > envelopes.MISSED_HEARTBEATS:
                self._epoch = 0  # The database may have been restored from a backup, with a lower epoch.
                await self._reconnect("the worker is silent")
            self._to_send.set()

    async def _receive(self, message: Message) -> None:
        try:
            envelope = envelopes.unpack_from_worker(message["body"])
        except msgspec.DecodeError as error:
            log.error("can't read the worker: is it another release?", extra={"reason": str(error)})
            return
        if envelope.link != self._link or envelope.epoch < self._epoch:
            return
        if envelope.number != self._received + 1 or (self._received and envelope.epoch != self._epoch):
            self._epoch = envelope.epoch
            await self._reconnect("a message was lost, or the worker is new")
            return
        if not self._received:
            self._to_send.set()
        self._epoch, self._received, self._missed_heartbeats = envelope.epoch, envelope.number, 0
        for delivery in envelope.deliveries:
            await self._deliver(delivery)

    async def _deliver(self, delivery: Delivery) -> None:
        if isinstance(delivery, messages.Broadcast):
            await self._local.group_send(delivery.room, {"type": "room.broadcast", "broadcast": delivery})
        elif isinstance(delivery, messages.CallResult):
            if (waiting := self._calls.get(delivery.id)) and not waiting.done():
                waiting.set_result(delivery.value)
        elif client := self.clients.get(delivery.socket):
            await self._deliver_to(client, delivery)

    async def _deliver_to(self, client: Client, delivery: Delivery) -> None:
        match delivery:
            case messages.Send(_, text):
                await self._local.send(client.channel_name, {"type": "room.frame", "text": text})
            case messages.HangUp(_, code):
                await client.hang_up(code)
            case messages.JoinGroup(_, room):
                await self._regroup(client, room)
            case messages.LeaveGroup():
                await self._regroup(client, None)

    async def _regroup(self, client: Client, group: str | None) -> None:
        if client.group:
            await self._local.group_discard(client.group, client.channel_name)
        client.group = group
        if group:
            await self._local.group_add(group, client.channel_name)

    async def _reconnect(self, reason: str) -> None:
        log.warning("reconnecting to the worker", extra={"reason": reason, "sockets": len(self.clients)})
        self._new_link()
        await self.hang_up_on_everyone("lost the worker")
