"""Deletes persons without holding up play: SQLite has one write lock, which every move needs too."""

from time import monotonic, sleep

import msgspec
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q, QuerySet

from lobby.core.room.names import distinct
from lobby.models import Account, Contestant, FinishedGame, Person, Player
from lobby.people import devices, persons

RESULTS_AT_ONCE = 50
PAUSE_FACTOR = 2
"""SQLite doesn't queue writers. One that is refused sleeps for about as long as it has waited, and tries again."""


def delete(person: Person) -> None:
    """Call outside a transaction, once the worker has erased them from their rooms.

    The person goes last, in one transaction with any games still left. So if the process dies half-way, they are still
    there, and can be deleted again.
    """
    accounts = Account.objects.filter(person=person)
    theirs = Q(player__in=Player.objects.filter(person=person).values("pk")) | Q(account__in=accounts)
    results = Contestant.objects.filter(theirs).order_by()
    while True:
        began = monotonic()
        if _anonymise(results[:RESULTS_AT_ONCE], person) < RESULTS_AT_ONCE:
            break
        sleep(PAUSE_FACTOR * (monotonic() - began))
    with transaction.atomic():
        persons.lock(person)
        # Waits for any commit that is linking a game to this account, and makes later ones find it gone.
        users = [account.user_id for account in accounts.select_for_update()]
        _anonymise(results, person)
        devices.end(person.holds.all())
        User.objects.filter(pk__in=users).delete()
        Person.objects.filter(pk=person.pk).delete()


@transaction.atomic
def _anonymise(results: QuerySet[Contestant], person: Person) -> int:
    """Returns how many there were. An agent keeps its name, which isn't the person's."""
    rows = list(results.all())
    for row in rows:
        games = FinishedGame.objects.select_for_update().filter(pk=row.game_id).only("record")
        for game in () if row.program else games:
            record = game.read_record()
            shown = game.players.exclude(pk=row.pk).values_list("name", flat=True)
            others = [name for seat, name in enumerate(record.players) if seat != row.seat]
            row.name = record.players[row.seat] = distinct(person.avatar.title(), [*others, *shown])
            games.update(record=msgspec.json.encode(record).decode())
        Contestant.objects.filter(pk=row.pk).update(name=row.name, account=None, player="")
    return len(rows)
