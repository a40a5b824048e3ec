"""Reads and writes the journal's rows. What every move writes is plain SQL: the ORM would cost more than the move."""

import logging
from collections import defaultdict

import msgspec
from django.db import connection, transaction

from lobby.core.limits import KEPT_REPLIES
from lobby.core.replies import Reply
from lobby.journal import formats
from lobby.journal.batch import Batch
from lobby.journal.formats import Stored
from lobby.models import JournalEntry, KeptAnswer, OpenRoom, SetAsideRoom
from lobby.store import archive, lease, tournaments

log = logging.getLogger(__name__)

_DELETE_ROOM = "DELETE FROM lobby_openroom WHERE code = %s"
_DELETE_ENTRIES = "DELETE FROM lobby_journalentry WHERE code = %s"
_ADD_ROOM = "INSERT INTO lobby_openroom (code, format, snapshot) VALUES (%s, %s, %s)"
_ADD_ENTRY = "INSERT INTO lobby_journalentry (code, number, text) VALUES (%s, %s, %s)"
_KEEP_REPLY = """
    INSERT INTO lobby_keptanswer (player, slot, at, text) VALUES (%s, %s, %s, %s)
    ON CONFLICT (player, slot) DO UPDATE SET at = excluded.at, text = excluded.text
"""


def load() -> tuple[list[Stored], list[Reply]]:
    entries: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
    for code, number, text in JournalEntry.objects.order_by("code", "number").values_list("code", "number", "text"):
        entries[code].append((number, text))
    rooms = [Stored(room.code, room.format, room.snapshot, entries[room.code]) for room in OpenRoom.objects.all()]
    replies = []
    for text in KeptAnswer.objects.values_list("text", flat=True):
        try:
            replies.append(formats.load_reply(text))
        except msgspec.DecodeError as error:  # One damaged row mustn't stop every room from being recovered.
            log.error("skipped a kept answer", extra={"reason": str(error)})
    return rooms, sorted(replies, key=lambda reply: (reply.at, reply.number))


def commit(epoch: int, batch: Batch) -> None:
    with transaction.atomic():
        if lease.admit(epoch, batch.number):
            write(batch)


def write(batch: Batch) -> None:
    replaced = [(code,) for code in (*batch.quarantined, *batch.closed, *(row.code for row in batch.snapshots))]
    snapshots = [(row.code, formats.FORMAT, row.text) for row in batch.snapshots]
    replies = [(each.player, each.number % KEPT_REPLIES, each.at, formats.dump(each)) for each in batch.replies]
    with connection.cursor() as cursor:
        for code, reason in batch.quarantined.items():
            _quarantine(code, reason)
        for statement, rows in (
            (_DELETE_ROOM, replaced),
            (_DELETE_ENTRIES, replaced),
            (_ADD_ROOM, snapshots),
            (_ADD_ENTRY, batch.entries),
            (_KEEP_REPLY, replies),
        ):
            if rows:
                cursor.executemany(statement, rows)
        archive.record(batch.finished)
        tournaments.record(batch.results)
        tournaments.mark_closed(batch.quarantined)


def forget_replies(before: int) -> None:
    KeptAnswer.objects.filter(at__lt=before).delete()


def _quarantine(code: str, reason: str) -> None:
    room = OpenRoom.objects.filter(code=code).first()
    entries = JournalEntry.objects.filter(code=code).order_by("number").values_list("text", flat=True)
    SetAsideRoom.objects.create(
        code=code,
        reason=reason.encode(errors="replace").decode().replace("\0", ""),  # PostgreSQL refuses NUL.
        format=room.format if room else None,
        journal="\n".join([room.snapshot, *entries]) if room else "",
    )
