"""A web process's end of its line to the worker: inputs out, and envelopes relayed to the sockets here."""

import asyncio
import logging
import secrets
from collections import Counter
from collections.abc import Callable
from itertools import count
from typing import NoReturn, Protocol, TypeVar, cast

import msgspec
from channels.layers import get_channel_layer
from django.conf import settings

from lobby import link
from lobby.backbone import Backbone
from lobby.core import messages
from lobby.core.messages import Delivery, Input, Question, Socket
from lobby.layers import LOCAL, LocalLayer, Message
from lobby.link import Dispatch, Envelope, Measure
from lobby.protocol.refusals import Close

log = logging.getLogger(__name__)
T = TypeVar("T")

QUESTION_SECONDS = 5
STOPPING = "server stopping"


class Unavailable(Exception):
    """The worker didn't answer."""


class Client(Protocol):
    """What the gateway needs of a consumer."""

    channel_name: str
    address: str
    group: str | None
    in_process: bool

    def refund(self) -> None: ...

    async def hang_up(self, code: Close, why: str = "") -> None: ...


class Gateway:
    current: "Gateway"
    """This process's. Set by `lobby.service`."""

    def __init__(self) -> None:
        self.clients: dict[Socket, Client] = {}
        self.by_address: Counter[str] = Counter()
        self.closed = 0
        self._local = cast(LocalLayer, get_channel_layer(LOCAL))
        self._backbone = Backbone()
        self._worker_channel = settings.GOFISH_WORKER_CHANNEL
        self._epoch = 0
        """The newest worker's. It outlasts a line, so that a deposed worker can't answer the next one."""
        self._numbers = count(1)
        self._questions: dict[Socket, asyncio.Future[str]] = {}
        self._to_send = asyncio.Event()
        self._new_line()

    def _new_line(self) -> None:
        self._line = secrets.token_hex(4)
        self._outbox: list[Input | Measure] = []
        self._sent = self._received = self._silent_beats = 0
        self._to_send.set()

    def admit(self, client: Client) -> Socket:
        socket = link.socket_name(self._line, next(self._numbers))
        self.clients[socket] = client
        self.by_address[client.address] += 1
        return socket

    async def dismiss(self, socket: Socket, why: str) -> None:
        client = self.clients.pop(socket)
        self.closed += 1
        self.by_address[client.address] -= 1
        if not self.by_address[client.address]:
            del self.by_address[client.address]
        if why != STOPPING:  # Or whoever was closed first would lose their game for leaving. They all go together.
            self.submit(messages.Disconnect(socket))
        await self._regroup(client, None)

    def submit(self, message: Input | Measure) -> None:
        if link.line_of(message.socket) == self._line:
            self._outbox.append(message)
            self._to_send.set()

    async def ask(self, question: Callable[[Socket], Question | Measure], answer: type[T]) -> T:
        """For pages and admin. The question waits in the same line as commands, so its answer is never stale."""
        socket = link.socket_name(self._line, next(self._numbers))
        self._questions[socket] = asyncio.get_running_loop().create_future()
        self.submit(question(socket))
        try:
            return msgspec.json.decode(await asyncio.wait_for(self._questions[socket], QUESTION_SECONDS), type=answer)
        except TimeoutError:
            raise Unavailable from None
        finally:
            del self._questions[socket]

    async def hang_up_on_everyone(self, why: str, *, in_process: bool = True) -> None:
        for client in list(self.clients.values()):
            if in_process or not client.in_process:
                await client.hang_up(Close.RECONNECT, why)

    async def run(self) -> None:
        reply_to = await self._backbone.new_channel()
        async with asyncio.TaskGroup() as tasks:
            for loop in (self._send(reply_to), self._backbone.listen(reply_to, self._relay), self._beat()):
                tasks.create_task(loop)

    async def _send(self, reply_to: str) -> NoReturn:
        while True:
            await self._to_send.wait()
            self._to_send.clear()
            inputs: list[Input | Measure] = []
            if self._received:  # Until the worker has answered, inputs wait here and number 0 is repeated.
                inputs, self._outbox = self._outbox, []
                self._sent += 1
            dispatch = Dispatch(self._line, reply_to, self._sent, inputs)
            await self._backbone.send(self._worker_channel, link.pack_dispatch(dispatch))

    async def _beat(self) -> NoReturn:
        while True:
            await asyncio.sleep(link.BEAT_SECONDS)
            self._silent_beats += 1
            if self._silent_beats > link.SILENT_BEATS:
                self._epoch = 0  # A restored database counts from an earlier one.
                await self._start_over("the worker is silent")
            self._to_send.set()

    async def _relay(self, message: Message) -> None:
        try:
            envelope = link.unpack_envelope(message)
        except msgspec.DecodeError as error:
            log.error("can't read the worker: is it another release?", extra={"reason": str(error)})
        else:
            await self._open(envelope)

    async def _open(self, envelope: Envelope) -> None:
        if envelope.line != self._line or envelope.epoch < self._epoch:
            return
        if envelope.number != self._received + 1 or (self._received and envelope.epoch != self._epoch):
            self._epoch = envelope.epoch
            await self._start_over("a message was lost, or the worker is new")
            return
        if not self._received:
            self._to_send.set()
        self._epoch, self._received, self._silent_beats = envelope.epoch, envelope.number, 0
        for delivery in envelope.deliveries:
            await self._deliver(delivery)

    async def _deliver(self, delivery: Delivery) -> None:
        if isinstance(delivery, messages.Broadcast):
            await self._local.group_send(delivery.room, {"type": "room.frames", "frames": delivery.frames})
        elif client := self.clients.get(delivery.socket):
            await self._deliver_to(client, delivery)
        elif isinstance(delivery, messages.Send):
            question = self._questions.get(delivery.socket)
            if question and not question.done():
                question.set_result(delivery.text)

    async def _deliver_to(self, client: Client, delivery: Delivery) -> None:
        """Frames and hang-ups go through the client's channel, so that they keep their place among its group's."""
        match delivery:
            case messages.Refund():
                client.refund()
            case messages.Send(socket, text):
                await self._local.send(client.channel_name, {"type": "room.frames", "frames": {socket: [text]}})
            case messages.HangUp(_, code):
                await self._local.send(client.channel_name, {"type": "room.hang_up", "code": code})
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

    async def _start_over(self, reason: str) -> None:
        log.warning("reconnecting to the worker", extra={"reason": reason, "sockets": len(self.clients)})
        self._new_line()
        await self.hang_up_on_everyone("lost the worker")
