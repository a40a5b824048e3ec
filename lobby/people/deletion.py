"""Deletes persons without holding up play: SQLite has one write lock, which every move needs too."""

from datetime import date
from time import monotonic, sleep

import msgspec
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.timezone import now

from lobby.core.room.names import distinct
from lobby.core.tournament.projection import renamed
from lobby.models import Account, Contestant, FinishedGame, Person, Player, Tournament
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
    _anonymise_closed_tournaments(results, person)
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
        person.uploads.update(used_on=date.min)  # So they are deleted within the hour, unless something uses them.
        User.objects.filter(pk__in=users).delete()
        Person.objects.filter(pk=person.pk).delete()


def _anonymise_closed_tournaments(results: QuerySet[Contestant], person: Person) -> None:
    """Results that an earlier release stored have no player ids, so there they are found by their games."""
    own = results.filter(program=False)
    name_in = dict(own.values_list("game__replay", "name"))
    players = set(person.players.values_list("pk", flat=True))
    meanwhile = own.filter(game__ended_at__range=(OuterRef("created_at"), OuterRef("updated_at")))
    may_be_theirs = Q(code__in=person.players.values("code")) | Exists(meanwhile)
    for key in Tournament.objects.filter(may_be_theirs, closed=True).values_list("pk", flat=True):
        _rename_entrant(key, players, name_in, person.animal_name)


@transaction.atomic
def _rename_entrant(key: str, players: set[str], name_in: dict[str, str], animal: str) -> None:
    """`name_in` has the name that they had in each of their games, by its replay."""
    row = Tournament.objects.filter(pk=key, closed=True)
    if (tournament := row.select_for_update().first()) is None:
        return
    stored = tournament.read_results()
    by_player = {name for player, name in stored.names.items() if player in players}
    by_game = {name_in[table.replay] for tables in stored.rounds for table in tables if table.replay in name_in}
    if names := by_player or by_game:
        for name in names:
            stored = renamed(stored, name, animal)
        row.update(results=msgspec.json.encode(stored).decode(), updated_at=now())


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
            row.name = record.players[row.seat] = distinct(person.animal_name, [*others, *shown])
            games.update(record=msgspec.json.encode(record).decode())
        Contestant.objects.filter(pk=row.pk).update(name=row.name, account=None, player="")
    return len(rows)
