"""The LobbyManager: the state machine that every input goes through, one at a time.

`step` takes one input and adds to an `Outcome`: what must be stored, and what may be sent once it has been. Nothing
here waits, so two commands never interleave and no state needs a lock.

A command takes three steps. `_reply_once` looks its id up, so that a command sent twice acts once. `_execute` applies
the rate limits and finds the sender's room. `room.handlers` checks who may give it, and calls its handler. In a
tournament, `tournament.handlers` takes all but the commands of play.
"""

from collections.abc import Iterable
from contextlib import suppress
from random import Random
from typing import cast, get_args

from lobby.core import connections, joining, messages, moderation, practising, quarantine, queries, restrictions
from lobby.core.limits import FRESH_REPLY_MS, Policy
from lobby.core.mismatch import Mismatch
from lobby.core.replies import Reply, ReplyCache
from lobby.core.room import handlers, seating, timers
from lobby.core.room.audience import Audience
from lobby.core.room.state import Room
from lobby.core.sessions import Session
from lobby.core.state import LobbyState, RoomFailed
from lobby.core.tournament import handlers as tournament_handlers
from lobby.core.tournament import rounds
from lobby.core.tournament.state import Tournament
from lobby.protocol import commands, resumable
from lobby.protocol.classic import codec as classic
from lobby.protocol.decks import WordDeck
from lobby.protocol.refusals import RETRYABLE, Close, Code, Refused

MAX_TIMERS_AT_ONCE = 32
"""So that many bots moving at once don't hold up the people whose commands are waiting."""
MAX_TOURNAMENTS_AT_ONCE = 2
# Sets, because every ask is looked for in each, and `isinstance` would try their members one by one.
ENTERING = frozenset(get_args(commands.Entering))
PRACTISING = frozenset(get_args(commands.Practising))
CHATTER = {commands.Say, commands.SetAvatar, commands.Rename}
"""The commands with which even a watcher can make the server send to the whole room."""
DEALING = {
    *(commands.PlayComputer, commands.StartGame, commands.PlayAgain),
    *(commands.JoinLobby, commands.AskForSeat, commands.Rejoin, commands.AddBot),
    *(commands.CreateTournament, commands.StartRound),
}
"""Every deal takes one of these, so limiting them limits the games that one address can add to the archive."""
ASKS_A_DEAL = 50
"""So many asks count as one more deal, since a long game takes more space. An ask is never refused for it."""
DECK_BYTES_A_DEAL = 2048
"""So much of a word deck counts as a deal, since the journal stores a copy each time that one is chosen."""


class LobbyManager:
    def __init__(self, policy: Policy, rng: Random) -> None:
        self.state = LobbyState(policy, rng)
        self.replies = ReplyCache()

    def step(self, message: messages.Input, now: int) -> None:
        state = self._at(now)
        try:
            match message:
                case messages.Request() | messages.Decline():
                    if session := state.sessions.by_socket.get(message.socket):
                        self._reply_once(session, message)
                case messages.Identify():
                    connections.identify(state, message)
                case messages.Greet():
                    connections.greet(state, message)
                case messages.Disconnect():
                    connections.disconnect(state, message)
                case messages.Echo(socket, text):
                    state.send(socket, text)
                case messages.Call(call_id, messages.CloseRoom() | messages.Expel() | messages.Erase() as action):
                    state.outcome.deliveries.append(messages.CallResult(call_id, moderation.act(state, action)))
                case messages.Call(call_id, query):
                    state.outcome.deliveries.append(messages.CallResult(call_id, queries.result_of(state, query)))
        except RoomFailed:
            pass
        except Exception as error:
            state.outcome.bugs.append(error)
            if not isinstance(message, messages.Call):
                state.outcome.deliveries.append(messages.HangUp(message.socket, Close.RECONNECT))
        rounds.report_tables(state)

    def next_alarm(self) -> int | None:
        state = self.state
        queues = (state.alarms, state.tournament_alarms, state.feed.standings.due, state.feed.overview.due)
        return min((when for queue in queues if (when := queue.next()) is not None), default=None)

    def complete_outcome(self) -> messages.Outcome:
        """Add what is left to the end of a batch. If more happens before it is taken, call this again."""
        state = self.state
        rounds.report_tables(state)
        state.feed.flush(state.outcome, state.now)
        if state.outcome.failed:
            quarantine.withdraw_acks(state, self.replies)
        return state.outcome

    def take_outcome(self) -> messages.Outcome:
        outcome, self.state.outcome = self.state.outcome, messages.Outcome()
        return outcome

    def fire_timers(self, now: int, due_by: int) -> None:
        state = self._at(now)
        for code in state.alarms.pop_due(due_by, MAX_TIMERS_AT_ONCE):
            with suppress(RoomFailed), state.transaction(state.directory.rooms[code]) as tx:
                timers.fire(tx, due_by)
        rounds.report_tables(state)
        for code in state.tournament_alarms.pop_due(due_by, MAX_TOURNAMENTS_AT_ONCE):
            with suppress(RoomFailed), rounds.guarded(state, tournament := state.directory.tournaments[code]):
                rounds.fire(state, tournament, due_by)

    def adopt(self, stored: messages.Aggregate, *, converted: bool) -> None:
        """Take in something that recovery has rebuilt. If this raises, none of it has been taken in."""
        directory, sessions = self.state.directory, self.state.sessions
        if isinstance(stored, Tournament):
            sessions.tournament_by_player.update(dict.fromkeys(stored.members, stored.code))
            directory.tournaments[stored.code] = stored
        else:
            if not sessions.room_by_player.keys().isdisjoint(stored.people):
                raise Mismatch("its end: someone in it is in another room too")
            try:
                directory.update(stored)
                sessions.set_audience(stored.code, Audience(stored))
            except Exception:
                directory.remove(stored.code)
                raise
        if converted:
            self.state.outcome.converted.append(stored)

    def resume(self, replies: Iterable[Reply], now: int) -> None:
        """Finish recovery. No socket has survived, and the time since a room's last entry is charged to no clock."""
        state = self._at(now)
        self.replies = ReplyCache(replies)
        state.recovered_at = now
        rounds.close_orphaned_tables(state)
        for tournament in list(state.directory.tournaments.values()):  # First, while the tables' times are as stored.
            with suppress(RoomFailed), rounds.guarded(state, tournament):
                rounds.refund(state, tournament)
                rounds.restrict(state, tournament)
        for room in list(state.directory.rooms.values()):
            with suppress(RoomFailed), state.transaction(room) as tx:
                timers.pause(tx, now - room.updated_at)
                seating.lose_contact(tx, [m for m in room.people.values() if m.present], by_restart=True)
                restrictions.impose(tx)  # A sleeping room has nothing else to record.

    def shift_rooms(self, rooms: list[Room], ms: int, now: int) -> None:
        """Move their deadlines on, because the server was stuck for this long or its clock jumped this far."""
        state = self._at(now)
        for room in rooms:
            with suppress(RoomFailed), state.transaction(room) as tx:
                timers.pause(tx, ms)

    def shift_tournaments(self, ms: int, now: int) -> None:
        """The same, with their tables. Store them together: recovery reads a tournament's downtime from its tables."""
        state = self._at(now)
        state.recovered_at = min(state.recovered_at, now)
        self.shift_rooms(list(state.directory.tables.rooms.values()), ms, now)
        for tournament in list(state.directory.tournaments.values()):
            with suppress(RoomFailed), rounds.guarded(state, tournament):
                rounds.refund(state, tournament, ms)

    def forget_expired(self, now: int) -> None:
        """Not straight after a restart: however long the server was down, clients are about to send commands again."""
        if now - self.state.recovered_at >= FRESH_REPLY_MS:
            self.replies.expire(now)

    def _at(self, now: int) -> LobbyState:
        self.state.now = now
        return self.state

    def _reply_once(self, session: Session, message: messages.Request | messages.Decline) -> None:
        state, player = self.state, session.person.player
        if message.id is None:  # A client that can't resume never sends a command twice, and hears only of refusals.
            if code := self._execute(session, message.command):
                state.send(session.socket, classic.refusal(message.command, code))
            return
        if earlier := self.replies.find(player, message.id):
            code = earlier.code
            if not code and isinstance(message, messages.Request) and message.command == commands.RequestLobbies():
                self._execute(session, message.command)  # It changes nothing, and the first list may have been lost.
        else:
            first_entry = len(state.outcome.entries)
            if isinstance(message, messages.Decline):
                code = message.code
            else:
                code = self._execute(session, message.command, message.checked)
            if code not in RETRYABLE:
                state.outcome.replies.append(self.replies.add(player, message.id, code, state.now))
                state.outcome.entries_by_reply.append(range(first_entry, len(state.outcome.entries)))
        state.send(session.socket, resumable.reply(message.id, code))

    def _execute(self, session: Session, command: commands.Command, checked: messages.Checked = None) -> Code | None:
        """Returns why the command was refused, if it was."""
        state, player = self.state, session.person.player
        state.commands[type(command).__name__] += 1
        try:
            if self._over_a_rate(session, command):
                raise Refused("rate_limited")
            if isinstance(command, commands.RequestLobbies):
                state.send(session.socket, session.lobby_list(state.directory.listings.newest(session.person)))
            elif (tournament := state.tournament_of(player)) and not isinstance(
                command, tournament_handlers.FOR_THE_TABLE
            ):
                tournament_handlers.run(state, tournament, session, command)
            elif type(command) in ENTERING:
                joining.enter(state, session, cast(commands.Entering, command))
            elif type(command) in PRACTISING:
                practising.start(state, session, cast(commands.Practising, command), checked)
            elif room := state.room_of(player):
                # An `Answer` isn't refunded, since it can be wrong any number of times.
                asker = session.socket if isinstance(command, commands.Hook) else None
                with state.transaction(room, commanded=True, asker=asker) as tx:
                    handlers.run(tx, state.sessions.audiences[room.code].people[player], command)
            else:
                raise Refused("not_in_room")
            self._charge(session, command)
        except Refused as refusal:
            state.refusals[refusal.code] += 1
            return refusal.code
        except RoomFailed:
            return "server_error"
        except Exception as error:  # It gets a reply all the same, or its client would send it again for ever.
            state.outcome.bugs.append(error)
            return "server_error"
        return None

    def _over_a_rate(self, session: Session, command: commands.Command) -> bool:
        if type(command) in CHATTER:
            return not self.state.chatter.allows(session.person.player, self.state.now)
        if isinstance(command, commands.Asking) or not _deals_in(command):
            return False
        return not self.state.deals.allows(session.address, self.state.now)

    def _charge(self, session: Session, command: commands.Command) -> None:
        state = self.state
        if type(command) in CHATTER:
            state.chatter.spend(session.person.player, state.now)
        elif state.policy.address_limits and (deals := _deals_in(command)):
            room = state.room_of(session.person.player)
            if not (room and room.practice):  # Its asks add nothing to the archive.
                state.deals.spend(session.address, state.now, deals)


def _deals_in(command: commands.Command) -> float:
    """What it costs of its address's allowance."""
    if isinstance(command, commands.Asking):
        return 1 / ASKS_A_DEAL
    if type(command) in DEALING:
        return 1
    return deck.bytes / DECK_BYTES_A_DEAL if isinstance(deck := commands.deck_in(command), WordDeck) else 0
