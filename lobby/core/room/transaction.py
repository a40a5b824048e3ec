"""One atomic change to one room, and the journal entry that it becomes."""

from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, Union

from msgspec import Struct

from lobby.core.limits import Policy
from lobby.core.mismatch import Mismatch
from lobby.core.room.facts import Fact
from lobby.core.room.game_facts import Dealt
from lobby.core.room.quiz import FirstTry
from lobby.core.room.state import Match, PlayerId, Promise, Room

if TYPE_CHECKING:
    AnyFact = Fact
else:  # msgspec decodes by tag only within a union.
    AnyFact = Union[*Fact.__subclasses__()]


class RoomEntry(Struct, frozen=True, omit_defaults=True):
    at: int
    facts: list[AnyFact]
    seq: int
    """The number of the room's last event afterwards, which a replay must arrive at."""
    commanded: bool = False
    """A person's command caused it, so the room isn't idle."""

    def replay(self, room: Room) -> None:
        for fact in self.facts:
            fact.apply(room, self.at)
        if room.history.seq != self.seq:
            raise Mismatch(f"it ends at event {room.history.seq}, not {self.seq}")
        self.count_in(room)

    @property
    def deals(self) -> bool:
        return isinstance(self.facts[-1], Dealt)

    def count_in(self, room: Room) -> None:
        room.entries += 1
        room.updated_at = self.at
        if self.commanded:
            room.active_at = self.at


class Transaction:
    """Handlers record facts here. Each is applied at once, so the next decision sees it."""

    def __init__(
        self, room: Room, now: int, rng: Random, policy: Policy, can_promise: Callable[[Promise, str], bool]
    ) -> None:
        self.room = room
        self.now = now
        self.rng = rng
        self.policy = policy
        self._can_promise = can_promise
        self.facts: list[Fact] = []
        self.answers: list[FirstTry] = []
        """Not facts, so that replaying the journal never records them again."""
        self.moving: frozenset[PlayerId] = frozenset()
        """Those who aren't told that they have left, because their next frame will show them another table."""
        self.seq_before = room.history.seq
        self.running_before = room.running
        self._game_before = room.match and room.match.game

    def record(self, fact: Fact) -> None:
        self.facts.append(fact)
        fact.apply(self.room, self.now)

    @property
    def finished_match(self) -> Match | None:
        """The game that this transaction ended, if it ended one."""
        match = self.room.match
        ended = match and match.game.ending and (self.running_before or match.game is not self._game_before)
        return match if ended else None

    def can_promise(self, promise: Promise) -> bool:
        return self._can_promise(promise, self.room.address)

    def secret(self) -> str:
        return f"{self.rng.getrandbits(128):032x}"

    def finish(self, *, commanded: bool) -> RoomEntry:
        entry = RoomEntry(self.now, self.facts, self.room.history.seq, commanded)
        entry.count_in(self.room)
        return entry
