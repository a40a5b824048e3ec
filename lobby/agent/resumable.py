"""An agent on the resumable dialect. It looks at the room, does the one thing that is due, and looks again."""

import asyncio
from functools import partial

import msgspec

from lobby.agent import watchdog
from lobby.agent.memory import PublicHistory
from lobby.agent.plan import COMPUTER_OPPONENTS, RETRY_SECONDS, Plan
from lobby.agent.strategy import decide
from lobby.client.errors import AgentError
from lobby.client.narration.events import RESTORED, sentence
from lobby.client.narration.refusals import REFUSALS
from lobby.client.narration.wording import Wording
from lobby.client.resumable_client import ResumableClient
from lobby.client.transport import Connector
from lobby.protocol import client_codec, commands
from lobby.protocol.refusals import Code, Refused
from lobby.protocol.resumable import VERSION, Hello, Update
from lobby.protocol.views import Game, Room

_OVERTAKEN: tuple[Code, ...] = ("stale_turn", "in_game", "not_in_room")
"""The room changed while the command was on its way, and the next look will show how."""


class ResumableAgent:
    def __init__(self, plan: Plan, connect: Connector, site: str, name: str, key: str | None) -> None:
        self._plan, self._site = plan, site
        connect = partial(watchdog.with_watchdog, connect, client_codec.hello(Hello(VERSION)), plan.tell)
        self._client = ResumableClient(
            connect,
            name,
            key=key,
            on_update=self._on_update,
            on_notice=plan.tell,
            give_up_seconds=watchdog.GIVE_UP_SECONDS,
        )
        self._history = PublicHistory()
        self._wording = Wording()
        self._changed = asyncio.Event()
        self._warned_of_restore = False
        self._scored = 0
        """The number of the last game that is counted, or was over before we came."""

    async def run(self) -> None:
        try:
            await self._client.run(self._play)
        except Refused as refusal:
            raise AgentError(REFUSALS[refusal.code]) from None

    async def _play(self) -> None:
        plan = self._plan
        if plan.code:
            await self._do(commands.JoinLobby(plan.code))
        elif plan.against:
            await self._do(commands.PlayComputer(plan.against, COMPUTER_OPPONENTS))
        else:
            await self._do(commands.CreateLobby())
        while (room := self._client.room) and not plan.done:
            self._changed.clear()
            if room.game and room.game.legal.ranks:
                await self._do(await self._ask(room, room.game))
            elif plan.code and _deserted(room):
                plan.tell("Everyone else has left.")
                return
            elif self._holding_up(room):
                await self._do(commands.PlayAgain())
            else:
                await self._changed.wait()

    async def _ask(self, room: Room, game: Game) -> commands.Hook:
        view = self._history.view(game.rules, game.players, room.you, game.hand, game.deck_size, game.legal.targets)
        target, rank = await decide(self._plan.strategy, view)
        fields = {"target_name": game.players[target].name, "rank": rank, "game": game.number, "turn": game.turn}
        return msgspec.convert(fields, commands.Hook)

    def _holding_up(self, room: Room) -> bool:
        """Whether the next game waits for our word. A leader gives it only when there is someone to play."""
        if room.phase == "playing":
            return False
        if room.leader != room.you:
            return any(seat.name == room.you and not seat.ready for seat in room.seats)
        company = any(seat.kind == "human" and seat.present and seat.name != room.you for seat in room.seats)
        return not room.rematch and (company or self._plan.against is not None)

    async def _do(self, command: commands.Command) -> None:
        while True:
            try:
                return await self._client.do(command)
            except Refused as refusal:
                if refusal.code in _OVERTAKEN:
                    return None
                if refusal.code != "rate_limited":
                    raise
            await asyncio.sleep(RETRY_SECONDS)

    def _on_update(self, update: Update) -> None:
        plan, room = self._plan, update.room
        if plan.done:
            return
        arriving = self._wording.you is None
        if room:
            self._wording = Wording.of(room)
            if arriving:
                plan.tell(f"In room {room.code} as {room.you}: {self._site}/r/{room.code}")
        self._history.extend(update.events, gap=update.gap)
        for event in update.events:
            plan.tell(sentence(event, self._wording))
        if room and room.game and room.game.restored and not self._warned_of_restore:
            self._warned_of_restore = True
            plan.tell(RESTORED)
        if room is None and not update.events:
            plan.tell("The room closed, or gave your seat away, while you were cut off.")
        if room and (game := room.game) and game.result and game.number > self._scored:
            self._scored = game.number
            if not arriving and any(player.name == room.you for player in game.players):
                plan.record(room.you, game.result.winners, game.players)
        self._changed.set()


def _deserted(room: Room) -> bool:
    people = [seat.name for seat in room.seats if seat.kind == "human"] + [watcher.name for watcher in room.watchers]
    return room.phase == "waiting" and people == [room.you]
