"""A batch that the database will never take, however often it is tried. Only a bug or tampering makes one.

Retrying it would stop every room for good. So the rooms at fault are quarantined, and the worker recovers the rest
from the journal: nobody has been told of anything in the batch, and resumable clients send it again.
"""

from django.db import DataError, Error, IntegrityError, transaction

from lobby.journal.batch import Batch, Row, StoreFailed
from lobby.store import journal_tables, lease
from lobby.store.database_thread import summary

_NO_ROOM = "-"


class PoisonBatch(Exception):
    """What the worker holds in memory is ahead of the journal, and must be thrown away."""


def blames_the_data(error: Exception) -> bool:
    return isinstance(error, IntegrityError | DataError) or not isinstance(error, Error)


def quarantine_culprits(epoch: int, batch: Batch) -> dict[str, str]:
    """Try each room's share of the batch by itself. Returns the rooms at fault, each with its reason."""
    with transaction.atomic():
        lease.renew(epoch)  # Checks the fencing token. `admit` would also mark the batch as stored.
        harmless = Batch(batch.number, snapshots=[Row(_NO_ROOM, 0, "")], entries=[Row(_NO_ROOM, 1, "")])
        if error := _trial(harmless):
            raise StoreFailed(f"the database refuses every room: {summary(error)}")
        codes = {*batch.closed, *(row.code for row in batch.snapshots + batch.entries)}
        culprits = {
            code: f"The database refused its rows: {summary(error)}"
            for code in codes
            if (error := _trial(_share(batch, code)))
        }
        journal_tables.write(Batch(batch.number, quarantined=culprits))
    return culprits


def _share(batch: Batch, code: str) -> Batch:
    return Batch(
        batch.number,
        closed=[each for each in batch.closed if each == code],
        snapshots=[row for row in batch.snapshots if row.code == code],
        entries=[row for row in batch.entries if row.code == code],
        finished=[game for game in batch.finished if game.code == code],
        results=[each for each in batch.results if each.code == code],
    )


def _trial(batch: Batch) -> Exception | None:
    try:
        with transaction.atomic():
            journal_tables.write(batch)
            transaction.set_rollback(True)
    except Exception as error:
        if not blames_the_data(error):
            raise
        return error
    return None
