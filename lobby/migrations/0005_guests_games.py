from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('lobby', '0004_restored_games'),
    ]

    operations = [
        migrations.AddField(
            model_name='contestant',
            name='guest',
            field=models.CharField(db_default='', db_index=True, help_text="A guest's player id, until an account claims the game.", max_length=64),
        ),
    ]
