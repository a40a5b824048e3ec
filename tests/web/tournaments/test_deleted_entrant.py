"""A person who is deleted leaves their name in no tournament, whatever its stage."""

import msgspec
import pytest

from lobby.core.messages import CloseRoom
from lobby.models import Contestant, FinishedGame, Person, Player, Tournament
from lobby.web import erasure
from tests.support.tournament import Lesson

pytestmark = pytest.mark.django_db(transaction=True)


def delete(lesson, guest):
    person = Person.objects.create(name=guest.nickname, avatar="fox")
    Player.objects.create(pk=guest.player, person=person, code=lesson.code)
    erasure.erase_person(person)


def stored():
    games, names = FinishedGame.objects.values_list("record"), Contestant.objects.values_list("name")
    return str([Tournament.objects.get().results, *games, *names])


@pytest.mark.parametrize("by_an_earlier_release", [False, True])
def test_once_it_has_closed(table, client, by_an_earlier_release):
    lesson = Lesson(table, 3)
    lesson.play_round()
    table.call(CloseRoom, lesson.code)
    before = Tournament.objects.get().read_results()
    if by_an_earlier_release:
        Tournament.objects.update(results=msgspec.json.encode(msgspec.structs.replace(before, names={})).decode())
    page = f"/t/{Tournament.objects.get().id}"
    assert "Pupil 0" in client.get(page).text
    delete(lesson, lesson.entrants[0])
    assert ["Pupil 0" in text for text in (stored(), client.get(page).text)] == [False, False]
    after = Tournament.objects.get().read_results()
    assert [(row.name, row.points) for row in after.standings] == [
        (row.name.replace("Pupil 0", "Fox"), row.points) for row in before.standings
    ]


def test_without_having_played(table):
    lesson = Lesson(table, 2)
    lesson.play_round()
    late = lesson.enter("Late")
    table.call(CloseRoom, lesson.code)
    assert "Late" in stored()
    delete(lesson, late)
    assert "Late" not in stored()


def test_in_mid_game(table):
    lesson = Lesson(table, 3)
    lesson.order("StartRound")
    delete(lesson, lesson.entrants[0])
    table.play_out(*lesson.entrants[1:])
    assert FinishedGame.objects.exists()
    assert "Pupil 0" not in stored()


def test_while_banned(table):
    lesson = Lesson(table, 3)
    lesson.play_round()
    lesson.order({"Ban": "Pupil 0"})
    delete(lesson, lesson.entrants[0])
    (ban,) = lesson.state.bans
    lesson.order({"Unban": ban.name})
    assert "Pupil 0" not in f"{ban} {lesson.points()} {stored()}"
