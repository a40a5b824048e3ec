"""Everything the manager holds, and the one way that a room in it changes."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from lobby.core import facts, play, seating, timers
from lobby.core.audience import Audience
from lobby.core.change import Change
from lobby.core.directory import Directory
from lobby.core.history import History
from lobby.core.messages import Census, Finished, Outcome, Send, Socket
from lobby.core.policy import Policy
from lobby.core.room import PlayerId, Room
from lobby.protocol.refusals import Refused


class RoomBroke(Exception):
    """A bug stopped a change, and its room has been closed."""


class House:
    def __init__(self, policy: Policy, rng: Random) -> None:
        self.policy = policy
        self.rng = rng
        self.now = 0
        self.directory = Directory(policy)
        self.audience = Audience()
        self.alarms = timers.Alarms()
        self.outcome = Outcome()
        self.commands: Counter[str] = Counter()
        self.refusals: Counter[str] = Counter()

    def room_of(self, player: PlayerId) -> Room | None:
        code = self.audience.whereabouts.get(player)
        return None if code is None else self.directory.rooms[code]

    def census(self) -> Census:
        return Census(len(self.directory.rooms), len(self.audience.sessions), self.commands, self.refusals)

    def send(self, socket: Socket, text: str) -> None:
        self.outcome.deliveries.append(Send(socket, text))

    @contextmanager
    def changing(self, room: Room, *, commanded: bool = False) -> Iterator[Change]:
        """Let the caller decide some facts, then add their consequences, journal them and tell the room.

        A refusal passes through, having changed nothing. Any other error costs this room and no other.
        """
        change = Change(room, self.now, self.rng, self.policy)
        try:
            yield change
            if change.facts:
                seating.settle(change)
                play.start_if_due(change)
                entry = change.finish(commanded=commanded)
                deliveries = self.audience.tell(change)
            deadline = timers.next_deadline(room, self.policy)
        except Exception as error:
            if isinstance(error, Refused) and not change.facts:
                raise
            self._give_up(change, error)
            raise RoomBroke from error
        self.alarms.set(room.code, deadline)
        if change.facts:
            self.outcome.entries.append((room, room.entries, entry))
            if (match := change.finished_match) and match.a_person_asked:
                self.outcome.finished.append(Finished(room.code, room.settings, match, self.now))
            self.outcome.deliveries += deliveries
            self._follow(change)
            if not room.closed and not room.humans:  # Its watchers have now been shown how the last game ended.
                with self.changing(room) as last:
                    seating.close(last, "empty")

    def _give_up(self, change: Change, error: Exception) -> None:
        """The room's state can't be trusted, so its people are seen off from a blank one."""
        broken = change.room
        self.outcome.broken.append((broken, error))
        blank = Room(broken.code, broken.address, broken.settings, self.now, self.now)
        blank.history = History(change.seq_before)
        change.room = blank
        change.record(facts.Closed("error"))
        self.outcome.deliveries += self.audience.tell(change)
        self._follow(change)

    def _follow(self, change: Change) -> None:
        self.audience.follow(change)
        if change.room.closed:
            self.directory.remove(change.room)
            self.alarms.clear(change.room.code)
