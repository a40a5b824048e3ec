import json
from contextlib import suppress

from django.apps.registry import Apps
from django.db import migrations, models


def move_replies(apps: Apps, schema_editor: object) -> None:
    """Each was `[player, number, at, id, code]`. The log's order takes the place of the number."""
    old, new = (apps.get_model('lobby', name) for name in ('KeptAnswer', 'ReplyBatch'))
    replies = []
    for text in old.objects.values_list('text', flat=True):
        with suppress(ValueError, TypeError):  # A damaged row, which recovery has always skipped.
            player, number, at, command_id, code = json.loads(text)
            replies.append((int(at), int(number), json.dumps([[player, at, command_id, code]])))
    rows = (new(total=total, at=at, text=text) for total, (at, _, text) in enumerate(sorted(replies), 1))
    new.objects.bulk_create(rows, batch_size=1000)


class Migration(migrations.Migration):

    dependencies = [
        ('lobby', '0009_games_word_decks'),
    ]

    operations = [
        migrations.CreateModel(
            name='ReplyBatch',
            fields=[
                ('total', models.BigIntegerField(help_text='Counts the replies in this row and all before it.', primary_key=True, serialize=False)),
                ('at', models.BigIntegerField()),
                ('text', models.TextField()),
            ],
            options={
                'ordering': ['total'],
            },
        ),
        migrations.RunPython(move_replies),
        migrations.DeleteModel(
            name='KeptAnswer',
        ),
    ]
