"""Which player ids are whose. A person has one for each room or tournament, and the core knows only those."""

from django.db import transaction
from django.db.models import QuerySet

from lobby.models import Account, Person, Player
from lobby.people import persons

MAX_SEARCHED = 2000
"""A person's seats are looked for in this many of their latest rooms."""


def rooms_of(person: Person) -> dict[str, str]:
    """The code of each player id's room. An account's id from earlier releases has none, and may be in several."""
    earlier = {account.player: "" for account in Account.objects.filter(person=person)}
    return earlier | _codes(person.players.all())


def left_on(device: str) -> dict[str, str]:
    """The same, for an earlier release's seats that nobody has continued as."""
    return _codes(Player.objects.filter(device=device))


def owner_of(player: str) -> int | None:
    return Player.objects.filter(pk=player).values_list("person", flat=True).first()


def add(person: Person, player: str, code: str) -> None:
    """Any other player of theirs with this code was in an earlier room that had it."""
    with transaction.atomic():
        if persons.lock(person) and not owner_of(player):
            person.players.filter(code=code).update(code=None)
            Player.objects.update_or_create(pk=player, defaults={"person": person, "device": None, "code": code})


def _codes(players: QuerySet[Player]) -> dict[str, str]:
    latest = players.exclude(code=None).order_by("-made_at")[:MAX_SEARCHED]
    return {player: code for player, code in latest.values_list("pk", "code") if code}
