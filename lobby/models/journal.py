"""The journal's tables. Only the worker writes to them, through `lobby.storage.sql`."""

from django.db import models

from lobby.protocol import views


class Lease(models.Model):
    """The one row that says which worker may write. Its epoch is a fencing token, which every commit checks."""

    epoch = models.BigIntegerField(default=0)
    batch = models.BigIntegerField(default=0, help_text="The holder's last commit, so that a retried one acts once.")
    beat = models.BigIntegerField(default=0, help_text="Counts the holder's renewals. A standby watches it stop.")
    held = models.BooleanField(default=False)
    channel = models.CharField(max_length=64, db_default="", help_text="Where the holder listens.")

    def __str__(self) -> str:
        return f"epoch {self.epoch}"


class OpenRoom(models.Model):
    code = models.CharField(primary_key=True, max_length=5)
    format = models.PositiveSmallIntegerField()
    snapshot = models.TextField()

    view: views.Room | None = None
    """Not stored. Admin gets it from the worker."""

    class Meta:
        verbose_name = "live room"
        default_permissions = ("view", "close")

    def __str__(self) -> str:
        return self.code


class JournalEntry(models.Model):
    pk = models.CompositePrimaryKey("code", "number")
    code = models.CharField(max_length=5)
    number = models.BigIntegerField()
    text = models.TextField()

    def __str__(self) -> str:
        return f"{self.code} #{self.number}"


class ReplyBatch(models.Model):
    """The replies of one commit, kept so that a resent command acts once."""

    total = models.BigIntegerField(primary_key=True, help_text="Counts the replies in this row and all before it.")
    at = models.BigIntegerField()
    text = models.TextField()

    class Meta:
        ordering = ["total"]

    def __str__(self) -> str:
        return f"replies up to #{self.total}"


class SetAsideRoom(models.Model):
    """A room quarantined after an error, with all that was stored for it."""

    code = models.CharField(max_length=5)
    set_aside_at = models.DateTimeField(auto_now_add=True)
    reason = models.TextField()
    format = models.PositiveSmallIntegerField(null=True)
    journal = models.TextField(help_text="The snapshot, then an entry a line.")

    class Meta:
        verbose_name = "set-aside room"

    def __str__(self) -> str:
        return self.code
