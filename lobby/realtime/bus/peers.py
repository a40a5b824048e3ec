"""The worker's end of its links: one peer for each web process."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field

from lobby.core import messages
from lobby.core.messages import Delivery, Input, Socket
from lobby.protocol.classic import codec as classic
from lobby.protocol.refusals import Close
from lobby.realtime.bus.broker import Broker
from lobby.realtime.bus.envelopes import MISSED_HEARTBEATS, FromWorker, ToWorker, split_by_link

log = logging.getLogger(__name__)


@dataclass
class Peer:
    reply_to: str
    received: int = 0
    sent: int = 0
    missed_heartbeats: int = 0
    sockets: set[Socket] = field(default_factory=set)
    turned_away: list[Delivery] = field(default_factory=list)
    """These go with the next envelope. Sending each at once would hold up reading just when a crowd is arriving."""


class Peers:
    def __init__(self, broker: Broker, epoch: int, offer: Callable[[Input], bool], metrics: Callable[[], str]) -> None:
        self._broker, self._epoch, self._offer, self._metrics = broker, epoch, offer, metrics
        self._by_link: dict[str, Peer] = {}
        self._in_order = asyncio.Lock()

    async def receive(self, envelope: ToWorker) -> None:
        if envelope.number == 0:
            await self._open(envelope)
            return
        peer = self._by_link.get(envelope.link)
        if peer is None or envelope.number != peer.received + 1:
            self._drop(envelope.link, "a message was lost")
            await self._post(envelope.reply_to, FromWorker(envelope.link, self._epoch, 0, []))
            return
        peer.received, peer.missed_heartbeats = envelope.number, 0
        at_once: list[Delivery] = []
        for message in envelope.inputs:
            match message:
                case messages.Call(call_id, messages.GetMetrics()):
                    at_once.append(messages.CallResult(call_id, self._metrics()))
                case messages.Identify() | messages.Greet():
                    if self._offer(message):
                        peer.sockets.add(message.socket)
                    else:
                        peer.turned_away.append(_server_full(message))
                case messages.Disconnect():
                    if message.socket in peer.sockets:  # Or those that were turned away would fill the inbox.
                        peer.sockets.remove(message.socket)
                        self._offer(message)
                case _:
                    if not self._offer(message) and isinstance(message, messages.SocketMessage):  # A call times out.
                        at_once.append(_server_full(message))
        if at_once:
            await self._send(envelope.link, at_once)

    async def publish(self, deliveries: list[Delivery]) -> None:
        """Sends one envelope to each web process."""
        for link, contents in split_by_link(deliveries).items():
            await self._send(link, contents)

    async def heartbeat(self) -> None:
        """A web process that has died can't report its sockets closed, so its silence is taken to mean that."""
        for link, peer in list(self._by_link.items()):
            peer.missed_heartbeats += 1
            if peer.missed_heartbeats > MISSED_HEARTBEATS:
                self._drop(link, "it went silent")
            else:
                await self._send(link, [])

    async def _open(self, envelope: ToWorker) -> None:
        if envelope.link in self._by_link:
            return
        for link in [link for link, peer in self._by_link.items() if peer.reply_to == envelope.reply_to]:
            self._drop(link, "it opened a new link")
        self._by_link[envelope.link] = Peer(envelope.reply_to)
        await self._send(envelope.link, [])

    def _drop(self, link: str, reason: str) -> None:
        if peer := self._by_link.pop(link, None):
            log.warning("dropped a web process", extra={"reason": reason, "sockets": len(peer.sockets)})
            if sockets := sorted(peer.sockets):
                self._offer(messages.Disconnect(sockets[0], sockets[1:]))

    async def _send(self, link: str, deliveries: list[Delivery]) -> None:
        if peer := self._by_link.get(link):
            peer.sent += 1
            deliveries, peer.turned_away = peer.turned_away + deliveries, []
            await self._post(peer.reply_to, FromWorker(link, self._epoch, peer.sent, deliveries))

    async def _post(self, channel: str, envelope: FromWorker) -> None:
        async with self._in_order:
            await self._broker.send(channel, envelope.pack(encode=self._broker.remote))


def _server_full(message: messages.SocketMessage) -> Delivery:
    """A command with an id may already have a reply, so it can't be refused here. Its client will send it again."""
    if isinstance(message, messages.Request) and message.id is None:
        return messages.Send(message.socket, classic.refusal(message.command, "server_full"))
    return messages.HangUp(message.socket, Close.RECONNECT)
