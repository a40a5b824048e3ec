"""Kept rooms, games that wait for their people, and the limits on rooms that sleep."""

import pytest

from lobby.core import messages
from lobby.core.limits import DAY_MS, MAX_FORMER_MEMBERS
from tests.support.table import NO_CATCH, Table

DAY = DAY_MS // 1000


def scores(guest):
    return {each["name"]: each["wins"] for each in (*guest.room["seats"], *guest.room["absent"])}


def family(table, **settings):
    """Two people who have played a game in a kept room, and its code."""
    ana, ben = table.game(rules="little", kept=True, **settings)
    table.play_out(ana, ben)
    return ana, ben, ana.code


def sleep_for(table, days):
    """The grace runs out, and then the days pass."""
    table.wait(61)
    table.restart(days * DAY)
    table.wait(1)


def test_a_kept_room_remembers_everyone_through_leaving_and_restarts(table):
    ana, ben, code = family(table, chat="off")
    before = [(seat["name"], seat["avatar"], seat["wins"]) for seat in ana.room["seats"]]
    assert any(wins for *_, wins in before)
    ana.must("LeaveLobby"), ben.must("LeaveLobby")
    sleep_for(table, 179)
    ana.nickname = ben.nickname = "Someone else"
    ben.connect(), ben.must({"JoinLobby": code})
    assert [tuple(each.values()) for each in ben.room["absent"]] == before[:1]
    assert (ben.room["leader"], ben.room["host"], ben.room["settings"]["chat"]) == ("Ben", False, "off")
    ana.connect(), ana.must({"JoinLobby": code})
    assert sorted((seat["name"], seat["avatar"], seat["wins"]) for seat in ana.room["seats"]) == before
    assert (ana.room["leader"], ana.room["absent"]) == ("Ana", [])


def test_a_kept_room_closes_180_days_after_its_last_use_however_often_the_server_restarts(table):
    ana, ben, code = family(table)
    ana.must("LeaveLobby"), ben.must("LeaveLobby")
    entries = table.state.directory.rooms[code].entries
    for _ in range(3):
        sleep_for(table, 59)
    assert table.state.directory.rooms[code].entries == entries, "a sleeping room writes nothing"
    sleep_for(table, 3)
    assert table.store.rooms == {}


def test_a_big_screen_can_stay_in_a_kept_room_that_everyone_has_left(table):
    ana, ben, code = family(table)
    screen = table.guest("Screen")
    screen.must({"Watch": code}), ana.must("LeaveLobby"), ben.must("LeaveLobby")
    screen.drop(), screen.connect()
    assert (screen.room["leader"], screen.names, list(scores(screen))) == ("", [], ["Ana", "Ben"])


def test_a_newcomer_gets_neither_a_regulars_name_nor_their_wins(table):
    ana, ben, code = family(table)
    before = scores(ana)
    ben.must("LeaveLobby")
    table.guest("ben").must({"JoinLobby": code})
    assert scores(ana) == before | {"ben 2": 0}


def test_only_the_host_can_reset_the_score_or_give_the_room_up(table):
    ana, ben, code = family(table)
    ana.must("LeaveLobby"), ben.must("LeaveLobby")
    stranger = table.guest("Stranger")
    stranger.must({"JoinLobby": code})
    for body in ("ResetScore", {"Configure": {"kept": False}}, {"Ban": "Ana"}):
        assert stranger.do(body) == "not_host"
    stranger.must({"Configure": {"locked": True}})
    ana.must({"JoinLobby": code}), ana.must("ResetScore")
    assert scores(ana) == {"Stranger": 0, "Ana": 0}


def test_strangers_who_come_and_go_push_no_score_out(table):
    ana, ben, code = family(table)
    before = scores(ana)
    ben.must("LeaveLobby")
    for _ in range(2 * MAX_FORMER_MEMBERS):
        stranger = table.guest()
        stranger.must({"Watch": code}), stranger.must("LeaveLobby")
    assert scores(ana) == before


def test_a_player_is_told_of_the_rooms_that_are_kept_for_them(table):
    ana, _, code = family(table)
    ana.must("LeaveLobby"), ana.must("CreateLobby")
    table.restart()
    seats = table.call(messages.FindSeats, ana.player)
    assert [(seat["code"], seat["left"], seat["kept"]) for seat in seats] == [
        (ana.code, False, False),
        (code, True, True),
    ]


@pytest.mark.parametrize("on_leave", ["bot", "wait", "end"])
def test_a_game_in_which_someone_has_asked_waits_seven_days(table, on_leave):
    ana, ben = table.game(deck=NO_CATCH, on_leave=on_leave)
    ana.ask_anything()
    ana.drop(), ben.drop()
    sleep_for(table, 6)
    ben.connect()
    table.wait(30)
    ana.connect()
    table.wait(1800)
    assert (ana.playing, ana.game["turn"]) == (True, 1)
    ana.drop(), ben.drop()
    sleep_for(table, 7)
    assert (table.store.rooms, [each.match.game.ending for each in table.store.finished]) == ({}, ["abandoned"])


def test_whoever_stays_away_from_a_game_that_has_woken_forfeits_after_a_new_grace(table):
    ana, ben = table.game(deck=NO_CATCH, on_leave="end")
    ana.ask_anything()
    ana.drop(), ben.drop()
    sleep_for(table, 1)
    ana.connect()
    table.wait(59)
    assert ana.playing
    table.wait(1)
    assert ana.game["result"]["leavers"] == ["Ben"]


def test_a_game_in_which_nobody_has_asked_is_not_kept(table):
    for guest in table.game():
        guest.drop()
    table.wait(3600)
    assert table.store.rooms == {}


def test_a_kept_room_outlasts_the_game_that_it_gives_up_on(table):
    ana, ben = table.game(kept=True)
    ana.ask_anything()
    ana.drop(), ben.drop()
    sleep_for(table, 8)
    ana.connect()
    assert (ana.names, ana.game["result"]["reason"]) == (["Ana", "Ben"], "abandoned")


def leave_a_room(table, address, *, kept):
    guest = table.guest(address=address)
    guest.must({"PlayComputer": {"rules": "classic"}}), guest.must({"Configure": {"kept": kept}})
    guest.ask_anything()
    guest.drop()
    table.wait(61)
    return guest.code


def test_sleeping_rooms_stop_no_room_from_opening_and_the_least_valuable_goes_first():
    table = Table(max_rooms=1, max_sleeping_rooms=3)
    codes = [leave_a_room(table, f"home {n}", kept=n in (0, 3)) for n in range(5)]
    assert list(table.store.rooms) == [codes[0], codes[3], codes[4]]


def test_one_address_cannot_push_out_the_sleeping_rooms_of_others():
    table = Table(max_rooms_per_address=2, max_sleeping_rooms=3)
    ours = leave_a_room(table, "home", kept=True)
    theirs = [leave_a_room(table, "far", kept=True) for _ in range(4)]
    assert list(table.store.rooms) == [ours, *theirs[-2:]]
