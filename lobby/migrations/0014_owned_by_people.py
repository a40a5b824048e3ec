import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("lobby", "0013_accounts_as_people")]

    operations = [
        migrations.AlterField(
            "account",
            "person",
            models.OneToOneField("lobby.person", django.db.models.deletion.CASCADE, related_name="account"),
        ),
        migrations.RemoveField("saveddeck", "account"),
        migrations.RemoveField("tournament", "account"),
    ]
