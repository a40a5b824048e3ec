"""One transaction's worth of writes, and the store that takes them."""

from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from lobby.core.answers import Answer
from lobby.core.messages import Finished, Outcome
from lobby.journal import formats
from lobby.journal.formats import StoredRoom

SNAPSHOT_EVERY = 100
"""Entries. This bounds both a room's replay and its space in the journal."""


class StoreFailed(Exception):
    """The database is down, full or busy. A commit that fails this way may have been stored all the same."""


class Deposed(Exception):
    """Another worker has taken over. Nothing was written, and nothing more will be."""


class Row(NamedTuple):
    code: str
    number: int
    text: str


@dataclass
class Batch:
    """Applied in the order of its fields."""

    number: int
    """Counts a worker's commits from 1. A store ignores a batch that it already has."""
    set_aside: dict[str, str] = field(default_factory=dict)
    """Rooms whose rows are kept out of play for someone to look at, with the reason."""
    closed: list[str] = field(default_factory=list)
    snapshots: list[Row] = field(default_factory=list)
    """Each replaces all that is stored for its room."""
    entries: list[Row] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)
    finished: list[Finished] = field(default_factory=list)

    @property
    def empty(self) -> bool:
        return not (self.set_aside or self.closed or self.snapshots or self.entries or self.answers or self.finished)


class Store(Protocol):
    async def load(self) -> tuple[list[StoredRoom], list[Answer]]:
        """Every open room, and the kept answers, oldest first."""

    async def commit(self, batch: Batch) -> None:
        """All of it or none. Once this returns it survives a power cut."""


def batch_for(outcome: Outcome, number: int) -> Batch:
    """Call this before the next step: snapshots are of the rooms as they are now."""
    batch = Batch(number, answers=outcome.answers, finished=outcome.finished)
    batch.set_aside = {room.code: f"A bug closed it: {error!r}" for room, error in outcome.broken}
    # By identity, since a room can close and another take its code within one batch.
    done = {id(room) for room, _ in outcome.broken}
    for room, entry_number, _ in outcome.entries:
        if id(room) not in done and (room.closed or entry_number % SNAPSHOT_EVERY == 1):
            done.add(id(room))
            if room.closed:
                batch.closed.append(room.code)
            else:
                batch.snapshots.append(Row(room.code, room.entries, formats.dump(room)))
    batch.entries = [
        Row(room.code, entry_number, formats.dump(entry))
        for room, entry_number, entry in outcome.entries
        if id(room) not in done
    ]
    return batch
