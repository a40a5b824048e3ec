"""The lease: one row that says which worker may write.

Each new holder raises its epoch, which is a fencing token: every commit checks it, so a worker that has been replaced
writes nothing. The holder renews the lease by raising `beat`, and a standby takes over when it sees that stop.
"""

from django.conf import settings
from django.db import connection
from django.db.models import F

from lobby.models import Lease
from lobby.storage.journal.batch import LeaseLost
from lobby.storage.sql import database_lock

RENEW_SECONDS = 1.0
POLL_SECONDS = 0.5
POLLS_BEFORE_TAKEOVER = 10
"""A standby counts its own polls of an unchanged lease, so the machines' clocks needn't agree."""

# A row's xmax is the transaction that is changing it.
_END_THE_WRITER = """
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity JOIN lobby_lease ON backend_xid = lobby_lease.xmax
    WHERE epoch = %s AND beat = %s
"""


def read() -> Lease:
    return Lease.objects.get_or_create(pk=1)[0]


def take(seen: Lease) -> int | None:
    """The new epoch, unless the lease has changed since it was `seen`."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            if settings.GOFISH_CLUSTERED:
                # A standalone server may have started while this worker was cut off. It never renews its lease.
                cursor.execute("SELECT pg_try_advisory_xact_lock_shared(%s)", [database_lock.KEY])
                if cursor.fetchone() == (False,):
                    return None
            # A worker frozen inside a commit holds the row, and no time-out runs in the middle of a pipeline.
            cursor.execute(_END_THE_WRITER, [seen.epoch, seen.beat])
    unchanged = Lease.objects.filter(pk=1, epoch=seen.epoch, beat=seen.beat)
    taken = unchanged.update(epoch=seen.epoch + 1, batch=0, held=True, channel=settings.GOFISH_WORKER_CHANNEL)
    return seen.epoch + 1 if taken else None


def renew(epoch: int) -> None:
    if not Lease.objects.filter(pk=1, epoch=epoch).update(beat=F("beat") + 1):
        raise LeaseLost


def release(epoch: int) -> None:
    Lease.objects.filter(pk=1, epoch=epoch).update(held=False)


def admit(epoch: int, batch: int) -> bool:
    """Begin a commit: False if this batch is already stored. Holds the row until the transaction ends."""
    with connection.cursor() as cursor:
        cursor.execute("UPDATE lobby_lease SET batch = %s WHERE epoch = %s AND batch < %s", [batch, epoch, batch])
        if cursor.rowcount:
            return True
    if read().epoch != epoch:
        raise LeaseLost
    return False
