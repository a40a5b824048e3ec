import json
import secrets
from typing import Any

from django.db import migrations
from django.utils import timezone


def deck_of(words: list[str], deck_id: str = '') -> dict[str, Any]:
    return {'name': f'{words[0]}, {words[1]}…', 'languages': [''], 'entries': [[word] for word in words], 'id': deck_id}


def convert_games(apps: Any, schema_editor: object) -> None:
    games = apps.get_model('lobby', 'FinishedGame').objects
    for pk, words in list(games.filter(faces='words').values_list('pk', 'words')):
        games.filter(pk=pk).update(faces='deck', word_deck=json.dumps(deck_of(words)))


def convert_results(apps: Any, schema_editor: object) -> None:
    """Results hold only a deck's summary, so the words are saved as a deck, which "Use again" then finds."""
    for tournament in apps.get_model('lobby', 'Tournament').objects.filter(results__contains='"words":["'):
        results = json.loads(tournament.results)
        settings = results['options']['settings']
        if (words := settings.pop('words', [])) and (settings['faces'] == 'words' or not settings['deck']):
            deck = deck_of(words, secrets.token_hex(12))
            settings['deck'] = {key: deck[key] for key in ('id', 'name', 'languages')}
            settings['deck'] |= {'kind': 'words', 'size': len(words), 'ranks': len(words)}
            settings['faces'] = settings['faces'].replace('words', 'deck')
            apps.get_model('lobby', 'SavedDeck').objects.create(
                id=deck['id'], key=secrets.token_hex(16), name=deck['name'], summary=json.dumps(settings['deck']),
                content=json.dumps(deck), account_id=tournament.account_id, used_on=timezone.localdate(),
            )
        tournament.results = json.dumps(results)
        tournament.save(update_fields=['results'])


class Migration(migrations.Migration):

    dependencies = [
        ('lobby', '0010_reply_log'),
    ]

    operations = [
        migrations.RunPython(convert_games),
        migrations.RemoveField(model_name='finishedgame', name='words'),
        # Last, since PostgreSQL can't alter a table while a new row's foreign key waits to be checked.
        migrations.RunPython(convert_results),
    ]
