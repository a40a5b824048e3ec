"""What one organiser, entrant or stranger can't do to a tournament, or to the server with one."""

import pytest

from lobby.core import messages
from lobby.core.limits import CHAT_RATE, DAY_MS, MAX_STAFF
from lobby.core.rate_limit import Rate, RateLimiter
from lobby.core.tournament import feed
from tests.support.table import Table
from tests.support.tournament import Lesson


def abandoned(table, entrants, **options):
    lesson = Lesson(table, entrants, **options)
    for guest in (lesson.organiser, *lesson.entrants):
        guest.drop()
    return lesson


def test_an_address_at_its_limit_gives_up_a_tournament_that_nobody_has_used():
    table = Table(max_tournaments_per_address=3)
    busy, prepared, forgotten = Lesson(table, 1), abandoned(table, 0, name="Tomorrow"), abandoned(table, 0)
    new = Lesson(table, 0)
    assert list(table.store.rooms) == [busy.code, prepared.code, new.code]
    assert (new.view["lasts"], forgotten.code in table.store.rooms) == (True, False)


@pytest.mark.parametrize("limit", ["max_tournaments_per_address", "max_tournaments"])
def test_a_flood_of_tournaments_closes_none_that_was_promised_and_stops_no_lesson(limit):
    table = Table(**{limit: 2})
    promised = [abandoned(table, 0, name="Tomorrow").code, abandoned(table, 1).code]
    table.restart(29 * DAY_MS // 1000)
    for _ in range(10):
        assert abandoned(table, 1, name="Flood").organiser.tournament["lasts"] is False
    lesson = Lesson(table, 2)
    lesson.play_round()
    assert (list(table.store.rooms)[:2], len(table.state.directory.tournaments)) == (promised, 4)


def test_a_tournament_is_refused_only_while_all_those_that_might_make_space_are_in_use():
    table = Table(max_tournaments_per_address=1)
    Lesson(table, 0)
    (unpromised := Lesson(table, 2)).order("StartRound")
    for guest in (unpromised.organiser, *unpromised.entrants):
        assert table.guest().do("CreateTournament") == "too_many_rooms"
        guest.drop()
    assert table.guest().do("CreateTournament") == "too_many_rooms", "they may be about to reconnect"


@pytest.mark.parametrize("how", ["clock", "restart"])
def test_a_month_that_the_server_missed_does_not_close_a_tournament_in_mid_round(table, how):
    lesson, unused = Lesson(table, 2), abandoned(table, 1)
    lesson.order("StartRound")
    if how == "clock":
        table.now += 31 * DAY_MS
    else:
        lesson.restart(31 * DAY_MS // 1000)
    table.wait(1)
    table.play_out(*lesson.entrants)
    assert (sum(lesson.points().values()), unused.code in table.store.rooms) == (120, False)


def test_a_step_of_the_clock_does_not_close_a_tournament_that_people_are_waiting_in(table):
    lesson = Lesson(table, 2)
    table.now += 31 * DAY_MS
    table.wait(1)
    lesson.play_round()


def test_watching_a_tournament_again_and_again_is_limited(table):
    lesson, watcher, refusals = Lesson(table, 2), table.guest(), []
    for _ in range(CHAT_RATE.burst + 1):
        refusals.append(watcher.do({"Watch": lesson.code}))
        watcher.do("LeaveLobby")
    assert refusals == [None] * CHAT_RATE.burst + ["rate_limited"]


def test_staff_who_arrive_too_often_wait_for_the_next_standings(monkeypatch):
    monkeypatch.setattr(feed, "WELCOME_RATE", Rate(30, 1))
    lesson = Lesson(table := Table(), 10)
    table.wait(1), lesson.order("Pause")
    tabs = [lesson.organiser.second_tab() for _ in range(5)]
    assert [tab.tournament is not None for tab in tabs] == [True, True, True, False, False]
    table.wait(0.5)
    assert all(len(tab.tournament["standings"]) == 10 for tab in tabs)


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


def test_a_list_of_words_is_refused_and_not_ignored(table):
    options = {"settings": {"words": list("abcdef")}}
    assert table.guest().do({"CreateTournament": options}) == "invalid_setting"
    assert Lesson(table, 2).organiser.do({"ConfigureTournament": options}) == "invalid_setting"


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
    teacher = table.guest(device="laptop")
    teacher.must("CreateTournament")
    watch = {"Watch": teacher.tournament["code"]}
    for _ in range(MAX_STAFF):
        (latest := table.guest(device="phone")).must(watch)
    table.guest(device="laptop").must(watch)
    assert latest.do(watch) == "too_many_watchers"


@pytest.mark.parametrize("what", ["EndRound", "LeaveLobby", "Kick", "admin"])
def test_those_whose_next_table_never_opens_are_told_that_the_last_has_closed(table, what):
    lesson = Lesson(table, 80, table_size=2)
    lesson.order("StartRound"), table.wait(1), lesson.order("EndRound"), table.wait(1)
    lesson.order("StartRound")
    waiting = [guest for guest in lesson.entrants if guest.room and guest.code not in table.store.rooms]
    last_table = lesson.state.playing.tables[-1].players
    guest = next(each for each in waiting if each.player in last_table)
    if what == "admin":
        table.call(messages.CloseRoom, lesson.code)
    elif what == "LeaveLobby":
        guest.must(what)
    else:
        lesson.order({"Kick": guest.nickname} if what == "Kick" else what)
    table.wait(1)
    assert guest.room is None
    assert {each.code for each in lesson.entrants if each.room} <= table.store.rooms.keys()


def test_a_ban_on_the_organisers_own_device_leaves_them_their_big_screen(table):
    teacher, pupil = table.guest(device="laptop"), table.guest("Kid", device="laptop")
    teacher.must({"CreateTournament": {}})
    code = teacher.tournament["code"]
    pupil.must({"JoinLobby": code}), teacher.must({"Ban": "Kid"})
    assert (pupil.do({"Watch": code}), table.guest(device="laptop").do({"JoinLobby": code})) == ("banned", "banned")
    table.guest(device="laptop").must({"Watch": code})
