"""Prepares the open rooms of a database that has just been restored from a backup."""

from contextlib import suppress

from django.db import transaction

from lobby.core.mismatch import Mismatch
from lobby.core.room.state import Room
from lobby.storage.journal import formats
from lobby.storage.journal.batch import Batch, snapshot_of
from lobby.storage.sql import journal_tables


def mark_running_games() -> None:
    """The server played on after the backup was taken, so it may have revealed these decks."""
    with transaction.atomic():
        snapshots = []
        for stored in journal_tables.load():
            with suppress(Mismatch):  # The server quarantines such a room when it starts.
                if not isinstance(room := formats.rebuild(stored), Room):
                    continue
                if room.running:
                    room.running.restored = True
                snapshots.append(snapshot_of(room))
        journal_tables.write(Batch(0, snapshots=snapshots))
