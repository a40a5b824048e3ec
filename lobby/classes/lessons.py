"""A class's lessons, and the check of a command that makes one or changes its deck."""

from datetime import timedelta

from django.utils import timezone

from lobby.classes import class_decks, roster
from lobby.decks import saved
from lobby.models import SchoolClass, Tournament
from lobby.protocol import commands
from lobby.protocol.decks import WordDeck

LATEST_SHOWN = 10
LONGEST_LESSON = timedelta(hours=3)


def latest(school_class: SchoolClass) -> list[Tournament]:
    theirs = Tournament.objects.filter(pk__in=school_class.lessons.values("tournament"))
    return list(theirs.defer("results")[:LATEST_SHOWN])


def unfinished(lessons: list[Tournament]) -> Tournament | None:
    """The latest, if the class may still be in it. A teacher who has closed its tab wants that one, and not another."""
    for lesson in lessons[:1]:
        if not lesson.closed and timezone.now() - lesson.updated_at < LONGEST_LESSON:
            return None if lesson.read_results().finished else lesson
    return None


def prepare(
    command: commands.CreateTournament | commands.ConfigureTournament, account: int | None
) -> commands.Command | None:
    """None unless this account teaches the command's class. Its deck is copied there, for the answers' words."""
    school_class = SchoolClass.objects.filter(pk=command.school_class, teacher=account or 0).first()
    if school_class is None:
        return None
    roster.note_used(school_class)
    deck = commands.deck_in(command)
    if not isinstance(deck := saved.find(deck) if isinstance(deck, str) else deck, WordDeck):
        return command
    copy = class_decks.copy(school_class, deck)
    return commands.with_deck(command, copy.read_deck() if copy else deck)
