import json
from typing import Any

from django.db import migrations


def label_games(apps: Any, schema_editor: object) -> None:
    """A new name, or an animal's, reached a tournament's results but not its games. Both are in the order of seats."""
    players = apps.get_model('lobby', 'Contestant').objects
    tournaments = apps.get_model('lobby', 'Tournament').objects
    for pk in list(tournaments.values_list('pk', flat=True)):  # One at a time, since one can hold megabytes.
        rounds = json.loads(tournaments.values_list('results', flat=True).get(pk=pk))['rounds']
        for table in (table for tables in rounds for table in tables):
            names = [score['name'] for score in table['scores']] or table['players']
            dealt = players.filter(game__replay=table['replay'], level='').order_by('seat').values_list('pk', 'name')
            if len(dealt) == len(names):  # The game may have expired, and a void table may list someone who never sat.
                for (player, was), name in zip(dealt, names, strict=True):
                    if was != name:
                        players.filter(pk=player).update(name=name)


class Migration(migrations.Migration):

    dependencies = [
        ('lobby', '0014_owned_by_people'),
    ]

    operations = [
        migrations.RunPython(label_games),
    ]
