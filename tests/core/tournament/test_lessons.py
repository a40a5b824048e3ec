"""A tournament that is a class's."""

import pytest

from lobby.core import messages
from tests.support.table import Table
from tests.support.tournament import Lesson
from tests.support.word_decks import ANIMALS

CLASS = "3a"
ALIASES = ("Fox", "Owl", "Fox 2")


@pytest.fixture
def lesson():
    lesson = Lesson(Table(), entrants=0, settings={"chat": "free"}, school_class=CLASS)
    lesson.entrants = [
        lesson.enter(alias, pupil=number, school_class=CLASS, avatar=alias.split()[0].lower())
        for number, alias in enumerate(ALIASES, 1)
    ]
    return lesson


def test_pupils_come_in_under_their_aliases_and_animals_and_only_once(lesson):
    rows = [(row["name"], row["avatar"]) for row in lesson.view["standings"]]
    assert rows == [("Fox", "fox"), ("Owl", "owl"), ("Fox 2", "fox")]
    assert lesson.table.guest("Fox", pupil=1, school_class=CLASS).do({"JoinLobby": lesson.code}) == "already_in_room"
    assert lesson.organiser.do({"MergeEntrants": {"name": "Fox", "into": "Owl"}}) == "name_fixed"


@pytest.mark.parametrize("who", [{}, {"pupil": 9, "school_class": "4b"}])
def test_a_stranger_can_neither_play_nor_watch_there_or_at_a_table(lesson, who):
    lesson.order("StartRound")
    stranger, table = lesson.table.guest("Eve", **who), lesson.entrants[0].code
    for code, refusals in ((lesson.code, {"not_in_class"}), (table, {"room_locked", "not_in_room"})):
        bodies = [{name: code} for name in ("JoinLobby", "AskForSeat", "Watch", "Rejoin")]
        bodies += [{"WatchWithKey": {"code": code, "key": key}} for key in ("", "é")]
        assert {stranger.do(body) for body in bodies} == refusals


def test_the_big_screens_key_admits_a_screen_and_nothing_more(lesson):
    key, screen = {"code": lesson.code, "key": lesson.view["screen_key"]}, lesson.table.guest()
    assert screen.do({"Organise": key}) == "link_expired"
    screen.must({"WatchWithKey": key})
    assert [each.tournament["screen_key"] for each in (screen, lesson.entrants[0])] == ["", ""]


def test_chat_is_capped_and_a_new_deck_must_name_the_class(lesson):
    lesson.order({"Configure": {"chat": "free"}})
    assert lesson.organiser.do({"Configure": {"deck": ANIMALS}}) == "not_teacher"
    change = {"settings": {"deck": ANIMALS}}
    assert lesson.organiser.do({"ConfigureTournament": change | {"school_class": "4b"}}) == "not_teacher"
    lesson.order({"ConfigureTournament": change | {"school_class": CLASS}}, "StartRound")
    lesson.restart()
    assert lesson.entrants[0].do({"Say": {"text": "I am Ana Smith"}}) == "phrases_only"
    assert lesson.table.state.directory.rooms[lesson.entrants[0].code].school_class == CLASS


def test_an_alias_outlasts_a_ban_and_an_erasure_so_that_it_never_passes_to_a_classmate(lesson):
    lesson.order("StartRound", {"Ban": "Owl"})
    lesson.table.call(messages.Erase, {lesson.entrants[2].player: lesson.code}, "Panda")
    attendance = lesson.table.call(messages.GetAttendance, lesson.code)
    assert (attendance["pupils"], attendance["present"]) == ({"Fox": 1, "Owl": 2, "Fox 2": 3}, [1])


def test_it_is_offered_to_its_class_while_the_teacher_is_there_and_until_it_is_over(lesson):
    def offered():
        return lesson.table.call(messages.FindLessons, [CLASS, "4b"])

    lesson.table.wait(601)
    assert offered() == {CLASS: lesson.code}
    lesson.organiser.drop()
    assert offered() == {}
    lesson.organiser.connect()
    lesson.order("EndTournament")
    assert offered() == {}
