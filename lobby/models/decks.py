"""Saved decks. The worker never reads these."""

import msgspec
from django.db import models

from lobby.models.people import Person
from lobby.protocol.decks import DeckSummary, WordDeck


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
        """With its entries' details, which a deck saved by an earlier release lacks."""
        return msgspec.json.decode(self.content, type=WordDeck).typed().on_the_wire()
