"""Which worker may write. Call these on the store's thread."""

from django.db import connection
from django.db.models import F

from lobby.journal.batch import Deposed
from lobby.models import Lease


def read() -> Lease:
    return Lease.objects.get_or_create(pk=1)[0]


def take(seen: Lease) -> int | None:
    """The new epoch, unless the lease has changed since it was `seen`."""
    unchanged = Lease.objects.filter(pk=1, epoch=seen.epoch, beat=seen.beat)
    return seen.epoch + 1 if unchanged.update(epoch=seen.epoch + 1, batch=0, held=True) else None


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
