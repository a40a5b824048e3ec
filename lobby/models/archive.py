"""Finished games and tournaments' results, which the worker adds through `lobby.storage.sql`."""

from datetime import timedelta

import msgspec
from django.db import models

from game.record import Record
from lobby.protocol.decks import WordDeck
from lobby.protocol.tournament_views import Results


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
