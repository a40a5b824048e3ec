"""Apart from the migrations around it, because PostgreSQL can't alter a table in the transaction that filled it."""

from typing import Any

from django.db import migrations
from django.db.models import F

ANIMALS = ("fox", "panda", "frog", "owl", "cat", "dog", "rabbit", "lion", "penguin", "koala", "monkey", "unicorn")


def make_people(apps: Any, schema_editor: Any) -> None:
    account, person, deck, tournament = (
        apps.get_model("lobby", name) for name in ("Account", "Person", "SavedDeck", "Tournament")
    )
    person.objects.bulk_create(
        person(id=number, name=name, avatar=ANIMALS[number % len(ANIMALS)], made_at=joined)
        for number, name, joined in account.objects.values_list("id", "name", "user__date_joined")
    )
    account.objects.update(person=F("id"))
    deck.objects.update(owner=F("account"))
    organiser = tournament.organisers.through
    owned = tournament.objects.filter(account__in=account.objects.values("id")).values_list("id", "account")
    organiser.objects.bulk_create(organiser(tournament_id=results, person_id=owner) for results, owner in owned)


class Migration(migrations.Migration):
    dependencies = [("lobby", "0012_people")]

    operations = [migrations.RunPython(make_people, migrations.RunPython.noop)]
