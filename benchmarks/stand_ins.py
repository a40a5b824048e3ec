"""Stand-ins for web processes and for the browsers behind them, with no sockets.

A stand-in is the real `Gateway` on its own connections to Redis, so the worker can't tell it from a web process. It
hands each frame straight to a `Connection`, which resends and reconnects on the browser's schedule.
"""

import asyncio
import random
from collections.abc import Callable, Sequence
from itertools import count

import msgspec
from channels.layers import channel_layers
from msgspec import Struct

from lobby.core import messages
from lobby.core.room.state import Person
from lobby.protocol.commands import Command
from lobby.protocol.refusals import Close
from lobby.protocol.resumable import Ack, Position, Rejected
from lobby.protocol.views import Legal
from lobby.realtime.bus.gateway import Gateway
from lobby.realtime.bus.local_layer import BROKER

# As in lobby/static/lobby/js/net/connection.js.
FIRST_RETRY_SECONDS = 0.5
LONGEST_RETRY_SECONDS = 8
CONNECT_TIMEOUT_SECONDS = 10
TOKEN = "t" * 68


# Only the fields that a player acts on, since skipping the others is most of what keeps a stand-in cheap.
class Game(Struct):
    number: int
    turn: int
    seal: str
    active: str | None
    legal: Legal


class Room(Struct):
    code: str
    seq: int
    you: str
    leader: str
    game: Game | None


class Update(Struct):
    room: Room | None


class Welcome(Struct): ...


class Tournament(Struct):
    code: str


class Frame(Struct, rename="pascal"):
    update: Update | None = None
    ack: Ack | None = None
    rejected: Rejected | None = None
    welcome: Welcome | None = None
    tournament: Tournament | None = None


_decode = msgspec.json.Decoder(Frame).decode
_command_ids = count()


class StandIn(Gateway):
    def __init__(self) -> None:
        channel_layers.set(BROKER, channel_layers.make_backend(BROKER))
        super().__init__()

    async def _deliver(self, delivery: messages.Delivery) -> None:
        if isinstance(delivery, messages.Broadcast):
            for socket in (*delivery.private, *delivery.whole):
                if connection := self.clients.get(socket):
                    for frame in delivery.frames_for(socket):
                        connection.read(_decode(frame), catching_up=False)
        elif isinstance(delivery, messages.CallResult):
            await super()._deliver(delivery)
        elif connection := self.clients.get(delivery.socket):
            if isinstance(delivery, messages.Send):
                connection.read(_decode(delivery.text), catching_up=True)
            elif isinstance(delivery, messages.HangUp):
                await connection.hang_up(delivery.code)


class Connection:
    """One resumable client. Each time that it connects, it reaches any of the stand-ins."""

    group = None
    in_process = False

    def __init__(self, stand_ins: Sequence[StandIn], player: str, position: Position | None) -> None:
        self.address = player[-16:]
        self.live = self.closed = False
        self.room: Room | None = None
        self.tournament = ""
        self._stand_ins, self._person = stand_ins, Person(player)
        self._started_at = position
        self._socket = ""
        self._failures = 0
        self._timer: asyncio.TimerHandle | None = None
        self._unanswered: dict[str, tuple[Command, Callable[[str | None], object]]] = {}

    def saw(self, before: Room | None, *, catching_up: bool) -> None:
        """Called after each `Update`."""

    def connect(self) -> None:
        self._gateway = random.choice(self._stand_ins)
        self._socket = self._gateway.admit(self)
        after = Position(self.room.code, self.room.seq) if self.room else self._started_at
        self._gateway.submit(messages.Greet(self._socket, self.address, self._person, TOKEN, "", after))
        self._schedule(CONNECT_TIMEOUT_SECONDS, lambda: asyncio.ensure_future(self.hang_up(Close.RECONNECT)))

    def send(self, command: Command, answered: Callable[[str | None], object]) -> None:
        """`answered` is given the refusal's code, or None."""
        self._unanswered[command_id := f"{next(_command_ids):016x}"] = command, answered
        if self.live:
            self._gateway.submit(messages.Request(self._socket, command, command_id))

    def read(self, frame: Frame, *, catching_up: bool) -> None:
        if frame.update:
            before, self.room = self.room, frame.update.room
            self.saw(before, catching_up=catching_up)
        elif answer := frame.ack or frame.rejected:
            self._unanswered.pop(answer.id)[1](frame.rejected and frame.rejected.code)
        elif frame.tournament:
            self.tournament = frame.tournament.code
        elif frame.welcome:
            self._cancel_timer()
            self.live, self._failures = True, 0
            for command_id, (command, _) in self._unanswered.items():
                self._gateway.submit(messages.Request(self._socket, command, command_id))

    async def hang_up(self, code: Close, why: str = "") -> None:
        ceiling = min(LONGEST_RETRY_SECONDS, FIRST_RETRY_SECONDS * 2**self._failures)
        self._failures += 1
        await self.disconnect(back_after=random.uniform(ceiling / 2, ceiling))

    async def disconnect(self, back_after: float | None = None) -> None:
        socket, self._socket, self.live = self._socket, "", False
        self.closed = self.closed or back_after is None
        self._cancel_timer()
        if not self.closed:
            self._schedule(back_after, self.connect)
        if socket:
            await self._gateway.dismiss(socket, "connection lost")

    def _schedule(self, seconds: float, action: Callable[[], object]) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds, action)

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
