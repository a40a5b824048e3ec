"""Everything that the manager holds, and `transaction`, which is the only way that a room changes."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from lobby.core.alarms import Alarms
from lobby.core.directory import Directory
from lobby.core.limits import REWRITE_RATE, Policy
from lobby.core.messages import Finished, Outcome, Send, Socket, Stats
from lobby.core.rate_limit import RateLimiter
from lobby.core.room import facts, play, seating, timers
from lobby.core.room.history import History
from lobby.core.room.state import Match, PlayerId, Room
from lobby.core.room.transaction import Transaction
from lobby.core.sessions import Sessions
from lobby.core.tournament.feed import Feed
from lobby.core.tournament.state import Tournament
from lobby.protocol.refusals import Refused


class RoomFailed(Exception):
    """A bug stopped a transaction, and its room has been closed."""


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
        self.ended_tables: list[tuple[Room, Match | None, set[int]]] = []
        """Each with its game, and the seats of those who stayed to its end. They are reported after each step."""
        self.recovered_at = 0
        self.deals = RateLimiter(policy.deal_rate)
        self.rewrites = RateLimiter(REWRITE_RATE)
        self.outcome = Outcome()
        self.commands: Counter[str] = Counter()
        self.refusals: Counter[str] = Counter()

    def room_of(self, player: PlayerId) -> Room | None:
        code = self.sessions.room_by_player.get(player)
        return None if code is None else self.directory.rooms[code]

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
        tx = Transaction(room, self.now, self.rng, self.policy)
        try:
            yield tx
            if tx.facts:
                if not tx.only_asks:
                    seating.settle(tx)
                    play.start_if_due(tx)
                entry = tx.finish(commanded=commanded)
                deliveries = self.sessions.deliveries_for(tx, asker)
            # An ask brings no deadline nearer but the next ask's, so an alarm that is still set covers the others.
            soonest = timers.ask_deadline if tx.only_asks and room.code in self.alarms else timers.next_deadline
            deadline = soonest(room, self.policy)
        except Exception as error:
            if isinstance(error, Refused) and not tx.facts:
                raise
            self._close_after_bug(tx, error)
            raise RoomFailed from error
        if deadline is not None:
            self.alarms.set(room.code, deadline)
        if tx.facts:
            self.outcome.entries.append((room, room.entries, entry))
            self.outcome.deliveries += deliveries
            if (match := tx.finished_match) and room.archives(match):
                self.outcome.finished.append(Finished(room.code, room.settings, match, self.now))
            self._update_indexes(tx)
            if not tx.only_asks and _is_deserted(room):  # It was left open so that its watchers would see the result.
                with self.transaction(room) as last:
                    seating.close(last, "empty")

    def _close_after_bug(self, tx: Transaction, error: Exception) -> None:
        """The room's state can't be trusted, so the frames that tell its people are built from a blank one."""
        failed = tx.room
        self.outcome.failed.append((failed, error))
        tx.room = Room(failed.code, failed.address, failed.settings, self.now, self.now, history=History(tx.seq_before))
        tx.room.tournament = failed.tournament
        tx.record(facts.Closed("error"))
        self.outcome.deliveries += self.sessions.deliveries_for(tx)
        self._update_indexes(tx)

    def _update_indexes(self, tx: Transaction) -> None:
        if not tx.only_asks:
            self.sessions.update_rooms(tx)
            self.directory.update(tx.room)
        if tx.room.tournament in self.directory.tournaments:
            self.feed.overview.mark(tx.room.tournament, self.now)
            if tx.finished_match or (tx.room.closed and (tx.running_before or not tx.seq_before)):
                stayed = {member.seat for member in tx.room.members if member.seat is not None}
                self.ended_tables.append((tx.room, tx.finished_match, stayed))
        if tx.room.closed:
            self.alarms.clear(tx.room.code)


def _is_deserted(room: Room) -> bool:
    return room.policy.run_by_its_players and not (room.closed or room.humans or room.settings.kept)
