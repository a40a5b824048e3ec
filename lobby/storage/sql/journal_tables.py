"""Reads and writes the journal's rows. What every move writes is plain SQL: the ORM would cost more than the move."""

from collections import defaultdict

from django.db import transaction

from lobby.models import JournalEntry, OpenRoom, SetAsideRoom
from lobby.storage.journal import formats
from lobby.storage.journal.batch import Batch
from lobby.storage.journal.formats import Stored
from lobby.storage.sql import answers, archive, lease, reply_log, tournaments
from lobby.storage.sql.script import Script


def load(after: str = "", most: int | None = None) -> list[Stored]:
    """In order of code."""
    following = OpenRoom.objects.filter(code__gt=after).order_by("code")
    if not (rooms := list(following.values_list("code", "format", "snapshot")[:most])):
        return []
    entries: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
    theirs = JournalEntry.objects.filter(code__gt=after, code__lte=rooms[-1][0])
    for code, number, text in theirs.values_list("code", "number", "text"):
        entries[code].append((number, text))
    return [Stored(code, stored_format, snapshot, sorted(entries[code])) for code, stored_format, snapshot in rooms]


def commit(epoch: int, batch: Batch) -> None:
    with transaction.atomic():
        if lease.admit(epoch, batch.number):
            write(batch)


def write(batch: Batch) -> None:
    replaced = [*batch.quarantined, *batch.closed, *(row.code for row in batch.snapshots)]
    snapshots = [{"code": row.code, "format": formats.FORMAT, "snapshot": row.text} for row in batch.snapshots]
    for code, reason in batch.quarantined.items():
        _quarantine(code, reason)
    script = Script()
    script.delete("lobby_openroom", "code", replaced)
    script.delete("lobby_journalentry", "code", replaced)
    script.insert("lobby_openroom", snapshots)
    script.insert("lobby_journalentry", batch.entries)
    reply_log.append(script, batch.replies)
    archive.record(script, batch.finished)
    answers.record(script, batch.answers)
    script.run()
    archive.relabel(batch.labels)
    tournaments.record(batch.results)
    tournaments.mark_closed(batch.quarantined)


def _quarantine(code: str, reason: str) -> None:
    room = OpenRoom.objects.filter(code=code).first()
    entries = JournalEntry.objects.filter(code=code).order_by("number").values_list("text", flat=True)
    SetAsideRoom.objects.create(
        code=code,
        reason=reason.encode(errors="replace").decode().replace("\0", ""),  # PostgreSQL refuses NUL.
        format=room.format if room else None,
        journal="\n".join([room.snapshot, *entries]) if room else "",
    )
