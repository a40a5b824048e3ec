"""Sets homework, counts how far each pupil is with it, and chooses the words of their next game."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from lobby.classes import class_decks, history, roster, tallies
from lobby.classes.class_decks import Word
from lobby.models import Answer, Homework, Pupil, SchoolClass
from lobby.protocol import decks
from lobby.protocol.decks import Entry, WordDeck
from lobby.storage.sql.limits import LimitReached

MAX_HOMEWORK = 1000
"""In a class: several for each day of a school year."""
USUAL_TIME = timedelta(days=7)
"""From setting homework to its due date."""
SHOWN_WHEN_DONE = timedelta(days=3)
"""How long after its due date a pupil still sees homework that they have finished."""


@dataclass(frozen=True)
class Standing:
    """How far one pupil is with one homework. Only the answers given in its own games count."""

    homework: Homework
    pupil: Pupil
    words: int
    words_done: int
    words_done_in_time: int
    steps_done: int
    """A step is one word right in one game."""
    asked: int
    right: int

    @property
    def steps(self) -> int:
        return self.words * self.homework.games

    @property
    def done(self) -> bool:
        return self.words_done == self.words

    @property
    def late(self) -> bool:
        """It is done, but wasn't by the end of its due date."""
        return self.done and self.words_done_in_time < self.words

    @property
    def percent(self) -> int:
        return 100 * self.steps_done // self.steps if self.steps else 100


@transaction.atomic
def assign(
    school_class: SchoolClass, deck: WordDeck, pupils: Collection[Pupil] | None = None, **fields: Any
) -> Homework:
    """Sets a two-sided deck for these pupils, or for everyone. `fields` are `Homework`'s. A repeated id acts once."""
    SchoolClass.objects.select_for_update(no_key=True).get(pk=school_class.pk)
    if repeated := school_class.homework.filter(pk=fields.get("id")).first():
        return repeated
    if school_class.homework.count() >= MAX_HOMEWORK:
        problem = _("A class can have %(most)d homeworks. Delete an old one first.")
        raise LimitReached(problem % {"most": MAX_HOMEWORK})
    copy = class_decks.copy(school_class, deck)
    assert copy, "the deck has no second side"
    homework = school_class.homework.create(deck=copy, for_everyone=pupils is None, **fields)
    homework.pupils.set(pupils or ())
    return homework


def like_the_last(school_class: SchoolClass, deck_id: str) -> Homework:
    """Unsaved, with what the teacher is likely to want. Which side is in hand carries over only within a deck."""
    last = school_class.homework.first() or Homework(quiz="pick")
    of_this_deck = school_class.homework.filter(deck__deck_id=deck_id).first()
    flipped = bool(of_this_deck and of_this_deck.flipped)
    return Homework(quiz=last.quiz, games=last.games, flipped=flipped, due_on=school_class.today + USUAL_TIME)


def up_to_date(homework: QuerySet[Homework]) -> list[Homework]:
    """With their classes, chosen pupils and decks, as the decks' latest edits leave them."""
    rows = homework.select_related("school_class").prefetch_related("deck", "pupils")
    copies = {each.deck for each in rows}
    versions = [copy.version for copy in copies]
    class_decks.refresh(copies)
    return list(rows if versions == [copy.version for copy in copies] else rows.all())


def is_for(homework: Homework, pupil: Pupil) -> bool:
    """Someone who joins the class doesn't owe what was due before they came."""
    if not homework.for_everyone:
        return pupil in homework.pupils.all()
    joined_in_time = pupil.person.made_at <= max(homework.deadline, homework.set_at)
    return pupil.school_class_id == homework.school_class_id and joined_in_time


def words(homework: Homework) -> list[Word]:
    """A word that was taken out of the deck is no longer owed."""
    only = set(homework.only_entries)
    return [word for word in class_decks.words(homework.deck) if not word.removed and (word.id in only or not only)]


def find(pupil: Pupil, homework_id: str) -> Homework | None:
    """None unless it was set for this pupil. It counts as use of their class."""
    found = up_to_date(Homework.objects.filter(pk=homework_id, school_class=pupil.school_class_id))
    roster.note_used(pupil.school_class)
    return next((each for each in found if is_for(each, pupil)), None)


def of_pupil(pupil: Pupil) -> list[Standing]:
    """What their home page shows, which counts as use of their class. What is left to do comes first, by due date."""
    roster.note_used(pupil.school_class)
    recent = timezone.now() - SHOWN_WHEN_DONE
    shown = [each for each in all_of_pupil(pupil) if each.words and (not each.done or each.homework.deadline > recent)]
    return sorted(shown, key=lambda each: (each.done, each.homework.due_on, each.homework.set_at))


def all_of_pupil(pupil: Pupil) -> list[Standing]:
    """The latest first."""
    homework = up_to_date(Homework.objects.filter(school_class=pupil.school_class_id))
    return standings(homework, [pupil])


def standing(homework: Homework, pupil: Pupil) -> Standing:
    """For a pupil whom it is for."""
    return standings([homework], [pupil])[0]


def standings(homework: Sequence[Homework], pupils: Sequence[Pupil]) -> list[Standing]:
    """For each homework in turn, those of the pupils whom it is for."""
    found = []
    for work in homework:
        owed, owing = [word.id for word in words(work)], [pupil for pupil in pupils if is_for(work, pupil)]
        counted = tallies.by_pupil(work, owing, owed)
        found += [Standing(work, pupil, len(owed), *counted[pupil.pk]) for pupil in owing]
    return found


def most_needed(homework: Homework, pupil: Pupil, count: int) -> tuple[Entry, ...]:
    """Up to `count` entries for one game, and never fewer than six. Their sides are in the deck's order, not flipped.

    Words that the homework still needs come before any other, so that every game brings its end nearer. Then come its
    finished words, and then the rest of the deck. In each group the order is missed, unseen, longest ago.
    """
    owed = {word.id for word in words(homework)}
    done = tallies.entries_done(homework, pupil)
    past = history.by_pupil(Answer.objects.filter(pupil=pupil, deck=homework.deck.deck_id))[pupil.pk]

    def need(entry: Entry) -> tuple[bool, bool, bool, bool, int]:
        so_far = past[entry.id]
        return entry.id not in owed, entry.id in done, so_far.level != "missed", so_far.level != "unseen", so_far.place

    chosen: dict[str, Entry] = {}
    for entry in sorted(homework.deck.read_deck().details, key=need):
        if len(chosen) < (max(count, decks.ENTRY_COUNTS.start) if entry.id in owed else decks.ENTRY_COUNTS.start):
            chosen.setdefault(decks.asked_side(entry.words[::-1] if homework.flipped else entry.words), entry)
    return tuple(chosen.values())
