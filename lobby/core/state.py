"""Everything that the manager holds, and `transaction`, which is the only way that a room changes."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random
from typing import NamedTuple

from lobby.core import restrictions
from lobby.core.alarms import Alarms
from lobby.core.directory import Directory
from lobby.core.limits import CHAT_RATE, PUPIL_DEAL_RATE, REWRITE_RATE, Policy
from lobby.core.messages import Finished, Outcome, Send, Socket, Stats
from lobby.core.rate_limit import RateLimiter
from lobby.core.room import play, seating, timers
from lobby.core.room.audience import Audience
from lobby.core.room.state import Match, PlayerId, Room
from lobby.core.room.transaction import Transaction
from lobby.core.sessions import Sessions
from lobby.core.tournament.feed import Feed
from lobby.core.tournament.state import Tournament
from lobby.protocol.refusals import Refused


class RoomFailed(Exception):
    """A bug stopped a transaction, and its room has been closed."""


class EndedTable(NamedTuple):
    tournament: str
    code: str
    match: Match | None
    """None if it closed before its game had a result."""


class LobbyState:
    def __init__(self, policy: Policy, rng: Random) -> None:
        self.policy = policy
        self.rng = rng
        self.now = 0
        self.directory = Directory(policy)
        self.sessions = Sessions()
        self.alarms = Alarms()
        self.tournament_alarms = Alarms()
        self.feed = Feed(self.directory, self.sessions)
        self.ended_tables: list[EndedTable] = []
        """They are reported to their tournaments after each step."""
        self.recovered_at = 0
        self.chatter = RateLimiter(CHAT_RATE)
        self.deals = RateLimiter(policy.deal_rate)
        self.pupil_deals = RateLimiter(PUPIL_DEAL_RATE)
        self.rewrites = RateLimiter(REWRITE_RATE)
        self.outcome = Outcome()
        self.commands: Counter[str] = Counter()
        self.refusals: Counter[str] = Counter()

    def room_of(self, player: PlayerId) -> Room | None:
        code = self.sessions.room_by_player.get(player)
        return None if code is None else self.directory.rooms[code]

    def rooms_knowing(self, player: PlayerId, code: str) -> list[Room]:
        """The one that they are in, those that expect them back, and the one with this code if it has their record."""
        rooms = (self.room_of(player), *self.directory.expecting(player), self.directory.rooms.get(code))
        return list({room.code: room for room in rooms if room and room.record_of(player)}.values())

    def tournament_of(self, player: PlayerId) -> Tournament | None:
        code = self.sessions.tournament_by_player.get(player)
        return None if code is None else self.directory.tournaments[code]

    def note_presence(self, player: PlayerId) -> None:
        """Their tournament shows who is connected, and may have been waiting for enough people to start a round."""
        if code := self.sessions.tournament_by_player.get(player):
            self.feed.standings.mark(code, self.now)
            self.tournament_alarms.set(code, self.now)

    def stats(self) -> Stats:
        return Stats(len(self.directory.rooms), len(self.sessions.by_socket), self.commands, self.refusals)

    def send(self, socket: Socket, text: str) -> None:
        self.outcome.deliveries.append(Send(socket, text))

    @contextmanager
    def transaction(self, room: Room, *, commanded: bool = False, asker: Socket | None = None) -> Iterator[Transaction]:
        """Let the caller record some facts. Then add what follows from them, journal it all, and tell the room.

        `commanded` says that a person asked for this, so the room isn't idle, and `asker` is their socket if it is an
        ask. `Refused` passes through, provided that nothing was recorded. Any other error closes this room, and no
        other, and becomes `RoomFailed`.
        """
        tx, seq, deserted = None, room.history.seq, False
        try:
            yield (tx := Transaction(room, self.now, self.rng, self.policy, self.directory.can_promise))
            audience = self.sessions.audiences.get(room.code)
            if not tx.facts:
                self.alarms.set(room.code, timers.next_deadline(room, self.policy))
            elif audience and audience.outlasts(tx):
                self._finish_asks(tx, audience, commanded, asker)
            else:
                deserted = self._finish(tx, commanded, asker)
            for answer in tx.answers:
                self.outcome.answers.append((room, answer))
        except Exception as error:
            if isinstance(error, Refused) and tx and not tx.facts:
                raise
            self.quarantine(room, error, seq)
            raise RoomFailed from error
        if deserted:  # It was left open so that its watchers would see the result.
            with self.transaction(room) as last:
                seating.close(last, "empty")

    def quarantine(self, room: Room, error: Exception, last_seq: int) -> None:
        """Close a room whose people have been told as far as event `last_seq`. Its state is left unread."""
        code, room.closed = room.code, True
        self.outcome.failed[id(room)] = room, error
        self.directory.remove(code)
        self.alarms.clear(code)
        self.outcome.deliveries += self.sessions.close_failed_room(code, last_seq)
        if room.tournament in self.directory.tournaments:
            self.feed.overview.mark(room.tournament, self.now)
            self.ended_tables.append(EndedTable(room.tournament, code, None))

    def _finish_asks(self, tx: Transaction, audience: Audience, commanded: bool, asker: Socket | None) -> None:
        """The short path. Asks in a game that goes on change no seat and no index."""
        room, entry = tx.room, tx.finish(commanded=commanded)
        # After an ask only the turn's deadline can have moved earlier, so an alarm that is still set covers the others.
        soonest = timers.ask_deadline if room.code in self.alarms else timers.next_deadline
        if (deadline := soonest(room, self.policy)) is not None:
            self.alarms.set(room.code, deadline)
        if room.tournament:
            self.feed.overview.mark(room.tournament, self.now)
        self.outcome.deliveries.append(audience.broadcast(tx, self.sessions.sockets_by_player, asker=asker))
        self.outcome.entries.append((room, room.entries, entry))

    def _finish(self, tx: Transaction, commanded: bool, asker: Socket | None) -> bool:
        """Returns whether the room is now deserted."""
        restrictions.impose(tx)
        seating.settle(tx)
        play.start_if_due(tx)
        room, match, entry = tx.room, tx.finished_match, tx.finish(commanded=commanded)
        audience, deserted = Audience(room), not (room.tournament or room.closed or room.humans or room.kept)
        deliveries = self.sessions.deliveries_for(tx, audience, asker)
        finished = []
        if match and room.archives(match):
            finished.append(Finished(room.code, room.settings, match.labelled(room.labels), self.now))
        ended = []
        if room.tournament in self.directory.tournaments:
            self.feed.overview.mark(room.tournament, self.now)
            if match or room.closed:
                ended.append(EndedTable(room.tournament, room.code, match))
        if room.closed:
            self.alarms.clear(room.code)
        else:
            self.alarms.set(room.code, timers.next_deadline(room, self.policy))
        self.directory.update(room)
        self.sessions.set_audience(room.code, None if room.closed else audience, tx.moving)
        # Nothing below can fail, so a room that is quarantined has told nobody of the change that broke it.
        self.outcome.entries.append((room, room.entries, entry))
        self.outcome.deliveries += deliveries
        self.outcome.finished += finished
        self.ended_tables += ended
        return deserted
