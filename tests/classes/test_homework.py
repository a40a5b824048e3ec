from datetime import UTC, date, datetime, timedelta

import msgspec
import pytest
from django.utils import timezone
from msgspec.structs import replace

from lobby.classes import class_decks, homework, roster
from lobby.decks import saved
from lobby.models import Homework, SavedDeck
from lobby.protocol.decks import Cell, Entry, WordDeck
from lobby.storage.sql.limits import LimitReached
from tests.support.classes import make_class, record_game, save_deck, set_homework
from tests.support.word_decks import ANIMALS, SPANISH, SUMS, WORDS

pytestmark = pytest.mark.django_db
ENGLISH = list(SPANISH)


def dealt(work, pupil, count=8):
    return [entry.words[0] for entry in homework.most_needed(work, pupil, count)]


def edit(row, change):
    """`change` makes the new entries from the old."""
    row = SavedDeck.objects.get(pk=row.pk)
    deck = row.read_deck().typed()
    assert saved.edit(row, replace(deck, entries=tuple(change(deck.entries))).on_the_wire(), row.version)


def current(work):
    return homework.up_to_date(Homework.objects.filter(pk=work.pk))[0]


def test_a_word_must_be_right_in_two_different_games_of_that_homework():
    school_class, (ana, ben, _) = make_class()
    work, other = set_homework(school_class, deck := save_deck()), set_homework(school_class, deck)
    record_game(ana, work, right=ENGLISH + ENGLISH)
    record_game(ana, work, right=ENGLISH[1:], missed=["dog"])
    record_game(ana, work, right=["dog"], lesson=True)
    record_game(ana, other, right=["dog"])
    record_game(ben, work, right=["dog"])
    found = homework.standing(work, ana)
    assert (found.done, found.words_done, found.steps_done, found.steps, found.percent) == (False, 14, 29, 30, 96)
    record_game(ana, work, right=["dog"])
    assert [(each.homework, each.done) for each in homework.of_pupil(ana)] == [(other, False), (work, True)]


@pytest.mark.parametrize(("hour", "late"), [(7, False), (8, True)])
def test_late_goes_by_the_teachers_midnight_and_not_by_play_after_finishing(hour, late):
    school_class, (ana, *_) = make_class()
    school_class.time_zone = "America/Los_Angeles"
    work = set_homework(school_class, games=1, due_on=date(2020, 1, 10))
    record_game(ana, work, right=ENGLISH, at=datetime(2020, 1, 11, hour, tzinfo=UTC))
    record_game(ana, work, right=ENGLISH)
    assert homework.standing(work, ana).late == late
    assert homework.of_pupil(ana) == []


def test_homework_is_only_for_its_pupils_and_a_newcomer_owes_nothing_that_is_past():
    school_class, (ana, ben, _) = make_class()
    _, (outsider,) = make_class(["Zed"], "Year 4")
    own, coming = set_homework(school_class, pupils=[ana]), set_homework(school_class)
    past = set_homework(school_class, due_on=timezone.localdate() - timedelta(days=2))
    (newcomer,) = roster.add(school_class, ["Dev"])
    found = [
        [homework.find(pupil, each.id) for each in (own, coming, past)] for pupil in (ana, ben, newcomer, outsider)
    ]
    assert found == [[own, coming, past], [None, coming, past], [None, coming, None], [None, None, None]]


def test_a_game_deals_the_missed_then_the_unseen_then_the_longest_ago():
    school_class, (ana, *_) = make_class()
    work = set_homework(school_class)
    record_game(ana, work, right=ENGLISH[6:12], missed=["duck"])
    record_game(ana, work, right=ENGLISH[:5], missed=["cow"], lesson=True)
    assert dealt(work, ana) == ["duck", "cow", "goat", "pig", "sheep", "lion", "bear", "wolf"]


@pytest.mark.parametrize("flipped", [False, True])
def test_homework_is_finished_though_words_share_a_second_side(flipped):
    school_class, (ana, *_) = make_class()
    work, games = set_homework(school_class, save_deck(SUMS), games=3, flipped=flipped), 0
    while not homework.standing(work, ana).done:
        entries = homework.most_needed(work, ana, 8)
        assert len({entry.words[0 if flipped else 1] for entry in entries}) == len(entries) == 8
        record_game(ana, work, right=[entry.words[0] for entry in entries])
        assert (games := games + 1) <= (6 if flipped else 9)


def test_a_few_words_are_made_up_to_a_game_with_others_that_do_not_count():
    school_class, (ana, *_) = make_class()
    deck = save_deck()
    ids = [entry.id for entry in deck.read_deck().details]
    work = set_homework(school_class, deck, only_entries=ids[-2:], games=1)
    record_game(ana, work, right=["cat"], missed=["frog"])
    assert dealt(work, ana) == ["pig", "sheep", "frog", "dog", "bird", "fish"]
    assert homework.standing(work, ana).steps_done == 0
    record_game(ana, work, right=["pig", "sheep"])
    assert homework.standing(work, ana).done


def test_the_copy_follows_edits_up_to_the_decks_deletion_and_keeps_a_removed_word():
    school_class, (ana, *_) = make_class()
    work = set_homework(school_class, deck := save_deck(), games=1)
    record_game(ana, work, right=ENGLISH[:-1])
    edit(deck, lambda entries: [replace(entries[0], cells=(Cell("hound"), Cell("perro"))), *entries[1:-1]])
    SavedDeck.objects.all().delete()
    words = class_decks.words((work := current(work)).deck)
    assert (words[0][1:], words[-1][1:]) == (("hound", "perro", False), ("sheep", "oveja", True))
    assert homework.standing(work, ana).done


def test_swapped_sides_leave_the_same_words_in_hand_and_new_words_join_only_homework_that_is_not_yet_due():
    school_class, _ = make_class()
    coming = set_homework(school_class, deck := save_deck())
    past = set_homework(school_class, deck, due_on=timezone.localdate() - timedelta(days=2))
    edit(deck, lambda entries: [Entry.of(("búho", "owl")), *(replace(e, cells=e.cells[::-1]) for e in entries)])
    assert [(each.flipped, len(homework.words(each))) for each in map(current, (coming, past))] == [
        (True, 16),
        (True, 15),
    ]


def test_a_deck_without_two_sides_is_neither_copied_nor_followed():
    school_class, _ = make_class()
    assert class_decks.copy(school_class, msgspec.convert(WORDS, WordDeck)) is None
    work = set_homework(school_class, deck := save_deck())
    edit(deck, lambda entries: [replace(entry, cells=entry.cells[:1]) for entry in entries])
    assert [word.second for word in homework.words(current(work))] == list(SPANISH.values())


def test_a_class_keeps_only_a_few_copies_that_have_neither_homework_nor_answers(monkeypatch):
    monkeypatch.setattr(class_decks, "MAX_UNUSED_COPIES", 2)
    school_class, (ana, *_) = make_class()
    answered, unanswered = set_homework(school_class), set_homework(school_class)
    record_game(ana, answered, right=["dog"])
    answered.delete()
    chosen = [class_decks.copy(school_class, save_deck().read_deck()) for _ in range(4)]
    assert set(school_class.decks.all()) == {answered.deck, unanswered.deck, *chosen[2:]}


def test_removed_words_that_nobody_answered_do_not_pile_up(monkeypatch):
    monkeypatch.setattr(class_decks, "MAX_REMOVED_UNANSWERED", 10)
    school_class, (ana, *_) = make_class()
    record_game(ana, work := set_homework(school_class, deck := save_deck()), right=["dog"])
    for letter in "xy":
        edit(deck, lambda _, letter=letter: [Entry.of((letter * n, letter.upper() * n)) for n in range(1, 7)])
        removed = {word.first for word in class_decks.words(current(work).deck) if word.removed}
    assert removed == {"dog", *("x" * n for n in range(1, 7))}


def test_classes_have_no_more_copies_of_decks_than_the_server_has_room_for(settings):
    (school_class, _), deck = make_class(), msgspec.convert(ANIMALS, WordDeck)
    settings.CONFIG = settings.CONFIG.model_copy(update={"max_decks": 1})
    assert class_decks.copy(school_class, deck) == class_decks.copy(school_class, deck)
    with pytest.raises(LimitReached):
        class_decks.copy(school_class, replace(deck, name="Another"))
    assert class_decks.copy(school_class, saved.find("first-words"))
