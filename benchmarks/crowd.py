"""What the players behind the stand-ins do: ask, play again or leave, lose their connection, and hold a tournament."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import Coroutine, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import NoReturn

from benchmarks.saved_rooms import SEATS, bot_at, player_id
from benchmarks.stand_ins import Connection, Room, StandIn
from game.bots import Level
from lobby.protocol import commands
from lobby.protocol.resumable import Position

THINKING_SECONDS = (2, 6)
BREAK_UP = "0123"
"""A table breaks up after a game whose seal starts with one of these: one in four. New players then open another."""
SECONDS_BETWEEN_DROPS = 600
"""For each player, on average."""
AWAY_SECONDS = (1, 10)


@dataclass(slots=True)
class Ask:
    hook: commands.Hook
    sent: float
    shown: float = 0
    """When the last connected seat had its frame."""
    acknowledged: bool = False


class Crowd:
    def __init__(self, stand_ins: Sequence[StandIn], levels: Sequence[Level], tasks: asyncio.TaskGroup) -> None:
        self.stand_ins, self._tasks = stand_ins, tasks
        self.stopping = False
        self.players: list[Player] = []
        """With those who have left."""
        self.asks: dict[tuple[str, str, int], Ask] = {}
        """By the room's code, the game's seal and the turn."""
        self.tally: Counter[str] = Counter()
        self.refusals: Counter[str] = Counter()
        self._levels = levels
        self._latest_turns: dict[str, tuple[int, int]] = {}
        self._newcomers, self._new_tables = count(10**9), count()

    def start(self, activity: Coroutine[None, None, object]) -> None:
        if self.stopping:  # Frames still arrive while the tasks are being cancelled.
            activity.close()
        else:
            self._tasks.create_task(activity)

    def arrive(self, player: str = "", position: Position | None = None) -> "Player":
        self.players.append(arrival := Player(self, player or player_id(next(self._newcomers)), position))
        arrival.connect()
        return arrival

    def note_move(self, room: Room) -> None:
        """Counts each move once, whoever made it and however many see it."""
        if (turn := (room.game.number, room.game.turn)) > self._latest_turns.get(room.code, (0, 0)):
            self._latest_turns[room.code] = turn
            self.tally["moves" if room.game.turn else "games started"] += 1
            self.tally["games ended"] += room.game.active is None

    async def open_table(self) -> None:
        bot = bot_at(next(self._new_tables), self._levels)
        leader, *guests = [self.arrive() for _ in range(SEATS - bool(bot))]
        await leader.do(commands.CreateLobby())
        while not leader.room:  # noqa: ASYNC110
            await asyncio.sleep(0.1)
        await asyncio.gather(*(guest.do(commands.JoinLobby(leader.room.code)) for guest in guests))
        if bot:
            await leader.do(commands.AddBot(level=bot))
        await leader.do(commands.PlayAgain())
        self.tally["tables opened"] += 1

    async def drop_connections(self, players: int) -> NoReturn:
        while True:
            await asyncio.sleep(random.expovariate(players / SECONDS_BETWEEN_DROPS))
            if (player := random.choice(self.players)).live:
                self.tally["connections dropped"] += 1
                await player.disconnect(back_after=random.uniform(*AWAY_SECONDS))

    async def hold_tournament(self, entrants: int, seconds: float) -> None:
        """They enter over the first tenth of the time. The first round is ended half way, and the second plays on."""
        began, organiser = time.monotonic(), self.arrive()
        await organiser.do(commands.CreateTournament())
        while not organiser.tournament:  # noqa: ASYNC110
            await asyncio.sleep(0.1)

        async def enter() -> None:
            await asyncio.sleep(random.uniform(0, seconds / 10))
            await self.arrive().do(commands.JoinLobby(organiser.tournament))

        await asyncio.gather(*(enter() for _ in range(entrants)))
        await organiser.do(commands.StartRound())
        await asyncio.sleep(began + seconds / 2 - time.monotonic())
        await organiser.do(commands.EndRound())
        await asyncio.sleep(seconds / 20)
        await organiser.do(commands.StartRound())


class Player(Connection):
    def __init__(self, crowd: Crowd, player: str, position: Position | None) -> None:
        super().__init__(crowd.stand_ins, player, position)
        self._crowd = crowd

    async def do(self, command: commands.Command) -> None:
        answer = asyncio.get_running_loop().create_future()
        self.send(command, lambda code: answer.done() or answer.set_result(code))
        if code := await answer:
            self._crowd.refusals[f"{type(command).__name__} {code}"] += 1

    def saw(self, before: Room | None, *, catching_up: bool) -> None:
        room, earlier = self.room, before and before.game
        if not (room and (game := room.game)) or (earlier and (earlier.turn, earlier.seal) == (game.turn, game.seal)):
            return
        if not catching_up:
            self._crowd.note_move(room)
            if ask := self._crowd.asks.get((room.code, game.seal, game.turn - 1)):
                ask.shown = time.monotonic()
        if game.legal.ranks:
            asyncio.get_running_loop().call_later(random.uniform(*THINKING_SECONDS), self._ask, room)
        elif game.active is None and not self.tournament:
            self._crowd.start(self._after_the_game(room))

    def _ask(self, room: Room) -> None:
        game, now = room.game, self.room and self.room.game
        if now and now.legal.ranks and (now.turn, now.seal) == (game.turn, game.seal):
            target, rank = random.choice(game.legal.targets), random.choice(game.legal.ranks)
            # Time spent offline is the player's own, so it isn't counted as latency.
            ask = Ask(commands.Hook(target, rank, game.number, game.turn), time.monotonic() if self.live else 0)
            self._crowd.asks[room.code, game.seal, game.turn] = ask
            self.send(ask.hook, partial(self._answered, ask))

    def _answered(self, ask: Ask, code: str | None) -> None:
        ask.acknowledged = code is None
        if code:
            ask.sent = 0
            self._crowd.refusals[f"Hook {code}"] += 1

    async def _after_the_game(self, room: Room) -> None:
        await asyncio.sleep(random.uniform(*THINKING_SECONDS) / 2)
        if room.game.seal[0] not in BREAK_UP:
            await self.do(commands.PlayAgain())
            return
        if room.you == room.leader:
            self._crowd.start(self._crowd.open_table())
        await self.do(commands.LeaveLobby())
        await self.disconnect()
