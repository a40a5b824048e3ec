"""The one authority over every room.

`step` takes an input and adds to the outcome: what to store, then what to send. Nothing here waits, so no two
commands ever interleave.
"""

from collections.abc import Callable, Iterable
from contextlib import suppress
from random import Random

import msgspec

from lobby.core import connections, entering, messages, permits, questions, seating, timers
from lobby.core.answers import Answer, Answers
from lobby.core.audience import Session
from lobby.core.house import House, RoomBroke
from lobby.core.messages import Outcome
from lobby.core.policy import CHAT_RATE, Policy
from lobby.core.room import Room
from lobby.core.throttle import Throttle
from lobby.protocol import classic, commands, resumable
from lobby.protocol.refusals import PASSING, Close, Code, Refused

MAX_TIMERS_AT_ONCE = 32
"""So that many bots thinking at once don't hold up the people waiting behind them."""
CHATTER = (commands.Say, commands.SetAvatar)
"""What even a watcher can make the whole room hear."""
DEALING = (commands.PlayComputer, commands.JoinLobby, commands.StartGame, commands.PlayAgain)
"""Every deal takes one of these, so limiting them limits the games that one address can add to the archive."""
ASKS_A_DEAL = 50
"""So many asks count as one more deal, since a long game takes more space. An ask is never refused for it."""


class LobbyManager:
    def __init__(self, policy: Policy, rng: Random) -> None:
        self.house = House(policy, rng)
        self.answers = Answers()
        self._chatter = Throttle(CHAT_RATE)
        self._deals = Throttle(policy.deal_rate)

    def take_outcome(self) -> Outcome:
        outcome, self.house.outcome = self.house.outcome, Outcome()
        return outcome

    def step(self, message: messages.Input, now: int) -> None:
        house = self._at(now)
        try:
            self._handle(message)
        except RoomBroke:
            pass
        except Exception as error:
            house.outcome.bugs.append(error)
            house.outcome.deliveries.append(messages.HangUp(message.socket, Close.RECONNECT))

    def fire_timers(self, now: int, due_by: int) -> None:
        house = self._at(now)
        for code in house.alarms.ringing(due_by, MAX_TIMERS_AT_ONCE):
            with suppress(RoomBroke), house.changing(house.directory.rooms[code]) as change:
                timers.fire(change, due_by)

    def restore(self, rooms: Iterable[Room], answers: Iterable[Answer], now: int) -> None:
        """Carry on from a journal. No socket has survived, and the time since each room's last entry didn't count."""
        house = self._at(now)
        for answer in answers:
            self.answers.keep(answer)
        for room in rooms:
            house.directory.add(room)
            house.audience.whereabouts.update(dict.fromkeys(room.people, room.code))
            with suppress(RoomBroke), house.changing(room) as change:
                timers.pause(change, now - room.updated_at)
                seating.lose_contact(change, [m for m in room.people.values() if m.present], cut_off=True)

    def excuse(self, ms: int, now: int) -> None:
        """The server was stuck for this long, or its clock jumped this far: move every deadline with it."""
        house = self._at(now)
        for room in list(house.directory.rooms.values()):
            with suppress(RoomBroke), house.changing(room) as change:
                timers.pause(change, ms)

    def tidy(self, now: int) -> None:
        self.answers.expire(now)
        self._chatter.forget_full(now)
        self._deals.forget_full(now)
        self.house.directory.failed_joins.forget_full(now)

    def _at(self, now: int) -> House:
        self.house.now = now
        return self.house

    def _handle(self, message: messages.Input) -> None:
        house = self.house
        session = house.audience.sessions.get(message.socket)
        match message:
            case messages.Request(_, command, command_id):
                if session:
                    self._obey(session, command, command_id)
            case messages.Decline(_, command_id, code):
                if session:
                    self._answer_once(session, command_id, lambda: code)
            case messages.Identify():
                connections.identify(house, message)
            case messages.Greet():
                connections.greet(house, message)
            case messages.Disconnect():
                connections.disconnect(house, message)
            case messages.Echo(socket, text):
                house.send(socket, text)
            case _:
                house.send(message.socket, msgspec.json.encode(questions.reply(house, message)).decode())

    def _obey(self, session: Session, command: commands.Command, command_id: str | None) -> None:
        if command_id is None:
            if code := self._attempt(session, command):
                self.house.send(session.socket, classic.refusal(command, code))
            return
        if isinstance(command, commands.RequestLobbies):
            earlier = self.answers.find(session.person.player, command_id)
            if earlier and not earlier.code:
                self._attempt(session, command)  # It changes nothing, and its list may have been lost with its answer.
        self._answer_once(session, command_id, lambda: self._attempt(session, command))

    def _answer_once(self, session: Session, command_id: str, decide: Callable[[], Code | None]) -> None:
        house, player = self.house, session.person.player
        if earlier := self.answers.find(player, command_id):
            code = earlier.code
        elif (code := decide()) not in PASSING:
            house.outcome.answers.append(self.answers.give(player, command_id, code, house.now))
        house.send(session.socket, resumable.answer(command_id, code))

    def _attempt(self, session: Session, command: commands.Command) -> Code | None:
        self.house.commands[type(command).__name__] += 1
        try:
            self._check_rates(session, command)
            self._carry_out(session, command)
            self._charge(session, command)
        except Refused as refusal:
            self.house.refusals[refusal.code] += 1
            return refusal.code
        except RoomBroke:
            return "server_error"
        return None

    def _carry_out(self, session: Session, command: commands.Command) -> None:
        house, player = self.house, session.person.player
        room = house.room_of(player)
        if isinstance(command, commands.RequestLobbies):
            rooms = house.directory.listed(classic=session.person.classic)
            house.send(session.socket, (classic if session.person.classic else resumable).lobby_list(rooms))
        elif isinstance(command, entering.WayIn):
            entering.enter(house, session, command)
        elif room is None:
            raise Refused("not_in_room")
        else:
            with house.changing(room, commanded=True) as change:
                permits.carry_out(change, change.people_before[player], command)

    def _check_rates(self, session: Session, command: commands.Command) -> None:
        now = self.house.now
        if isinstance(command, CHATTER) and not self._chatter.allows(session.person.player, now):
            raise Refused("rate_limited")
        if isinstance(command, DEALING) and not self._deals.allows(session.address, now):
            raise Refused("rate_limited")

    def _charge(self, session: Session, command: commands.Command) -> None:
        house, asked = self.house, isinstance(command, commands.Hook)
        if asked:
            house.outcome.deliveries.append(messages.Refund(session.socket))
        if isinstance(command, CHATTER):
            self._chatter.spend(session.person.player, house.now)
        elif house.policy.address_limits and (asked or isinstance(command, DEALING)):
            self._deals.spend(session.address, house.now, 1 / ASKS_A_DEAL if asked else 1)
