"""An agent on the classic dialect, which the Rust server speaks too.

The dialect has no tokens and no command ids, so nothing is retried: a dropped connection is a lost seat.
"""

import asyncio
from typing import Any

from game.cards import RANK_NAMES
from lobby.agent.classic_snapshots import SnapshotTracker
from lobby.agent.plan import COMPUTER_OPPONENTS, RETRY_SECONDS, Plan
from lobby.agent.strategy import decide
from lobby.agent.watchdog import with_watchdog
from lobby.client.errors import AgentError
from lobby.client.narration.events import sentence, winners_sentence
from lobby.client.narration.wording import Wording
from lobby.client.transport import Connection, Connector
from lobby.protocol import client_codec, commands, framing
from lobby.protocol.classic import frames
from lobby.protocol.classic.frames import GameResult, GameSnapshot, LobbyJoined, LobbyUpdated

# Not `PlayerTurn`, which the Rust server doesn't send: the snapshot says whose turn it is.
_NEEDED = frames.FROM_SERVER.keys() - {"PlayerTurn"}
_PASSING = ("not everyone is ready", "rate limited", "lobby is full", "need at least 2 players to start")
"""Refusals in a lobby that time can cure. This dialect isn't told when someone gets ready, so it has to try again."""


class ClassicAgent:
    _connection: Connection
    _you: str

    def __init__(self, plan: Plan, connect: Connector) -> None:
        self._plan, self._connect = plan, connect

    async def run(self) -> None:
        greeting = framing.frame("Identity")
        async with with_watchdog(self._connect, greeting, self._plan.tell) as self._connection:
            await self._connection.send(greeting)
            name, self._you = await self._next()
            if name != "PlayerIdentity":
                raise AgentError(f"the server turned us away: {self._you}")
            # A game's end puts a classic player out of the lobby, so each game begins by entering one.
            while not self._plan.done and (lobby := await self._enter()):
                if (seat := await self._wait_for_deal(lobby)) is None:
                    return
                await self._play(SnapshotTracker(self._you, seat, number=len(self._plan.outcomes) + 1))

    async def _enter(self) -> LobbyJoined | None:
        plan = self._plan
        await self._send(commands.JoinLobby(plan.code) if plan.code else commands.CreateLobby())
        while True:
            match await self._next():
                case _, LobbyJoined() as lobby:
                    plan.tell(f"In room {lobby.lobby_id} as {self._you}.")
                    return lobby
                case "Error", "not in a game":  # The answer to an ask that the last game's end overtook.
                    pass
                case "Error", reason if plan.code and plan.outcomes:
                    plan.tell(f"There is no further game to join: {reason}.")
                    return None
                case "Error", reason:
                    raise AgentError(f"the server refused: {reason}")

    async def _wait_for_deal(self, lobby: LobbyJoined) -> int | None:
        """Our seat once a game starts; None if none will."""
        roster: LobbyUpdated = lobby
        wanted = min(1 + COMPUTER_OPPONENTS, lobby.max_players)
        while True:
            names = [each.name for player in roster.players for each in player.values()]
            people = sum("Human" in player for player in roster.players)
            if self._you not in names:
                self._plan.tell("The room closed, or its leader freed your seat.")
                return None
            if self._plan.code and people == 1:
                self._plan.tell("Everyone else has left.")
                return None
            if self._plan.against and len(names) < wanted:
                await self._send(commands.AddBot(level=self._plan.against))
            elif roster.leader == self._you and len(names) > 1:
                await self._send(commands.StartGame())
            match await self._next():
                case _, LobbyUpdated() as roster:
                    pass
                case "GameStarted", _:
                    return names.index(self._you)
                case "Error", reason if reason in _PASSING:
                    await asyncio.sleep(RETRY_SECONDS)
                case "Error", reason:
                    raise AgentError(f"the server refused: {reason}")

    async def _play(self, tracker: SnapshotTracker) -> None:
        plan, wording = self._plan, Wording(self._you)
        frame = await self._next()
        while True:
            match frame:
                case _, GameSnapshot() as snapshot:
                    for event in tracker.apply(snapshot):
                        plan.tell(sentence(event, wording))
                    if snapshot.active_player == self._you:
                        frame = await self._ask(tracker)
                        continue
                case _, GameResult(winners):
                    plan.tell(f"The game is over. {winners_sentence(tuple(winners), wording)}")
                    plan.record(self._you, winners, tracker.players)
                    return
                case "GameAborted", _:
                    raise AgentError("the game was called off: a player left, or your seat was freed")
                case "HookError", reason if reason != "NotYourTurn":
                    raise AgentError(f"the server refused a legal ask: {reason}")
            frame = await self._next()

    async def _ask(self, tracker: SnapshotTracker) -> tuple[str, Any]:
        """Returns the next frame. An ask can't name its turn here, so it is held back if the game has moved on."""
        following = asyncio.create_task(self._next("GameSnapshot", "GameResult", "GameAborted", "HookError"))
        try:
            target, rank = await decide(self._plan.strategy, tracker.view())
            if not following.done():
                hook = {"target_name": tracker.players[target].name, "rank": RANK_NAMES[rank]}
                await self._connection.send(framing.frame("Hook", hook))
            return await following
        finally:
            following.cancel()

    async def _send(self, command: commands.Command) -> None:
        await self._connection.send(framing.frame(*framing.split(client_codec.body(command))))

    async def _next(self, *wanted: str) -> tuple[str, Any]:
        try:
            while True:
                name, payload = framing.parse(await self._connection.receive())
                if name in (wanted or _NEEDED):
                    kind = frames.FROM_SERVER[name]
                    return name, framing.convert(payload, kind) if kind else None
        except framing.Malformed as error:
            raise AgentError(f"the server doesn't speak version 0.3 of the classic dialect: {error}") from None
