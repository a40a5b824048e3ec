"""A tournament from its making to its results."""

import json

import pytest

from lobby.core import messages
from lobby.core.limits import DAY_MS, MAX_ENTRANTS, MAX_STAFF
from lobby.core.room import game_facts
from lobby.core.tournament import facts, feed, rounds
from tests.sim.audit import CARD
from tests.support.table import Table
from tests.support.tournament import QUICK, Lesson, points_afresh


def test_a_lesson_is_played_to_standings_that_match_its_stored_games(table):
    lesson = Lesson(table, 10, name="  Friday ", rounds=2)
    assert (lesson.view["name"], lesson.view["phase"], lesson.view["round"], lesson.view["entrants"]) == (
        "Friday",
        "waiting",
        0,
        10,
    )
    for number, phase in enumerate(("waiting", "finished"), 1):
        lesson.play_round()
        assert (lesson.view["phase"], lesson.view["round"]) == (phase, number)
        assert sorted(len(each["players"]) for each in lesson.view["tables"]) == [3, 3, 4]
    afresh = points_afresh(table.store.finished)
    assert lesson.points() == {guest.nickname: afresh[guest.player] for guest in lesson.entrants}
    assert sum(afresh.values()) == 60 * 10 * 2
    rows = lesson.view["standings"]
    assert [row["place"] for row in rows] == [
        1 + sum((o["points"], o["books"]) > (row["points"], row["books"]) for o in rows) for row in rows
    ]
    results = table.store.results[lesson.view["results"]].results
    assert [row.name for row in results.standings] == [row["name"] for row in rows]
    assert {each.replay for played in results.rounds for each in played} == {
        each.match.replay for each in table.store.finished
    }
    assert (lesson.organiser.do("StartRound"), table.guest().do({"JoinLobby": lesson.code})) == ("tournament_over",) * 2


def test_an_entrant_moves_from_table_to_table_and_is_never_shown_no_room(table):
    lesson = Lesson(table)
    lesson.play_round()
    pupil = lesson.entrants[0]
    first = pupil.code
    assert pupil.game["result"]
    lesson.order("StartRound")
    assert (pupil.code != first, pupil.playing, pupil.room["leader"], pupil.room["tournament"]) == (
        True,
        True,
        "",
        lesson.code,
    )
    assert all(update["room"] for update in pupil.bodies("Update"))
    assert first not in table.store.rooms


def test_each_member_is_shown_only_their_share(table):
    lesson, screen = Lesson(table, 24), table.guest()
    screen.must({"Watch": lesson.code})
    lesson.order("StartRound")
    lesson.order({"Watch": lesson.entrants[0].code})
    table.play_out(*lesson.entrants)
    last = next(guest for guest in lesson.entrants if guest.nickname == lesson.view["standings"][-1]["name"])
    assert (len(last.tournament["standings"]), last.tournament["standings"][-1]["name"]) == (11, last.tournament["you"])
    assert [each["code"] for each in last.tournament["tables"]] == [last.code]
    assert (len(screen.tournament["standings"]), len(screen.bodies("Tables")[-1])) == (24, 6)
    for guest in (last, screen):
        assert {(each["results"], each["key"]) for each in guest.bodies("Tournament")} == {(None, "")}
    assert not CARD.findall(json.dumps(screen.frames))
    assert {tuple(update["room"]["game"]["hand"]) for update in lesson.organiser.bodies("Update")} == {()}


def test_standings_are_sent_at_most_twice_a_second_and_not_for_a_move(table):
    lesson = Lesson(table, 0)
    lesson.entrants = [lesson.enter("Same") for _ in range(30)]
    assert len(lesson.organiser.bodies("Tournament")) == 1
    assert [row["name"] for row in lesson.view["standings"]][:3] == ["Same", "Same 2", "Same 3"]
    lesson.order("StartRound")
    table.wait(1)
    sent = len(lesson.organiser.bodies("Tournament"))
    next(guest for guest in lesson.entrants if guest.to_move).ask_anything()
    table.wait(5)
    assert len(lesson.organiser.bodies("Tournament")) == sent


@pytest.mark.parametrize(
    "body",
    [
        *("StartRound", "EndRound", "EndTournament", "LastRound", "Pause", "Resume", "SeatLatecomers"),
        *({"Kick": "Pupil 1"}, {"Ban": "Pupil 1"}, {"Configure": {}}, {"Rename": {"name": "Pupil 0", "to": "X"}}),
    ],
    ids=str,
)
def test_only_the_organiser_runs_it(table, body):
    lesson, screen = Lesson(table, 4), table.guest()
    screen.must({"Watch": lesson.code})
    lesson.order("StartRound")
    assert [guest.do(body) for guest in (lesson.entrants[0], screen)] == ["not_leader"] * 2


def test_only_the_tournament_lets_anyone_into_a_table(table):
    lesson = Lesson(table, 4)
    lesson.order("StartRound")
    pupil = lesson.entrants[0]
    code = pupil.code
    assert [pupil.do(body) for body in ("ResetScore", "CreateLobby")] == ["in_tournament", "already_in_room"]
    pupil.must("LeaveLobby")
    for guest in (pupil, table.guest()):
        assert {guest.do({way: code}) for way in ("JoinLobby", "Watch", "AskForSeat")} == {"room_locked"}
    assert "tournament" in table.terminal().say({"JoinLobby": lesson.code})[0]["Error"]


def test_the_private_link_gives_another_device_the_controls_however_many_are_watching(table):
    lesson, phone = Lesson(table, 2), table.guest()
    assert [table.guest().do({"Watch": lesson.code}) for _ in range(MAX_STAFF + 1)][-2:] == [None, "too_many_watchers"]
    assert phone.do({"Organise": {"code": lesson.code, "key": "é"}}) == "link_expired"
    phone.must({"Organise": {"code": lesson.code.upper(), "key": lesson.view["key"]}}), phone.must("StartRound")
    assert lesson.view["phase"] == "playing"


@pytest.mark.parametrize("how", ["leaves", "is removed"])
def test_a_leaver_gets_nothing_and_counts_as_below_those_who_stayed(table, how):
    lesson = Lesson(table, 3)
    lesson.order("StartRound")
    *stayers, leaver = lesson.entrants
    leaver.must("LeaveLobby") if how == "leaves" else lesson.order({"Kick": leaver.nickname})
    assert (leaver.room, len(leaver.bodies("LeftTournament"))) == (None, 1)
    table.play_out(*stayers)
    points = lesson.points()
    assert (points.pop(leaver.nickname), sum(points.values()), min(points.values()) >= 60) == (0, 180, True)
    leaver.must({"JoinLobby": lesson.code})
    assert (lesson.view["entrants"], leaver.tournament["you"]) == (3, leaver.nickname)


def test_a_table_whose_people_have_all_gone_is_finished_by_stand_ins(table):
    lesson = Lesson(table, 4, settings={**QUICK, "turn_seconds": None, "on_leave": "wait"})
    lesson.order("StartRound")
    for guest in lesson.entrants:
        guest.drop()
    table.wait(600)
    assert (lesson.view["phase"], sum(lesson.points().values()), len(table.store.finished)) == ("waiting", 240, 1)
    assert lesson.organiser.do("StartRound") == "not_enough_players"


def test_a_table_with_no_clock_where_nobody_asks_is_scored_as_it_stands_once_idle(table):
    lesson = Lesson(table, 2, settings={"turn_seconds": None})
    lesson.order("StartRound")
    table.wait(3600)
    assert (lesson.view["phase"], table.store.finished[0].match.game.ending) == ("waiting", "stopped")


def test_a_timed_round_calls_its_last_turns_and_then_ends_and_a_pause_holds_it_all(table):
    lesson = Lesson(table, 4, settings={"turn_seconds": None}, round_seconds=100, break_seconds=10, table_size=2)
    lesson.order("StartRound")
    table.wait(70)
    lesson.order("Pause")
    table.wait(5000)
    mover = next(guest for guest in lesson.entrants if guest.to_move)
    assert (lesson.view["deadline"], lesson.view["time_left"], mover.do(mover.hook("x", "2"))) == (
        None,
        30_000,
        "paused",
    )
    lesson.order("Resume")
    table.wait(4.9)
    assert not mover.game["last_round"]
    table.wait(0.1)
    assert mover.game["last_round"]
    table.wait(25)
    assert [guest.game["result"]["reason"] for guest in lesson.entrants] == ["stopped"] * 4
    table.wait(10)
    assert (lesson.view["round"], mover.playing) == (2, True)


def test_an_unattended_contest_waits_for_two_to_be_present(table):
    lesson = Lesson(table, 2, break_seconds=1)
    lesson.play_round()
    lesson.entrants[0].drop()
    table.wait(600)
    assert lesson.view["round"] == 1
    lesson.entrants[0].connect()
    assert lesson.view["round"] == 2


def test_latecomers_wait_or_are_given_a_table_with_bots(table):
    lesson = Lesson(table, 4)
    assert lesson.organiser.do("SeatLatecomers") == "not_in_game"
    lesson.order("StartRound")
    assert [lesson.organiser.do(body) for body in ("SeatLatecomers", "StartRound")] == ["not_enough_players", "in_game"]
    late = lesson.enter("Late")
    assert (late.room, late.tournament["tables"]) == (None, [])
    lesson.order("SeatLatecomers")
    assert [seat["kind"] for seat in late.room["seats"]] == ["human", "bot", "bot", "bot"]
    table.play_out(*lesson.entrants)
    assert lesson.view["phase"] == "playing"
    table.play_out(late)
    assert lesson.points()["Late"] == points_afresh(table.store.finished)[late.player]


def test_the_organiser_renames_removes_and_gives_animal_names(table):
    lesson = Lesson(table, 14)
    troll = lesson.enter("Troll", device="his")
    assert lesson.organiser.do({"Rename": {"name": "Troll", "to": "PUPIL 1"}}) == "name_taken"
    lesson.order(
        {"Rename": {"name": "Troll", "to": "Nice"}}, {"Ban": "Nice"}, {"ConfigureTournament": {"animal_names": True}}
    )
    assert [guest.do({"JoinLobby": lesson.code}) for guest in (troll, table.guest(device="his"))] == ["banned"] * 2
    lesson.enter("Rude")
    names = list(lesson.points())
    assert (names[0], names[-3:], len(set(names))) == ("Fox", ["Fox 2", "Panda 2", "Frog 2"], 15)
    lesson.order({"Unban": "Nice"}, {"Configure": {"locked": True}})
    assert troll.do({"JoinLobby": lesson.code}) == "room_locked"


def test_ending_it_scores_the_running_games_and_shows_everyone_the_results(table):
    lesson = Lesson(table, 4)
    lesson.order("StartRound", "EndTournament")
    assert (lesson.view["phase"], sum(lesson.points().values())) == ("finished", 240)
    assert lesson.entrants[0].tournament["results"] == lesson.view["results"]
    lesson.entrants[0].must("LeaveLobby")
    assert not any(row["withdrawn"] for row in lesson.view["standings"])
    table.wait(3601)
    assert (table.store.rooms, table.state.sessions.tournament_by_player) == ({}, {})
    assert table.store.results[lesson.view["results"]].closed


def test_a_set_up_lasts_a_month(table):
    lesson = Lesson(table, 0)
    lesson.restart(29 * DAY_MS // 1000)
    assert lesson.organiser.frames[0]["Welcome"]["tournament"] == lesson.code
    lesson.restart(DAY_MS // 1000 + 1)
    assert table.store.rooms == {}


@pytest.mark.parametrize("how", ["admin", "a bug", "a damaged journal"])
def test_a_table_that_is_closed_is_void_and_holds_nothing_up(table, monkeypatch, how):
    lesson = Lesson(table, 4, table_size=2)
    lesson.order("StartRound")
    mover = next(guest for guest in lesson.entrants if guest.to_move)
    code, void = mover.code, mover.names
    if how == "admin":
        table.call(messages.CloseRoom, code)
    elif how == "a bug":
        with monkeypatch.context() as patch:
            patch.setattr(game_facts.Played, "apply", lambda *_: 1 / 0)
            assert mover.do(mover.hook(*(each[0] for each in mover.game["legal"].values()))) == "server_error"
    else:
        table.store.rooms[code] = table.store.rooms[code]._replace(snapshot="{}")
        lesson.restart()
    table.play_out(*lesson.entrants)
    games = {row["name"]: row["games"] for row in lesson.view["standings"]}
    assert (lesson.view["phase"], sorted(name for name in games if not games[name])) == ("waiting", sorted(void))


def test_a_bug_in_a_tournament_closes_it_and_its_tables_and_nothing_else(table, monkeypatch):
    lesson, (ana, ben) = Lesson(table, 4), table.game()
    lesson.order("StartRound")
    monkeypatch.setattr(facts.PauseSet, "apply", lambda *_: 1 / 0)
    assert lesson.organiser.do("Pause") == "server_error"
    assert (list(table.store.rooms), lesson.entrants[0].bodies("LeftTournament")[0]["why"]) == ([ana.code], "error")
    table.play_out(ana, ben)


def test_the_largest_tournament_is_seated_a_few_tables_at_a_time_from_one_address():
    table = Table(max_rooms=1, max_rooms_per_address=1)
    lesson = Lesson(table, MAX_ENTRANTS)
    assert table.guest().do({"JoinLobby": lesson.code}) == "tournament_full"
    for _ in range(2):
        lesson.order("StartRound")
        assert sum(guest.playing for guest in lesson.entrants) <= 4 * 2 * rounds.TABLES_AT_ONCE
        table.wait(0)
        assert all(guest.playing for guest in lesson.entrants)
        lesson.order("EndRound")
        assert sum(not guest.playing for guest in lesson.entrants) <= 4 * 2 * rounds.TABLES_AT_ONCE
        table.wait(0)
    table.guest().must("CreateLobby")
    assert sum(lesson.points().values()) == 60 * MAX_ENTRANTS * 2


def test_a_large_tournaments_standings_are_sent_a_few_at_a_time_and_no_change_is_lost(table, monkeypatch):
    monkeypatch.setattr(feed, "MEMBERS_AT_ONCE", 3)
    lesson = Lesson(table, 8)
    table.wait(5)
    lesson.order({"ConfigureTournament": {"name": "Friday"}})
    assert [guest.tournament["name"] for guest in lesson.entrants] == ["Friday"] * 2 + [""] * 6
    lesson.entrants.pop().must("LeaveLobby")
    table.wait(1)
    shown = {(guest.tournament["name"], guest.tournament["entrants"]) for guest in (lesson.organiser, *lesson.entrants)}
    assert shown == {("Friday", 7)}
