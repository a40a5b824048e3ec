"""One transaction's worth of writes, and the store that takes them."""

from dataclasses import dataclass, field
from typing import Protocol

from msgspec import Struct

from lobby.core.messages import Aggregate, Finished, JournalEntry, Label, Outcome, TournamentResults
from lobby.core.replies import Reply
from lobby.core.room.facts import ChatErased
from lobby.core.room.quiz import FirstTry
from lobby.core.room.state import Room
from lobby.core.room.transaction import RoomEntry
from lobby.core.tournament.state import Tournament
from lobby.storage.journal import formats
from lobby.storage.journal.formats import Stored

SNAPSHOT_EVERY: dict[type, int] = {Room: 32, Tournament: 100}
"""Entries between snapshots. Fewer make recovery faster, but a tournament's snapshot can be a megabyte."""


class StoreFailed(Exception):
    """The database is down, full or busy. A commit that fails this way may have been stored all the same."""


class LeaseLost(Exception):
    """Another worker has taken over. Nothing was written, and nothing more will be."""


class Unstorable(Exception):
    """Nothing was written, because these rooms' rows can't be encoded or the database refuses them."""

    def __init__(self, errors_by_code: dict[str, Exception]) -> None:
        self.errors_by_code = errors_by_code


class RowsRefused(Exception):
    """By the database, for what one room put in them."""


class Row(Struct, frozen=True, gc=False):
    code: str
    number: int
    text: str


@dataclass
class Batch:
    """A store applies the fields in this order."""

    number: int
    """Counts a worker's commits from 1. A store ignores a batch that it already has."""
    quarantined: dict[str, str] = field(default_factory=dict)
    """The codes whose rows are taken out of play and kept for someone to look at, each with the reason."""
    closed: list[str] = field(default_factory=list)
    snapshots: list[Row] = field(default_factory=list)
    """Each replaces all that is stored under its code."""
    entries: list[Row] = field(default_factory=list)
    replies: list[Reply] = field(default_factory=list)
    finished: list[Finished] = field(default_factory=list)
    answers: list[FirstTry] = field(default_factory=list)
    results: list[TournamentResults] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)

    @property
    def empty(self) -> bool:
        return self == Batch(self.number)


class Store(Protocol):
    async def load_replies(self) -> list[Reply]:
        """Oldest first. Recovery starts with this."""

    async def load_rooms(self, after: str) -> list[Stored]:
        """The next page of what is open, in order of code. Reading it all at once would double the memory needed."""

    async def commit(self, batch: Batch) -> None:
        """All of it or none. Once this returns it survives a power cut. Raises `StoreFailed` or `Unstorable`."""


def snapshot_of(aggregate: Aggregate) -> Row:
    if isinstance(aggregate, Room):  # Here and not as each event is added, so that recovery never has to.
        aggregate.history.compact()
    return Row(aggregate.code, aggregate.entries, formats.dump(aggregate))


def _is_due_a_snapshot(aggregate: Aggregate, number: int, entry: JournalEntry) -> bool:
    """Also at a rematch, so that recovery never replays the game before it, and to drop entries with erased chat."""
    if isinstance(entry, RoomEntry) and isinstance(entry.facts[0], ChatErased):
        return True
    dealt = isinstance(entry, RoomEntry) and entry.deals
    rematch = dealt and isinstance(aggregate, Room) and aggregate.match is not None and aggregate.match.number > 1
    return rematch or number % SNAPSHOT_EVERY[type(aggregate)] == 1


def batch_for(outcome: Outcome, number: int) -> Batch:
    """Call this before the next step: snapshots are of the state as it is now."""
    batch = Batch(
        number, replies=outcome.replies, finished=outcome.finished, results=outcome.results, labels=outcome.labels
    )
    # A quarantined room's commands are refused after all.
    batch.answers = [answer for room, answer in outcome.answers if id(room) not in outcome.failed]
    for aggregate, error in outcome.failed.values():
        batch.quarantined[aggregate.code] = str(error) if type(error) is RowsRefused else f"A bug closed it: {error!r}"
    done = set(outcome.failed)  # By identity, since a room can close and another take its code within one batch.
    errors: dict[str, Exception] = {}
    for aggregate, entry_number, entry in (*((each, 0, None) for each in outcome.converted), *outcome.entries):
        try:
            if id(aggregate) in done:
                continue
            if aggregate.closed:
                done.add(id(aggregate))
                batch.closed.append(aggregate.code)
            elif entry is None or _is_due_a_snapshot(aggregate, entry_number, entry):
                done.add(id(aggregate))
                batch.snapshots.append(snapshot_of(aggregate))
            else:
                batch.entries.append(Row(aggregate.code, entry_number, formats.dump(entry)))
        except Exception as error:
            errors[aggregate.code] = error
    if errors:
        raise Unstorable(errors)
    if batch.snapshots:  # Each includes the entries that came before it in this batch.
        snapshotted = {row.code for row in batch.snapshots}
        batch.entries = [row for row in batch.entries if row.code not in snapshotted]
    return batch
