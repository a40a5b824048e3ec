"""Checks a pupil's request for a game of homework, and works out what the worker is to deal."""

from typing import cast

from lobby.classes import homework
from lobby.core.messages import Assignment
from lobby.core.room import practice
from lobby.models import Pupil
from lobby.protocol.settings import Quiz


def next_game(pupil_id: int, homework_id: str) -> Assignment | None:
    """None unless that homework was set for this pupil."""
    if not (homework_id.isascii() and homework_id.isalnum()):  # PostgreSQL refuses NUL.
        return None
    pupil = Pupil.objects.select_related("person", "school_class").filter(pk=pupil_id).first()
    if pupil is None or (found := homework.find(pupil, homework_id)) is None:
        return None
    deck = found.deck.read_deck().typed()
    deck = deck.flipped() if found.flipped else deck
    entries = {entry.id: entry for entry in deck.entries}
    needed = [entries[entry.id] for entry in homework.most_needed(found, pupil, practice.RULES.ranks)]
    return Assignment(found.id, *practice.narrowed(deck, needed), cast(Quiz, found.quiz))
