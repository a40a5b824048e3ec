"""Counts a class's answers, from homework and lessons alike, for the teacher's pages and a pupil's own."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from datetime import date, timedelta
from typing import NamedTuple, get_args

from django.db.models import Count, F, Max, OuterRef, Q, Subquery

from lobby.classes import class_decks, history
from lobby.classes.class_decks import Word
from lobby.classes.history import History, Level
from lobby.models import Answer, ClassDeck, Pupil, SchoolClass

STRUGGLING_SHARE = 0.25
"""Of the words that a pupil has tried, how many they missed last time; or of their answers, how many were wrong."""


class DeckProgress(NamedTuple):
    """One pupil's, with the words that are in one deck now."""

    name: str
    words: dict[Level, list[Word]]


class Grid(NamedTuple):
    """Pupils against one deck's words. A word that was taken out of the deck is here if anyone has answered it."""

    words: list[Word]
    rows: list[tuple[Pupil, list[History]]]


class HardWord(NamedTuple):
    deck: ClassDeck
    word: Word
    missed: int
    asked: int
    pupils: int
    """How many have missed it."""


class Total(NamedTuple):
    """Of one pupil's answers for one word."""

    pupil: Pupil
    deck: str
    word: Word
    asked: int
    right: int
    last_asked: date


def of_pupil(pupil: Pupil) -> list[DeckProgress]:
    """For each deck that they have answered in, the latest first."""
    found = []
    for deck in decks_answered(pupil.school_class, [pupil]):
        past = history.by_pupil(Answer.objects.filter(pupil=pupil, deck=deck.deck_id))[pupil.pk]
        by_level: dict[Level, list[Word]] = {level: [] for level in get_args(Level)}
        for word in class_decks.words(deck):
            if not word.removed:
                by_level[past[word.id].level].append(word)
        found.append(DeckProgress(deck.read_deck().name, by_level))
    return found


def decks_answered(school_class: SchoolClass, pupils: Sequence[Pupil]) -> list[ClassDeck]:
    """Up to date, and the one with the latest answer first."""
    # A look-up for each pupil and deck, since grouping by deck would read the whole year's answers.
    answers = Answer.objects.filter(pupil=OuterRef("pk"), deck=OuterRef(OuterRef("deck_id"))).order_by("-at")
    by_pupil = Pupil.objects.filter(pk__in=[each.pk for each in pupils]).annotate(at=Subquery(answers.values("at")[:1]))
    latest = Subquery(by_pupil.order_by(F("at").desc(nulls_last=True)).values("at")[:1])
    found = sorted((at, pk) for at, pk in school_class.decks.values_list(latest, "pk") if at)
    rows = school_class.decks.in_bulk([pk for _, pk in found])
    class_decks.refresh(rows.values())
    return [rows[pk] for _, pk in reversed(found) if pk in rows]


def grid(deck: ClassDeck, pupils: Sequence[Pupil]) -> Grid:
    past = history.by_pupil(Answer.objects.filter(pupil__in=pupils, deck=deck.deck_id))
    answered = {entry for histories in past.values() for entry in histories}
    words = [word for word in class_decks.words(deck) if not word.removed or word.id in answered]
    return Grid(words, [(pupil, [past[pupil.pk][word.id] for word in words]) for pupil in pupils])


def struggling(grid: Grid) -> list[tuple[Pupil, list[Word]]]:
    """Who needs help, and the words that they missed last time. The most missed come first, in both."""
    found = []
    for pupil, histories in grid.rows:
        tried = [(word, each) for word, each in zip(grid.words, histories, strict=True) if each.asked]
        misses = Counter({word: each.missed for word, each in tried if each.level == "missed" and not word.removed})
        if misses and _needs_help([each for _, each in tried]):
            found.append((pupil, misses))
    found.sort(key=lambda each: -each[1].total())
    return [(pupil, [word for word, _ in misses.most_common()]) for pupil, misses in found]


def _needs_help(tried: Sequence[History]) -> bool:
    """They miss many words, or keep missing one."""
    still_missed = [each for each in tried if each.level == "missed"]
    return (
        len(still_missed) >= STRUGGLING_SHARE * len(tried)
        or sum(each.missed for each in tried) >= STRUGGLING_SHARE * sum(each.asked for each in tried)
        or any(each.missed > 1 and each.missed >= each.right for each in still_missed)
    )


def hardest_in(deck: ClassDeck, grid: Grid) -> list[HardWord]:
    """As `hardest`, from a grid that has already been read."""
    found = []
    for column, word in enumerate(grid.words):
        histories = [row[column] for _, row in grid.rows]
        misses = [each.missed for each in histories if each.missed]
        found.append(HardWord(deck, word, sum(misses), sum(each.asked for each in histories), len(misses)))
    return _hardest_first(found)


def hardest(decks: Sequence[ClassDeck], pupils: Sequence[Pupil]) -> list[HardWord]:
    """The words of these decks that anyone has missed."""
    words = {(deck.deck_id, word.id): (deck, word) for deck in decks for word in class_decks.words(deck)}
    wrong = Q(right=False)
    counts = (
        Answer.objects.filter(pupil__in=pupils)
        .values_list("deck", "entry")
        .annotate(missed=Count("pk", filter=wrong), asked=Count("pk"), by=Count("pupil", distinct=True, filter=wrong))
    )
    return _hardest_first([HardWord(*words[row[:2]], *row[2:]) for row in counts if row[:2] in words])


def _hardest_first(words: list[HardWord]) -> list[HardWord]:
    """By the share of misses. Three more tries are assumed right, so that one try and one miss isn't the worst."""
    missed = (each for each in words if each.missed and not each.word.removed)
    return sorted(missed, key=lambda each: (-each.missed / (each.asked + 3), each.word.first))


def weeks(deck: ClassDeck, pupil: Pupil) -> dict[date, Mapping[str, History]]:
    """By each week's Monday, the entries that they answered in it: that week's counts, and the level at its end."""
    zone, so_far = pupil.school_class.zone, defaultdict[str, History](History)
    found: dict[date, dict[str, History]] = {}
    answers = Answer.objects.filter(pupil=pupil, deck=deck.deck_id).order_by("at", "pk")
    for entry, game, right, at in answers.values_list("entry", "game", "right", "at"):
        day = at.astimezone(zone).date()
        week = found.setdefault(day - timedelta(days=day.weekday()), {})
        if entry not in week:
            week[entry] = so_far[entry] = copy(so_far[entry])
            week[entry].asked = week[entry].right = 0
        week[entry].add(game, right, 0)
    return dict(found)


def totals(school_class: SchoolClass, pupils: Sequence[Pupil]) -> Iterator[Total]:
    """For every word that a pupil has answered."""
    copies = sorted(decks_answered(school_class, pupils), key=lambda deck: deck.pk)
    decks = [(deck.deck_id, deck.read_deck().name, class_decks.words(deck)) for deck in copies]
    for pupil in pupils:
        answers = Answer.objects.filter(pupil=pupil).values_list("deck", "entry")
        counts = answers.annotate(asked=Count("pk"), times_right=Count("pk", filter=Q(right=True)), last=Max("at"))
        by_word = {row[:2]: row[2:] for row in counts}
        for deck_id, name, words in decks:
            for word in words:
                if counted := by_word.get((deck_id, word.id)):
                    asked, right, last = counted
                    yield Total(pupil, name, word, asked, right, last.astimezone(school_class.zone).date())
