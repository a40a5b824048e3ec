"""The database's tables. Only the worker writes to those of rooms and games, through `lobby.storage.sql`."""

import secrets
from datetime import timedelta

import msgspec
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import models
from django.utils import timezone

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
    player = models.CharField(max_length=64, db_default="", db_index=True, help_text="The id of a Player, if any.")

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
    organisers = models.ManyToManyField("Person", "tournaments", db_constraint=False)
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


class Person(models.Model):
    """Someone who has played or saved something. With no `Account` they are a guest."""

    id = models.BigIntegerField(primary_key=True, default=unused_id)
    name = models.TextField(blank=True)
    avatar = models.CharField(max_length=16)
    made_at = models.DateTimeField(default=timezone.now)
    address = models.CharField(max_length=16, blank=True, help_text="A keyed digest of where they were made.")
    earlier_record = models.TextField(blank=True, help_text="Games that only their browser had a record of.")

    class Meta:
        indexes = [models.Index(fields=["address", "made_at"], name="people_by_address")]

    def __str__(self) -> str:
        return self.name or self.avatar.title()


class Device(models.Model):
    """A browser. It has a row once someone uses it, and until then only its cookie."""

    id = models.CharField(primary_key=True, max_length=64)
    label = models.CharField(max_length=32, blank=True, help_text="Its browser and system.")
    seen_on = models.DateField(db_index=True)

    def __str__(self) -> str:
        return self.label


class Hold(models.Model):
    """One device's hold on one guest. An ended one has neither, and stays so that its tokens stay refused."""

    id = models.BigIntegerField(primary_key=True, default=unused_id)
    device = models.ForeignKey(Device, models.SET_NULL, null=True, related_name="holds")
    person = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="holds")
    used_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["device", "person"], name="one_hold_on_a_person")]

    def __str__(self) -> str:
        return f"a hold on {self.person}"


class Player(models.Model):
    """A player id, which is who a person is in one room or tournament.

    One from an earlier release's token has a device in place of a person, until someone there continues as it.
    """

    id = models.CharField(primary_key=True, max_length=64)
    person = models.ForeignKey(Person, models.CASCADE, null=True, related_name="players")
    device = models.ForeignKey(Device, models.CASCADE, null=True, related_name="players")
    code = models.CharField(max_length=5, null=True, help_text="Its room's.")  # noqa: DJ001 (Nulls aren't unique.)
    made_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["person", "code"], name="one_player_in_a_room")]

    def __str__(self) -> str:
        return self.id


class Pairing(models.Model):
    """A guest's offer of themselves to another device."""

    digest = models.CharField(primary_key=True, max_length=64, help_text="The SHA-256 of its link's secret.")
    hold = models.OneToOneField(Hold, models.CASCADE)
    until = models.DateTimeField(db_index=True)
    device = models.ForeignKey(Device, models.CASCADE, null=True, help_text="The one that spent the link.")
    confirmed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"a link until {self.until}"


class Account(models.Model):
    """A person's name and password. Staff have none."""

    id = models.BigIntegerField(primary_key=True, default=unused_id)
    person = models.OneToOneField(Person, models.CASCADE, related_name="account")
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="account")
    name = models.TextField()

    def __str__(self) -> str:
        return self.name

    @property
    def player(self) -> str:
        """The player id that earlier releases gave the account in every room."""
        return f"account-{self.id}"


class Login(models.Model):
    """One browser's login to an account. A socket's token names it, so sockets never need the session's cookie."""

    id = models.BigIntegerField(primary_key=True, default=unused_id)
    account = models.ForeignKey(Account, models.CASCADE, related_name="logins")
    session = models.OneToOneField(Session, models.CASCADE)
    device = models.ForeignKey(Device, models.SET_NULL, null=True)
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
    owner = models.ForeignKey(Person, models.CASCADE, null=True, related_name="decks")
    editors = models.ManyToManyField(Person, "shared_decks", help_text="Others who have used its private link.")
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
