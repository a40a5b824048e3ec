import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import lobby.models

CASCADE, SET_NULL = django.db.models.deletion.CASCADE, django.db.models.deletion.SET_NULL


def random_id() -> models.Field[int, int]:
    return models.BigIntegerField(default=lobby.models.unused_id, primary_key=True, serialize=False)


class Migration(migrations.Migration):
    dependencies = [("lobby", "0011_words_as_decks")]

    operations = [
        migrations.CreateModel(
            "Person",
            [
                ("id", random_id()),
                ("name", models.TextField(blank=True)),
                ("avatar", models.CharField(max_length=16)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "address",
                    models.CharField(max_length=16, blank=True, help_text="A keyed digest of where they were made."),
                ),
                (
                    "earlier_record",
                    models.TextField(blank=True, help_text="Games that only their browser had a record of."),
                ),
            ],
        ),
        migrations.AddIndex("person", models.Index(fields=["address", "made_at"], name="people_by_address")),
        migrations.CreateModel(
            "Device",
            [
                ("id", models.CharField(primary_key=True, max_length=64, serialize=False)),
                ("label", models.CharField(max_length=32, blank=True, help_text="Its browser and system.")),
                ("seen_on", models.DateField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            "Hold",
            [
                ("id", random_id()),
                ("device", models.ForeignKey("lobby.device", SET_NULL, null=True, related_name="holds")),
                ("person", models.ForeignKey("lobby.person", SET_NULL, null=True, related_name="holds")),
                ("used_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            {"constraints": [models.UniqueConstraint(fields=["device", "person"], name="one_hold_on_a_person")]},
        ),
        migrations.CreateModel(
            "Player",
            [
                ("id", models.CharField(primary_key=True, max_length=64, serialize=False)),
                ("person", models.ForeignKey("lobby.person", CASCADE, null=True, related_name="players")),
                ("device", models.ForeignKey("lobby.device", CASCADE, null=True, related_name="players")),
                ("code", models.CharField(max_length=5, null=True, help_text="Its room's.")),
                ("made_at", models.DateTimeField(auto_now_add=True)),
            ],
            {"constraints": [models.UniqueConstraint(fields=["person", "code"], name="one_player_in_a_room")]},
        ),
        migrations.CreateModel(
            "Pairing",
            [
                (
                    "digest",
                    models.CharField(
                        primary_key=True, max_length=64, serialize=False, help_text="The SHA-256 of its link's secret."
                    ),
                ),
                ("hold", models.OneToOneField("lobby.hold", CASCADE)),
                ("until", models.DateTimeField(db_index=True)),
                (
                    "device",
                    models.ForeignKey("lobby.device", CASCADE, null=True, help_text="The one that spent the link."),
                ),
                ("confirmed", models.BooleanField(default=False)),
            ],
        ),
        migrations.AddField("login", "device", models.ForeignKey("lobby.device", SET_NULL, null=True)),
        migrations.AddField(
            "account", "person", models.OneToOneField("lobby.person", CASCADE, null=True, related_name="account")
        ),
        migrations.AddField(
            "saveddeck", "owner", models.ForeignKey("lobby.person", CASCADE, null=True, related_name="decks")
        ),
        migrations.AddField(
            "saveddeck",
            "editors",
            models.ManyToManyField("lobby.person", "shared_decks", help_text="Others who have used its private link."),
        ),
        migrations.AddField(
            "tournament", "organisers", models.ManyToManyField("lobby.person", "tournaments", db_constraint=False)
        ),
        migrations.RenameField("contestant", "guest", "player"),
        migrations.AlterField(
            "contestant",
            "player",
            models.CharField(max_length=64, db_default="", db_index=True, help_text="The id of a Player, if any."),
        ),
    ]
