import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('lobby', '0007_families_preset'),
    ]

    operations = [
        migrations.CreateModel(
            name='SavedDeck',
            fields=[
                ('id', models.CharField(help_text='The unguessable part of its link.', max_length=32, primary_key=True, serialize=False)),
                ('key', models.CharField(help_text='The secret in its private link.', max_length=32)),
                ('name', models.TextField()),
                ('summary', models.TextField(help_text='What a list of decks shows, so that it need not load their entries.')),
                ('content', models.TextField()),
                ('version', models.PositiveIntegerField(default=1, help_text='Rises with each edit.')),
                ('address', models.CharField(db_index=True, help_text='A keyed digest of where it was made.', max_length=16)),
                ('created_at', models.DateTimeField(auto_now_add=True)),
                ('used_on', models.DateField(db_index=True, verbose_name='last used')),
                ('account', models.ForeignKey(null=True, on_delete=django.db.models.deletion.CASCADE, related_name='decks', to='lobby.account')),
            ],
            options={
                'verbose_name': 'deck',
                'ordering': ['-created_at'],
            },
        ),
    ]
