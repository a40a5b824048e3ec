"""Prepares the open rooms of a database that has just been restored from a backup."""

from contextlib import suppress

from django.db import transaction

from lobby.core.facts import Mismatch
from lobby.journal import formats
from lobby.journal.batch import Batch, Row
from lobby.store import rows


def mark_running_games() -> None:
    """The server played on after the backup was taken, so it may have revealed these decks and used these handovers."""
    with transaction.atomic():
        snapshots = []
        for stored in rows.load()[0]:
            with suppress(Mismatch):  # The server sets such a room aside when it starts.
                room = formats.rebuild(stored)
                if room.running:
                    room.running.restored = True
                for member in room.members:
                    member.handover = None
                snapshots.append(Row(room.code, room.entries, formats.dump(room)))
        rows.write(Batch(0, snapshots=snapshots))
