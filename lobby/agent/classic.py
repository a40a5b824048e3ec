"""An agent on the classic dialect, which the Rust server speaks too.

The dialect has no tokens and no command ids, so nothing is retried: a dropped connection is a lost seat.
"""

import asyncio
from typing import Any

from game.cards import RANK_NAMES
from game.rules import MIN_PLAYERS
from lobby.agent.base import COMPUTER_OPPONENTS, RETRY_SECONDS, BaseAgent
from lobby.agent.classic_snapshots import SnapshotTracker
from lobby.agent.strategy import decide
from lobby.agent.watchdog import with_watchdog
from lobby.clients.errors import AgentError
from lobby.clients.narration.events import sentence, winners_sentence
from lobby.clients.narration.wording import Wording
from lobby.clients.transport import Connection
from lobby.protocol import client_codec, commands, framing
from lobby.protocol.classic import frames
from lobby.protocol.classic.frames import GameResult, GameSnapshot, LobbyJoined, LobbyUpdated

# Not `PlayerTurn`, which the Rust server doesn't send: the snapshot says whose turn it is.
_HANDLED_FRAMES = frames.FROM_SERVER.keys() - {"PlayerTurn"}
_RETRYABLE_ERRORS = ("not everyone is ready", "rate limited", "lobby is full", "need at least 2 players to start")
"""These may clear with time. The dialect has no frame for a player becoming ready, so the agent has to retry."""


class ClassicAgent(BaseAgent):
    _connection: Connection
    _you: str

    async def run(self) -> None:
        identity = framing.frame("Identity")
        async with with_watchdog(self.connect, identity, self.log) as self._connection:
            await self._connection.send(identity)
            name, self._you = await self._receive()
            if name != "PlayerIdentity":
                raise AgentError(f"the server turned us away: {self._you}")
            # A game's end puts a classic player out of the lobby, so each game begins by entering one.
            while not self.done and (lobby := await self._enter_lobby()):
                if (seat := await self._wait_for_deal(lobby)) is None:
                    return
                await self._play(SnapshotTracker(self._you, seat, number=len(self.outcomes) + 1))

    async def _enter_lobby(self) -> LobbyJoined | None:
        await self._send(commands.JoinLobby(self.code) if self.code else commands.CreateLobby())
        while True:
            match await self._receive():
                case _, LobbyJoined() as lobby:
                    self.log(f"In room {lobby.lobby_id} as {self._you}.")
                    return lobby
                case "Error", "not in a game":  # The reply to an ask that arrived after the last game ended.
                    pass
                case "Error", reason if self.code and self.outcomes:
                    self.log(f"There is no further game to join: {reason}.")
                    return None
                case "Error", reason:
                    raise AgentError(f"the server refused: {reason}")

    async def _wait_for_deal(self, lobby: LobbyJoined) -> int | None:
        """Returns the agent's seat once a game starts, or None if no game will."""
        roster: LobbyUpdated = lobby
        wanted = min(1 + COMPUTER_OPPONENTS, lobby.max_players)
        if (needed := self.players or MIN_PLAYERS) > lobby.max_players:
            raise AgentError(f"this server's classic rooms seat {lobby.max_players}, not {needed}")
        while True:
            names = [each.name for player in roster.players for each in player.values()]
            people = sum("Bot" not in player for player in roster.players)
            if self._you not in names:
                self.log("The room closed, or its leader freed your seat.")
                return None
            if self.code and people == 1:
                self.log("Everyone else has left.")
                return None
            if self.against and len(names) < wanted:
                await self._send(commands.AddBot(level=self.against))
            elif roster.leader == self._you and len(names) >= needed:
                await self._send(commands.StartGame())
            match await self._receive():
                case _, LobbyUpdated() as roster:
                    pass
                case "GameStarted", _:
                    return names.index(self._you)
                case "Error", reason if reason in _RETRYABLE_ERRORS:
                    await asyncio.sleep(RETRY_SECONDS)
                case "Error", reason:
                    raise AgentError(f"the server refused: {reason}")

    async def _play(self, tracker: SnapshotTracker) -> None:
        wording = Wording(self._you)
        frame = await self._receive()
        while True:
            match frame:
                case _, GameSnapshot() as snapshot:
                    for event in tracker.apply(snapshot):
                        self.log(sentence(event, wording))
                    if snapshot.active_player == self._you:
                        frame = await self._ask(tracker)
                        continue
                case _, GameResult(winners):
                    self.log(f"The game is over. {winners_sentence(tuple(winners), wording)}")
                    self.record(self._you, winners, tracker.players)
                    return
                case "GameAborted", _:
                    raise AgentError("the game was called off: a player left, or your seat was freed")
                case "HookError", reason if reason != "NotYourTurn":
                    raise AgentError(f"the server refused a legal ask: {reason}")
            frame = await self._receive()

    async def _ask(self, tracker: SnapshotTracker) -> tuple[str, Any]:
        """Returns the next frame. A classic ask can't name its turn, so it isn't sent if the game has moved on."""
        next_frame = asyncio.create_task(self._receive("GameSnapshot", "GameResult", "GameAborted", "HookError"))
        try:
            target, rank = await decide(self.strategy, tracker.view())
            if not next_frame.done():
                hook = {"target_name": tracker.players[target].name, "rank": RANK_NAMES[rank]}
                await self._connection.send(framing.frame("Hook", hook))
            return await next_frame
        finally:
            next_frame.cancel()

    async def _send(self, command: commands.Command) -> None:
        await self._connection.send(framing.frame(*framing.split(client_codec.body(command))))

    async def _receive(self, *wanted: str) -> tuple[str, Any]:
        try:
            while True:
                name, payload = framing.parse(await self._connection.receive())
                if name in (wanted or _HANDLED_FRAMES):
                    kind = frames.FROM_SERVER[name]
                    return name, client_codec.convert(payload, kind) if kind else None
        except framing.Malformed as error:
            raise AgentError(f"the server doesn't speak version 0.3 of the classic dialect: {error}") from None
