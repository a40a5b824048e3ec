"""The database's tables. Only the worker writes to those of rooms and games, through `lobby.storage.sql`."""

import secrets
from datetime import timedelta

import msgspec
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import models

from game.record import Record
from lobby.protocol import views
from lobby.protocol.decks import DeckSummary, WordDeck
from lobby.protocol.tournament_views import Results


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


class FinishedGame(models.Model):
    class Ending(models.TextChoices):
        ALL_BOOKS = "all_books", "Every book was made"
        FIRST_OUT = "first_out", "A hand or the pond ran out"
        ASK_LIMIT = "ask_limit", "1,000 asks"
        LAST_ROUND = "last_round", "Last round"
        DISCONNECTION = "disconnection", "A player left"
        ABANDONED = "abandoned", "Abandoned"
        STOPPED = "stopped", "Its round was ended"

    class Preset(models.TextChoices):
        CLASSIC = "classic"
        STANDARD = "standard"
        LITTLE = "little"
        FAMILIES = "families"
        HOUSE = "house", "House rules"

    replay = models.CharField(max_length=32, unique=True, help_text="The unguessable part of its link.")
    room = models.CharField(max_length=5)
    number = models.PositiveIntegerField("game in that room")
    rules = models.CharField(max_length=8, choices=Preset)
    ending = models.CharField("how it ended", max_length=16, choices=Ending)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(db_index=True)
    record = models.TextField(help_text="As `gofish replay` reads it.")
    automatic = models.JSONField(help_text="The asks, counted from 0, that the server made.")
    faces = models.CharField(max_length=8)
    word_deck = models.TextField(db_default="", help_text="The entries that it was played with, if it had a deck.")
    restored = models.BooleanField(
        db_default=False, help_text="It was played on from a backup, so its deck may have been known."
    )

    class Meta:
        ordering = ["-ended_at"]

    def __str__(self) -> str:
        return f"Game {self.number} in room {self.room}"

    @property
    def duration(self) -> timedelta:
        return timedelta(seconds=round((self.ended_at - self.started_at).total_seconds()))

    def read_record(self) -> Record:
        return msgspec.json.decode(self.record, type=Record)

    def read_word_deck(self) -> WordDeck | None:
        return msgspec.json.decode(self.word_deck, type=WordDeck) if self.word_deck else None


class Contestant(models.Model):
    game = models.ForeignKey(FinishedGame, models.CASCADE, related_name="players")
    seat = models.PositiveSmallIntegerField()
    name = models.TextField()
    level = models.CharField("bot level", max_length=8, blank=True)
    program = models.BooleanField(default=False)
    books = models.CharField(max_length=26, blank=True, help_text="Their ranks, in the order laid.")
    won = models.BooleanField()
    # With a constraint, an account deleted during the commit that ends its game would fail that commit.
    account = models.ForeignKey("Account", models.SET_NULL, null=True, db_constraint=False, related_name="results")
    against = models.CharField(
        max_length=8, db_default="", help_text="People, if there were any others; or else the hardest bot's level."
    )
    guest = models.CharField(
        max_length=64, db_default="", db_index=True, help_text="A guest's player id, until an account claims the game."
    )

    class Meta:
        ordering = ["game_id", "seat"]
        verbose_name = "player"

    def __str__(self) -> str:
        return self.name

    @property
    def rivals(self) -> list["Contestant"]:
        return [each for each in self.game.players.all() if each != self]

    @property
    def tied(self) -> bool:
        return self.won and any(each.won for each in self.rivals)


class Tournament(models.Model):
    """Written when a tournament is made, and again after each round. Its state while it is open is in the journal."""

    id = models.CharField(primary_key=True, max_length=32, help_text="The unguessable part of its results' link.")
    code = models.CharField(max_length=5)
    name = models.TextField(blank=True)
    key = models.CharField(max_length=32, help_text="The secret in the organiser's private link.")
    account = models.ForeignKey("Account", models.SET_NULL, null=True, db_constraint=False, related_name="tournaments")
    created_at = models.DateTimeField()
    updated_at = models.DateTimeField(db_index=True)
    closed = models.BooleanField(help_text="Its code no longer leads to it.")
    results = models.TextField()

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name or self.code

    def read_results(self) -> Results:
        return msgspec.json.decode(self.results, type=Results)


def unused_id() -> int:
    """Random, because journals and tokens outlive the rows that they name, and a restore sets a counter back."""
    return secrets.randbits(63)


class Account(models.Model):
    """What makes a user a player. Staff have none."""

    id = models.BigIntegerField(primary_key=True, default=unused_id)
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="account")
    name = models.TextField()

    def __str__(self) -> str:
        return self.name

    @property
    def player(self) -> str:
        """The account's player id. It is the same on every device, so each of them finds the same seat."""
        return f"account-{self.id}"


class Login(models.Model):
    """One browser's login to an account. A socket's token names it, so sockets never need the session's cookie."""

    id = models.BigIntegerField(primary_key=True, default=unused_id)
    account = models.ForeignKey(Account, models.CASCADE, related_name="logins")
    session = models.OneToOneField(Session, models.CASCADE)
    password_mark = models.CharField(max_length=64, help_text="Stops matching when the password is changed.")

    def __str__(self) -> str:
        return f"a login of {self.account}"


class ApiKey(models.Model):
    id = models.BigIntegerField(primary_key=True, default=unused_id)
    account = models.ForeignKey(Account, models.CASCADE, related_name="keys")
    label = models.TextField()
    digest = models.CharField(max_length=64, unique=True, help_text="The key's SHA-256.")
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["made_at"]
        verbose_name = "API key"

    def __str__(self) -> str:
        return self.label


class SignUp(models.Model):
    """One sign-up. It counts towards its address's limit, even if the account is deleted."""

    address = models.CharField(max_length=16, db_index=True, help_text="A keyed digest.")
    at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"a sign-up at {self.at}"


class SavedDeck(models.Model):
    """A word deck. Rooms and finished games keep copies of their own, so this row can change or go at any time."""

    id = models.CharField(primary_key=True, max_length=32, help_text="The unguessable part of its link.")
    key = models.CharField(max_length=32, help_text="The secret in its private link.")
    name = models.TextField()
    summary = models.TextField(help_text="What a list of decks shows, so that it need not load their entries.")
    content = models.TextField()
    version = models.PositiveIntegerField(default=1, help_text="Rises with each edit.")
    account = models.ForeignKey(Account, models.CASCADE, null=True, related_name="decks")
    address = models.CharField(max_length=16, db_index=True, help_text="A keyed digest of where it was made.")
    created_at = models.DateTimeField(auto_now_add=True)
    used_on = models.DateField("last used", db_index=True)

    class Meta:
        ordering = ["-created_at"]
        verbose_name = "deck"

    def __str__(self) -> str:
        return self.name

    def read_summary(self) -> DeckSummary:
        return msgspec.json.decode(self.summary, type=DeckSummary)

    def read_deck(self) -> WordDeck:
        return msgspec.json.decode(self.content, type=WordDeck)
