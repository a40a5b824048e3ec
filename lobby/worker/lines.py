"""The worker's end of each web process's line."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from lobby import link
from lobby.backbone import Backbone
from lobby.core import messages
from lobby.core.messages import Broadcast, Delivery, Input, Socket
from lobby.link import Dispatch, Envelope, Measure
from lobby.protocol import classic
from lobby.protocol.refusals import Close

log = logging.getLogger(__name__)


@dataclass
class Line:
    reply_to: str
    received: int = 0
    sent: int = 0
    silent_beats: int = 0
    sockets: set[Socket] = field(default_factory=set)


class Lines:
    def __init__(
        self, backbone: Backbone, epoch: int, offer: Callable[[Input], bool], measure: Callable[[], str]
    ) -> None:
        self._backbone = backbone
        self._measure = measure
        self._epoch = epoch
        self._offer = offer
        self._lines: dict[str, Line] = {}
        self._in_order = asyncio.Lock()

    async def receive(self, dispatch: Dispatch) -> None:
        if dispatch.number == 0:
            await self._open(dispatch)
            return
        line = self._lines.get(dispatch.line)
        if line is None or dispatch.number != line.received + 1:
            self._drop(dispatch.line, "a message was lost")
            await self._post(dispatch.reply_to, Envelope(dispatch.line, self._epoch, 0, []))
            return
        line.received, line.silent_beats = dispatch.number, 0
        at_once: list[Delivery] = []
        for message in dispatch.inputs:
            if isinstance(message, Measure):
                at_once.append(messages.Send(message.socket, self._measure()))
                continue
            if isinstance(message, messages.Identify | messages.Greet):
                line.sockets.add(message.socket)
            elif isinstance(message, messages.Disconnect):
                line.sockets.discard(message.socket)
            if not self._offer(message):
                at_once.append(_server_full(message))
        if at_once:
            await self._send(dispatch.line, at_once)

    async def publish(self, deliveries: list[Delivery]) -> None:
        """One envelope for each web process."""
        envelopes: defaultdict[str, list[Delivery]] = defaultdict(list)
        for delivery in deliveries:
            if isinstance(delivery, Broadcast):
                shares: defaultdict[str, dict[Socket, list[str]]] = defaultdict(dict)
                for socket, texts in delivery.frames.items():
                    shares[link.line_of(socket)][socket] = texts
                for name, frames in shares.items():
                    envelopes[name].append(Broadcast(delivery.room, frames))
            else:
                envelopes[link.line_of(delivery.socket)].append(delivery)
        for name, contents in envelopes.items():
            await self._send(name, contents)

    async def beat(self) -> None:
        """A web process that has died can't report its sockets closed, so its silence does."""
        for name, line in list(self._lines.items()):
            line.silent_beats += 1
            if line.silent_beats > link.SILENT_BEATS:
                self._drop(name, "it went silent")
            else:
                await self._send(name, [])

    async def _open(self, dispatch: Dispatch) -> None:
        if dispatch.line in self._lines:
            return
        for name in [name for name, line in self._lines.items() if line.reply_to == dispatch.reply_to]:
            self._drop(name, "it opened a new line")
        self._lines[dispatch.line] = Line(dispatch.reply_to)
        await self._send(dispatch.line, [])

    def _drop(self, name: str, reason: str) -> None:
        if line := self._lines.pop(name, None):
            log.warning("dropped a web process", extra={"reason": reason, "sockets": len(line.sockets)})
            if sockets := sorted(line.sockets):
                self._offer(messages.Disconnect(sockets[0], sockets[1:]))

    async def _send(self, name: str, deliveries: list[Delivery]) -> None:
        if line := self._lines.get(name):
            line.sent += 1
            await self._post(line.reply_to, Envelope(name, self._epoch, line.sent, deliveries))

    async def _post(self, channel: str, envelope: Envelope) -> None:
        async with self._in_order:
            await self._backbone.send(channel, link.pack_envelope(envelope))


def _server_full(message: Input) -> Delivery:
    """A command with an id may already have an answer, so it can't be refused here. Its client will send it again."""
    if isinstance(message, messages.Request) and message.id is None:
        return messages.Send(message.socket, classic.refusal(message.command, "server_full"))
    return messages.HangUp(message.socket, Close.RECONNECT)
