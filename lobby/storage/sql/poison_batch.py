"""Finds the rooms at fault in a batch that the database won't take. Only a bug or tampering makes one.

Retrying it as it is would stop every room for good.
"""

from django.db import DataError, Error, IntegrityError, transaction

from lobby.storage.journal.batch import Batch, Row, RowsRefused, StoreFailed
from lobby.storage.sql import journal_tables, lease
from lobby.storage.sql.database_thread import summary

_NO_ROOM = "-"


def blames_the_data(error: Exception) -> bool:
    return isinstance(error, IntegrityError | DataError) or not isinstance(error, Error)


def culprits(epoch: int, batch: Batch) -> dict[str, Exception]:
    """Writes each room's share in turn, and then rolls them all back."""
    with transaction.atomic():
        lease.renew(epoch)  # Checks the fencing token. `admit` would also mark the batch as stored.
        harmless = Batch(batch.number, snapshots=[Row(_NO_ROOM, 0, "")], entries=[Row(_NO_ROOM, 1, "")])
        if error := _error_in(harmless):
            raise StoreFailed(f"the database refuses every room: {summary(error)}")
        codes = {*batch.closed, *(row.code for row in batch.snapshots + batch.entries)}
        codes |= {game.code for game in batch.finished} | {each.code for each in batch.results}
        codes |= {each.code for each in batch.labels}
        found: dict[str, Exception] = {
            code: RowsRefused(f"The database refused its rows: {summary(error)}")
            for code in codes
            if (error := _error_in(_share(batch, code)))
        }
        transaction.set_rollback(True)
    return found


def _share(batch: Batch, code: str) -> Batch:
    return Batch(
        batch.number,
        closed=[each for each in batch.closed if each == code],
        snapshots=[row for row in batch.snapshots if row.code == code],
        entries=[row for row in batch.entries if row.code == code],
        finished=[game for game in batch.finished if game.code == code],
        answers=[each for each in batch.answers if each.code == code],
        results=[each for each in batch.results if each.code == code],
        labels=[each for each in batch.labels if each.code == code],
    )


def _error_in(batch: Batch) -> Exception | None:
    try:
        with transaction.atomic():
            journal_tables.write(batch)
    except Exception as error:
        if not blames_the_data(error):
            raise
        return error
    return None
