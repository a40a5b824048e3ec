"""Classes, their pupils and their work. The worker adds answers and lessons, and reads none of these tables."""

import secrets
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import msgspec
from django.db import models
from django.utils import timezone

from lobby.models.people import Account, Device, Person
from lobby.protocol.decks import WordDeck


def unguessable_id() -> str:
    return secrets.token_hex(12)


class SchoolClass(models.Model):
    id = models.CharField(primary_key=True, max_length=24, default=unguessable_id)
    teacher = models.ForeignKey(Account, models.CASCADE, related_name="classes")
    name = models.TextField()
    created_at = models.DateTimeField(auto_now_add=True)
    used_on = models.DateField("last used", default=timezone.localdate, db_index=True)
    time_zone = models.CharField(max_length=64, default="UTC", help_text="The teacher's, in which due dates end.")

    class Meta:
        ordering = ["-created_at"]
        verbose_name = "class"
        verbose_name_plural = "classes"

    def __str__(self) -> str:
        return self.name

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)


class Pupil(models.Model):
    """The only place where a pupil's name is stored. Their person, and so every game, has an alias such as "Fox 2"."""

    person = models.OneToOneField(Person, models.CASCADE, primary_key=True, related_name="pupil")
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="pupils", verbose_name="class")
    name = models.TextField()
    code = models.CharField(max_length=32, unique=True, help_text="The secret on their card.")
    has_namesake = False
    """Set by whoever reads the whole class."""

    def __str__(self) -> str:
        return self.name

    @property
    def looks(self) -> dict[str, str]:
        """What the script's `Avatar` draws."""
        return {"avatar": self.person.avatar}

    @property
    def label(self) -> str:
        """Tells them from every classmate."""
        return f"{self.name} ({self.person.name})" if self.has_namesake else self.name


class ClassDeck(models.Model):
    """A class's copy of a deck. It follows the saved deck's edits, and outlasts its deletion."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="decks")
    deck_id = models.CharField(max_length=32, db_index=True)
    content = models.TextField()
    version = models.PositiveIntegerField(default=0, help_text="The saved deck's, when it was last followed.")
    removed = models.JSONField(default=dict, help_text="The sides of each entry that the deck once had, by its id.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["school_class", "deck_id"], name="one_copy_for_a_class")]

    def __str__(self) -> str:
        return self.deck_id

    def read_deck(self) -> WordDeck:
        return msgspec.json.decode(self.content, type=WordDeck)


class Homework(models.Model):
    id = models.CharField(primary_key=True, max_length=24, default=unguessable_id)
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="homework", verbose_name="class")
    deck = models.ForeignKey(ClassDeck, models.CASCADE, related_name="homework")
    only_entries = models.JSONField(default=list, blank=True, help_text="Their ids. Empty for the whole deck.")
    flipped = models.BooleanField(default=False, help_text="Hands show the second side.")
    quiz = models.CharField(max_length=4, choices=[("pick", "pick"), ("type", "type")])
    games = models.PositiveSmallIntegerField(default=2, help_text="How many games each word must be right in.")
    for_everyone = models.BooleanField(default=True)
    pupils = models.ManyToManyField(Pupil, "own_homework", blank=True, help_text="Unless it is for everyone.")
    set_at = models.DateTimeField(auto_now_add=True)
    due_on = models.DateField()

    class Meta:
        ordering = ["-set_at"]
        verbose_name_plural = "homework"

    def __str__(self) -> str:
        return f"homework due on {self.due_on}"

    @property
    def deadline(self) -> datetime:
        """The end of its due date."""
        return datetime.combine(self.due_on + timedelta(days=1), time(), self.school_class.zone)

    @property
    def overdue(self) -> bool:
        return timezone.now() >= self.deadline


class Lesson(models.Model):
    """Says that a tournament is a class's. It is written in the commit that makes the tournament."""

    tournament = models.CharField(primary_key=True, max_length=32, help_text="Its id.")
    # With a constraint, a class erased during that commit would fail it. `lobby.web.erasure` deletes these, with
    # their tournaments.
    school_class = models.ForeignKey(
        SchoolClass, models.DO_NOTHING, db_constraint=False, related_name="lessons", verbose_name="class"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"a lesson of {self.school_class}"


class WaitingDevice(models.Model):
    """A device that has asked a lesson's teacher to say which pupil it is."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="waiting_devices")
    device = models.ForeignKey(Device, models.CASCADE)
    number = models.PositiveSmallIntegerField(help_text="Both the device and the teacher are shown it.")
    address = models.CharField(max_length=16, help_text="A keyed digest.")
    until = models.DateTimeField(db_index=True)
    pupil = models.ForeignKey(Pupil, models.CASCADE, null=True, help_text="The teacher's answer.")

    def __str__(self) -> str:
        return f"number {self.number}"


class Answer(models.Model):
    """A pupil's first try at a word in a turn, written in the commit that accepted it."""

    # With a constraint, a pupil erased during that commit would fail it. A cascade would be one long write, so
    # `lobby.web.erasure` deletes these.
    pupil = models.ForeignKey(Pupil, models.DO_NOTHING, db_constraint=False, db_index=False, related_name="answers")
    homework = models.CharField(max_length=24, blank=True, help_text="Its id. Empty in a lesson.")
    deck = models.CharField(max_length=32, help_text="Its id.")
    entry = models.CharField(max_length=16, help_text="Its id in that deck.")
    game = models.CharField(max_length=32, help_text="The id of its replay.")
    right = models.BooleanField()
    at = models.DateTimeField()

    class Meta:
        indexes = [
            models.Index(fields=["pupil", "deck", "at"], name="answers_by_deck"),
            # With every column that counting homework reads, so that it needn't visit the table.
            models.Index(fields=["homework", "pupil", "entry", "right", "game", "at"], name="answers_by_homework"),
        ]

    def __str__(self) -> str:
        return f"an answer at {self.at}"
