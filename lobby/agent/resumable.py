"""An agent on the resumable dialect. After each update it sends the one command that the room is waiting for.

In a tournament the server moves it from table to table, and each table is a room with one game.
"""

import asyncio
import random
import traceback
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from game.cards import RANKS
from lobby.agent import watchdog
from lobby.agent.base import COMPUTER_OPPONENTS, RETRY_SECONDS, BaseAgent
from lobby.agent.memory import PublicHistory
from lobby.agent.strategy import decide
from lobby.clients.errors import AgentError, StrategyError
from lobby.clients.narration import tournament as tournament_text
from lobby.clients.narration.events import RESTORED, sentence
from lobby.clients.narration.refusals import REFUSALS, explanation
from lobby.clients.narration.wording import Wording
from lobby.clients.resumable_client import ResumableClient
from lobby.protocol import commands, framing
from lobby.protocol.refusals import Code, Refused
from lobby.protocol.resumable import VERSION, Hello, Update
from lobby.protocol.tournament_views import Tournament
from lobby.protocol.views import Game, Room

_STALE_CODES: tuple[Code, ...] = ("stale_turn", "paused", "in_game", "not_in_game", "not_in_room")
"""Refusals that are ignored: the room changed while the command was in flight, and an update says how."""


@dataclass(kw_only=True, repr=False)  # A repr would show the key.
class ResumableAgent(BaseAgent):
    site: str
    name: str
    key: str | None

    def __post_init__(self) -> None:
        self._history = PublicHistory()
        self._wording = Wording()
        self._changed = asyncio.Event()
        self._warned_of_restore = False
        self._room_code: str | None = None
        self._last_recorded = 0
        """The number of that room's last game that is in `outcomes`, or that ended before the agent joined."""

    async def run(self) -> None:
        self._client = ResumableClient(
            partial(watchdog.with_watchdog, self.connect, framing.frame("Hello", Hello(VERSION)), self.log),
            self.name,
            key=self.key,
            on_update=self._on_update,
            on_notice=self.log,
            on_tournament=self._on_tournament,
            give_up_seconds=watchdog.GIVE_UP_SECONDS,
        )
        try:
            await self._client.run(self._play)
        except Refused as refusal:
            raise AgentError(explanation(refusal.code)) from None

    async def _play(self) -> None:
        if self.code:
            await self._do(commands.JoinLobby(self.code))
        elif self.against:
            await self._do(commands.PlayComputer(self.against, COMPUTER_OPPONENTS))
        else:
            await self._do(commands.CreateLobby())
        while not self.done:
            self._changed.clear()
            room, tournament = self._client.room, self._client.tournament
            if room and room.game and room.game.legal.ranks:
                try:
                    await self._do_in(room, await self._ask(room, room.game))
                except StrategyError as error:
                    if room.tournament is None:
                        raise
                    await self._forfeit(room, error)
            elif tournament:
                if tournament.phase == "finished":
                    return
                await self._changed.wait()
            elif room is None:
                return
            elif self.code and _is_alone(room):
                self.log("Everyone else has left.")
                return
            elif self._should_send_ready(room):
                await self._do_in(room, commands.PlayAgain())
            else:
                await self._changed.wait()

    async def _ask(self, room: Room, game: Game) -> commands.Hook:
        # The server's list of legal asks has the last word, since it may play by a rule that this version doesn't know.
        rules = replace(game.rules, ask_for="rank" if game.legal.ranks[0] in RANKS else "card")
        view = self._history.view(rules, game.players, room.you, game.hand, game.deck_size, game.legal.targets)
        target, rank = await decide(self.strategy, view)
        if rank not in game.legal.ranks:
            self.log("A rule that this version doesn't know forbids the strategy's ask, so another is made.")
            rank = random.choice(game.legal.ranks)
        return framing.hook(game.players[target].name, rank, game.number, game.turn)

    async def _forfeit(self, table: Room, error: StrategyError) -> None:
        for line in "".join(traceback.format_exception(error.__cause__) if error.__cause__ else ()).splitlines():
            self.log(line)
        self.log(f"You forfeit this game: {error}")
        now = self._client.room
        if now and now.code == table.code:
            await self._do(commands.Forfeit())

    def _should_send_ready(self, room: Room) -> bool:
        """Whether the next game is waiting for this agent. As the leader, it starts one only if it has an opponent."""
        if room.phase != "waiting":
            return False
        if room.leader != room.you:
            return any(seat.name == room.you and not seat.ready for seat in room.seats)
        if self.players:  # It waits for them to be ready too, or one could leave between its call and the deal.
            others = [seat for seat in room.seats if seat.present and seat.name != room.you]
            return not room.rematch and len(others) + 1 >= self.players and all(seat.ready for seat in others)
        others_present = any(seat.kind != "bot" and seat.present and seat.name != room.you for seat in room.seats)
        return not room.rematch and (others_present or self.against is not None)

    async def _do_in(self, room: Room, command: commands.Command) -> None:
        """Every table's game is number 1, so the server can't tell that an ask was meant for the previous table."""
        if self._room_code != room.code:
            return
        try:
            await self._do(command)
        except Refused as refusal:
            if refusal.code not in REFUSALS:  # It is from a newer server, and may pass.
                self.log(explanation(refusal.code))
                await asyncio.sleep(RETRY_SECONDS)
            elif self._room_code == room.code:
                raise

    async def _do(self, command: commands.Command) -> None:
        while True:
            try:
                return await self._client.do(command)
            except Refused as refusal:
                if refusal.code in _STALE_CODES:
                    return None
                if refusal.code != "rate_limited":
                    raise
            await asyncio.sleep(RETRY_SECONDS)

    def _on_update(self, update: Update) -> None:
        room = update.room
        if self.done:
            return
        if room:
            self._wording = Wording.of(room)
            if room.code != self._room_code:
                self._arrive(room)
        self._history.extend(update.events, gap=update.gap)
        for event in update.events:
            self.log(sentence(event, self._wording))
        if room and room.game and room.game.restored and not self._warned_of_restore:
            self._warned_of_restore = True
            self.log(RESTORED)
        if room is None and not update.events:
            self.log("The room closed, or gave your seat away, while you were cut off.")
        if room and (game := room.game) and game.result and game.number > self._last_recorded:
            self._last_recorded = game.number
            if any(player.name == room.you for player in game.players):
                self.record(room.you, game.result.winners, game.players)
        self._changed.set()

    def _arrive(self, room: Room) -> None:
        self._room_code = room.code
        if room.tournament:  # Its game counts even if it ended while the agent was cut off.
            self._last_recorded = 0
            self.log(f"At table {room.code} as {room.you}.")
        else:
            self._last_recorded = room.game.number if room.game and room.game.result else 0
            self.log(f"In room {room.code} as {room.you}: {self.site}/r/{room.code}")
            if self.players:
                self.log(f"A game starts when {self.players} players are here and ready.")

    def _on_tournament(self, before: Tournament | None, now: Tournament | None) -> None:
        for line in tournament_text.changes(before, now) if now else ():
            self.log(line)
        self._changed.set()


def _is_alone(room: Room) -> bool:
    people = [seat.name for seat in room.seats if seat.kind != "bot"] + [watcher.name for watcher in room.watchers]
    return room.phase == "waiting" and people == [room.you]
