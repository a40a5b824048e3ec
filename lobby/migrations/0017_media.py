import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('lobby', '0016_classes'),
    ]

    operations = [
        migrations.CreateModel(
            name='Media',
            fields=[
                ('id', models.CharField(help_text='The digest of its bytes, and .webp or .mp3.', max_length=40, primary_key=True, serialize=False)),
                ('source', models.CharField(db_index=True, help_text='The digest of the file that it was made from.', max_length=32)),
                ('size', models.PositiveIntegerField(verbose_name='bytes')),
                ('address', models.CharField(db_index=True, help_text='A keyed digest of where it came from.', max_length=16)),
                ('created_at', models.DateTimeField(auto_now_add=True, verbose_name='uploaded')),
                ('used_on', models.DateField(db_index=True, verbose_name='last used')),
                ('removed', models.BooleanField(default=False, help_text="Its bytes are gone, and it can't be uploaded again.")),
                ('uploader', models.ForeignKey(help_text='The first.', null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='uploads', to='lobby.person')),
            ],
            options={
                'verbose_name': 'picture or sound',
                'verbose_name_plural': 'pictures and sounds',
                'default_permissions': ('view', 'delete'),
            },
        ),
        migrations.CreateModel(
            name='MediaContent',
            fields=[
                ('media', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='content', serialize=False, to='lobby.media')),
                ('data', models.BinaryField()),
            ],
            options={
                'default_permissions': (),
            },
        ),
    ]
