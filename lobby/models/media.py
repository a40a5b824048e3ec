"""The pictures and sounds of decks. The worker never reads these."""

from django.db import models

from lobby.models.people import Person


class Media(models.Model):
    """Decks, rooms and games name one by its id, in their JSON. `lobby.decks.media.uses` finds those that do."""

    id = models.CharField(primary_key=True, max_length=40, help_text="The digest of its bytes, and .webp or .mp3.")
    source = models.CharField(max_length=32, db_index=True, help_text="The digest of the file that it was made from.")
    size = models.PositiveIntegerField("bytes")
    uploader = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="uploads", help_text="The first.")
    address = models.CharField(max_length=16, db_index=True, help_text="A keyed digest of where it came from.")
    created_at = models.DateTimeField("uploaded", auto_now_add=True)
    used_on = models.DateField("last used", db_index=True)
    removed = models.BooleanField(default=False, help_text="Its bytes are gone, and it can't be uploaded again.")

    class Meta:
        verbose_name = "picture or sound"
        verbose_name_plural = "pictures and sounds"
        default_permissions = ("view", "delete")

    def __str__(self) -> str:
        return self.id


class MediaContent(models.Model):
    """A table of its own, because SQLite writes a whole row again to change one column."""

    media = models.OneToOneField(Media, models.CASCADE, primary_key=True, related_name="content")
    data = models.BinaryField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.media_id
