"""Which worker may write. Call these on the store's thread."""

from django.conf import settings
from django.db import connection
from django.db.models import F

from lobby.journal.batch import Deposed
from lobby.models import Lease
from lobby.store import database_lock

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
        raise Deposed


def release(epoch: int) -> None:
    Lease.objects.filter(pk=1, epoch=epoch).update(held=False)


def admit(epoch: int, batch: int) -> bool:
    """Begin a commit: False if this batch is already stored. Holds the row until the transaction ends."""
    with connection.cursor() as cursor:
        cursor.execute("UPDATE lobby_lease SET batch = %s WHERE epoch = %s AND batch < %s", [batch, epoch, batch])
        if cursor.rowcount:
            return True
    if read().epoch != epoch:
        raise Deposed
    return False
