"""A client of the resumable dialect, which reconnects when its connection drops and remains the same player.

The server's first Welcome gives the client a token, and every event in a room has a sequence number. Each later
connection sends Hello with the token and the last number seen, and the server replies with the events since. Each
command has a random id, which is an idempotency key: the command stays pending until the server acknowledges or rejects
it, and is sent again after a reconnection. So `on_update` gets each event once, and each command takes effect once.
"""

import asyncio
import math
import random
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NoReturn

from lobby.clients.errors import AgentError, ConnectionLost
from lobby.clients.narration.tournament import departure
from lobby.clients.transport import Connection, Connector
from lobby.protocol import client_codec, commands, resumable
from lobby.protocol.framing import Malformed, frame
from lobby.protocol.refusals import Close, Code, Refused
from lobby.protocol.tournament_views import LeftTournament, Tournament
from lobby.protocol.views import Listing, Room

FIRST_BACKOFF_SECONDS = 0.25
MAX_BACKOFF_SECONDS = 10
WELCOME_SECONDS = 20
LEAVING_SECONDS = 3
_FATAL_CLOSE_CODES: dict[int | None, str] = {
    Close.FLOODING: "the server hung up: too many commands, too fast",
    Close.FRAME_TOO_LARGE: "the server hung up: a command was too long",
    Close.CREDENTIAL_REVOKED: "the server hung up: the key is not valid",
}
"""The client doesn't reconnect after these, since the server would only close the connection again."""


class ResumableClient:
    def __init__(
        self,
        connect: Connector,
        nickname: str,
        *,
        key: str | None = None,
        give_up_seconds: float = math.inf,
        on_update: Callable[[resumable.Update], None],
        on_notice: Callable[[str], None],
        on_tournament: Callable[[Tournament | None, Tournament | None], None],
    ) -> None:
        self.room: Room | None = None
        self.tournament: Tournament | None = None
        self.listings: list[Listing] = []
        """The reply to the last `RequestLobbies`."""
        self._connect, self._nickname, self._key = connect, nickname, key
        self._on_update, self._on_notice = on_update, on_notice
        self._on_tournament = on_tournament
        """Gets the tournament as it was and as it is, with None for not being in one."""
        self._give_up_seconds = give_up_seconds
        """How long to go on trying to connect."""
        self._token: str | None = None
        self._connection: Connection | None = None
        self._welcomed = asyncio.Event()
        self._pending: dict[str, tuple[str, asyncio.Future[Code | None]]] = {}

    async def run(self, work: Callable[[], Awaitable[object]]) -> None:
        """Stay connected while `work` runs. Then give up the seat, which nobody could use without this token."""
        connecting = asyncio.create_task(self._stay_connected())
        working = asyncio.create_task(self._once_welcomed(work))
        try:
            await asyncio.wait((connecting, working), return_when=asyncio.FIRST_COMPLETED)
            await (working if working.done() else connecting)
        finally:
            working.cancel()
            try:
                # Leaving a finished tournament would only mark the entrant as withdrawn in its results.
                finished = self.tournament and self.tournament.phase == "finished"
                if self._connection and (self.room or self.tournament or self._pending) and not finished:
                    with suppress(Refused, TimeoutError):
                        await asyncio.wait_for(self.do(commands.LeaveLobby()), LEAVING_SECONDS)
            finally:
                connecting.cancel()
                await asyncio.gather(connecting, working, return_exceptions=True)

    async def do(self, command: commands.Command) -> None:
        """Returns once the command is stored, and `room` or `tournament` shows where it led. Raises `Refused`."""
        await self._send_until_replied(command)
        if isinstance(command, commands.Entering) and not (self.room or self.tournament):
            # A tournament's first frame may follow the reply, but it comes before the reply to any later command.
            await self._send_until_replied(commands.RequestLobbies())

    async def _send_until_replied(self, command: commands.Command) -> None:
        command_id = secrets.token_urlsafe(12)
        text, reply = client_codec.command_frame(command_id, command), asyncio.get_running_loop().create_future()
        self._pending[command_id] = text, reply
        try:
            if self._connection:
                await self._connection.send(text)
            if code := await reply:
                raise Refused(code)
        finally:
            del self._pending[command_id]

    async def _once_welcomed(self, work: Callable[[], Awaitable[object]]) -> None:
        await self._welcomed.wait()
        await work()

    async def _stay_connected(self) -> NoReturn:
        backoff, failing_since = FIRST_BACKOFF_SECONDS, None
        while True:
            try:
                async with self._connect() as connection:
                    await self._handshake(connection)
                    backoff, failing_since = FIRST_BACKOFF_SECONDS, None
                    while True:
                        self._handle(await self._receive(connection))
            except ConnectionLost as lost:
                if lost.code in _FATAL_CLOSE_CODES:
                    raise AgentError(_FATAL_CLOSE_CODES[lost.code]) from None
                if self._token is None and lost.code != Close.RECONNECT:
                    raise  # It has never worked, so waiting would only hide a wrong address.
                if failing_since is None:
                    failing_since = time.monotonic()
                    problem = "The connection to the game was lost" if self._connection else "The server isn't ready"
                    self._on_notice(f"{problem}. Trying again.")
                elif time.monotonic() - failing_since >= self._give_up_seconds:
                    raise AgentError(f"gave up after trying for {self._give_up_seconds} s: {lost}") from None
            finally:
                self._connection = None
            await asyncio.sleep(random.uniform(backoff / 2, backoff))  # Jitter spreads out clients after a restart.
            backoff = min(2 * backoff, MAX_BACKOFF_SECONDS)

    async def _handshake(self, connection: Connection) -> None:
        after = resumable.Position(self.room.code, self.room.seq) if self.room else None
        hello = resumable.Hello(resumable.VERSION, self._nickname, self._token, after, self._key)
        await connection.send(frame("Hello", hello))
        try:
            welcome = await asyncio.wait_for(self._receive(connection), WELCOME_SECONDS)
        except TimeoutError:
            raise ConnectionLost("the server didn't answer") from None
        if welcome in ("invalid message", "must send Identity first"):
            raise AgentError("the server speaks only the classic dialect: try --classic")
        if not isinstance(welcome, resumable.Welcome):
            raise ConnectionLost(f"the server turned us away: {welcome}")
        if self._token:
            self._on_notice("Connected again.")
        if self.room and welcome.room is None:
            self._handle(resumable.Update([], None))
        if self.tournament and welcome.tournament is None:
            self._on_notice("The tournament closed, or you were removed from it, while you were cut off.")
            self._set_tournament(None)
        self._token, self._connection = welcome.token, connection
        for text, _ in list(self._pending.values()):
            await connection.send(text)
        self._welcomed.set()

    async def _receive(self, connection: Connection) -> object:
        try:
            while (message := client_codec.read(await connection.receive())) is None:
                pass
        except Malformed as error:
            raise AgentError(f"the server sent a frame that this version can't read: {error}") from None
        return message

    def _handle(self, message: object) -> None:
        match message:
            case resumable.Update():
                self.room = message.room
                self._on_update(message)
            case resumable.Ack(command_id) | resumable.Rejected(command_id) if command_id in self._pending:
                _, reply = self._pending[command_id]
                if not reply.done():
                    reply.set_result(message.code if isinstance(message, resumable.Rejected) else None)
            case Tournament():
                self._set_tournament(message)
            case LeftTournament(why=why):
                self._on_notice(departure(why))
                self._set_tournament(None)
            case list() if all(isinstance(each, Listing) for each in message):  # `Tables` is a list too.
                self.listings = message

    def _set_tournament(self, tournament: Tournament | None) -> None:
        before, self.tournament = self.tournament, tournament
        self._on_tournament(before, tournament)
