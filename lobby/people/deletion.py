"""Deletes users without holding up play: SQLite has one write lock, which every move needs too."""

from time import monotonic, sleep

from django.contrib.auth.models import User
from django.db import transaction

from lobby.models import Account, Contestant

RESULTS_AT_ONCE = 500
PAUSE_FACTOR = 2
"""SQLite doesn't queue writers. One that is refused sleeps for about as long as it has waited, and tries again."""


def delete(user: User) -> None:
    """Call outside a transaction.

    The user goes last, in one transaction with any links still left. So if the process dies half-way, no game links to
    a deleted account: the account is still there, and can be deleted again.
    """
    results = Contestant.objects.filter(account__user=user).order_by()
    while True:
        began = monotonic()
        unlinked = Contestant.objects.filter(pk__in=results.values("pk")[:RESULTS_AT_ONCE]).update(account=None)
        if unlinked < RESULTS_AT_ONCE:
            break
        sleep(PAUSE_FACTOR * (monotonic() - began))
    with transaction.atomic():
        # Waits for any commit that is linking a game to this account, and makes later ones find it gone.
        list(Account.objects.select_for_update().filter(user=user))
        user.delete()
