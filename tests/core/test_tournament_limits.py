"""What one organiser, entrant or stranger can't do to a tournament, or to the server with one."""

import pytest

from lobby.core.limits import DAY_MS, MAX_STAFF
from lobby.core.rate_limit import Rate, RateLimiter
from tests.support.table import Table
from tests.support.tournament import Lesson


def abandoned(table, entrants, **options):
    lesson = Lesson(table, entrants, **options)
    for guest in (lesson.organiser, *lesson.entrants):
        guest.drop()
    return lesson


def test_an_address_at_its_limit_gives_up_a_tournament_that_is_not_in_use():
    table = Table(max_tournaments_per_address=3)
    busy, prepared, forgotten = Lesson(table, 1), Lesson(table, 0, name="Tomorrow"), Lesson(table, 0)
    assert table.guest().do("CreateTournament") == "too_many_rooms"
    for lesson in (busy, prepared, forgotten):
        lesson.organiser.drop()
    new = Lesson(table, 0)
    assert list(table.store.rooms) == [busy.code, prepared.code, new.code]


def test_a_prepared_tournament_outlasts_a_flood_of_others_but_not_a_week_unused_at_the_limit():
    table = Table(max_tournaments_per_address=2)
    prepared = abandoned(table, 0, name="Tomorrow")
    abandoned(table, 1)
    assert table.guest().do("CreateTournament") == "too_many_rooms"
    table.wait(3600)
    busy = Lesson(table, 1)
    assert list(table.store.rooms) == [prepared.code, busy.code]
    table.wait(7 * DAY_MS / 1000)
    new = Lesson(table, 0)
    assert list(table.store.rooms) == [busy.code, new.code]


def test_rounds_that_start_by_themselves_wait_for_the_addresses_allowance_of_deals():
    table = Table(deal_rate=Rate(30, 0.1))
    lesson = Lesson(table, 8, table_size=2, rounds=100, round_seconds=0.1, break_seconds=0)
    lesson.order("StartRound")
    table.wait(5)
    assert 20 <= (stored := len(table.store.finished)) <= 30
    table.wait(40)
    assert len(table.store.finished) == stored + 4


@pytest.mark.parametrize("change", [{"Configure": {}}, {"Rename": {"name": "Pupil 0", "to": "Pupil 0"}}], ids=str)
def test_rewriting_the_results_is_limited_by_their_size(table, change):
    table.state.rewrites = RateLimiter(Rate(16, 8))
    lesson = Lesson(table, 8)
    assert [lesson.organiser.do(change) for _ in range(3)] == [None, None, "rate_limited"]
    table.wait(1)
    lesson.order(change)


def test_word_faces_need_words(table):
    assert table.guest().do({"CreateTournament": {"settings": {"faces": "words"}}}) == "word_count"
    lesson = Lesson(table, 2, settings={"words": ["a", "b", "c", "d", "e", "f"]})
    assert lesson.organiser.do({"Configure": {"words": [], "faces": "words"}}) == "word_count"


@pytest.mark.parametrize("watching", [False, True])
def test_an_entrant_who_left_first_can_still_be_put_out(table, watching):
    lesson = Lesson(table, 4)
    lesson.order("StartRound")
    (pupil := lesson.entrants[0]).must("LeaveLobby")
    if watching:
        pupil.must({"Watch": lesson.code})
    lesson.order({"Kick": "Pupil 0"}, {"Configure": {"locked": True}})
    assert pupil.do({"JoinLobby": lesson.code}) == "room_locked"


def test_watchers_cannot_keep_out_the_organisers_big_screen(table):
    teacher = table.guest(browser="laptop")
    teacher.must("CreateTournament")
    watch = {"Watch": teacher.tournament["code"]}
    for _ in range(MAX_STAFF):
        (latest := table.guest(browser="phone")).must(watch)
    table.guest(browser="laptop").must(watch)
    assert latest.do(watch) == "too_many_watchers"


def test_those_whose_next_table_never_opens_are_told_that_the_last_has_closed(table):
    lesson = Lesson(table, 40, table_size=2)
    lesson.play_round()
    table.submit(*(lesson.organiser.request(body) for body in ("StartRound", "EndRound")))
    table.wait(1)
    shown = [guest.room and guest.code for guest in lesson.entrants]
    assert None in shown
    assert set(shown) <= {None, *table.store.rooms}
