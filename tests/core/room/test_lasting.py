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
    seats = table.call(messages.FindSeats, {ana.player: ""})
    assert [(seat["code"], seat["kept"]) for seat in seats] == [
        (ana.code, False),
        (code, True),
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


def test_a_kept_room_waits_for_a_sleeping_child(table):
    ana, ben = table.game(deck=NO_CATCH, kept=True)
    ben.drop(), ana.ask_anything(), table.wait(2 * DAY)
    assert (ana.game["turn"], ana.game["active"], ana.seat("Ben")["stand_in"]) == (1, "Ben", False)


@pytest.mark.parametrize(
    ("first", "chosen", "expected"),
    [("bot", {}, ["wait", "bot"]), ("bot", {"on_leave": "bot"}, ["bot", "bot"]), ("end", {}, ["end", "end"])],
)
def test_keeping_a_room_makes_it_wait_unless_the_leader_chose_otherwise(table, first, chosen, expected):
    (ana,), found = table.room(1, on_leave=first), []
    for change in ({"kept": True} | chosen, {"kept": False}):
        ana.must({"Configure": change}), found.append(ana.room["settings"]["on_leave"])
    assert found == expected


def leave_a_room(table, address="home", *, kept, ask=True):
    """Returns its only player, whose grace has run out, and any refusal to keep it."""
    guest = table.guest(address=address)
    guest.must({"PlayComputer": {"rules": "classic"}})
    refusal = guest.do({"Configure": {"kept": kept}})
    if ask:
        guest.ask_anything()
    guest.drop()
    table.wait(61)
    return guest, refusal


def test_a_visitor_who_keeps_room_after_room_closes_none_and_stops_nobody_keeping_theirs(table):
    ana, ben, code = family(table)
    before = scores(ana)
    prepared = table.room(1, kept=True)[0]
    codes = {code, prepared.code}
    for guest in (ana, ben, prepared):
        guest.must("LeaveLobby")
    visitor = table.guest()
    for _ in range(400):
        visitor.must("PlayComputer"), visitor.must({"Configure": {"kept": True}}), visitor.must("LeaveLobby")
    assert len(table.store.rooms) == 1 + table.policy.max_rooms_per_address
    cy, dee, later = family(table)
    cy.must("LeaveLobby"), dee.must("LeaveLobby")
    sleep_for(table, 179)
    assert {*codes, later} <= table.store.rooms.keys()
    ana.connect(), ana.must({"JoinLobby": code})
    assert scores(ana) == before


def test_a_room_that_is_kept_only_from_its_first_ask_says_so():
    table = Table(max_rooms_per_address=1)
    first, _ = leave_a_room(table, kept=True, ask=False)
    ana, ben = table.game(kept=True)
    assert (first.room["keep_pending"], ben.room["keep_pending"]) == (False, True)
    ana.ask_anything()
    assert ben.room["keep_pending"] is False


LIMITS = pytest.mark.parametrize(
    ("policy", "addresses"), [({"max_rooms_per_address": 2}, "aaaa"), ({"max_sleeping_rooms": 2}, "abcd")], ids=str
)


@LIMITS
def test_past_its_allowance_kept_is_refused_and_the_game_goes_on(policy, addresses):
    table = Table(**policy)
    guests, refusals = zip(*(leave_a_room(table, address, kept=True) for address in addresses), strict=True)
    assert refusals == (None, None, "too_many_kept", "too_many_kept")
    assert all(guest.game["waits"] for guest in guests), "waiting games have an allowance of their own"
    sleep_for(table, 179)
    assert list(table.store.rooms) == [guest.code for guest in guests[:2]]


@LIMITS
def test_past_its_allowance_a_game_starts_and_says_that_it_will_not_wait(policy, addresses):
    table = Table(**policy)
    leave_a_room(table, addresses[0], kept=False, ask=False)
    guests = [leave_a_room(table, address, kept=False)[0] for address in addresses]
    assert [guest.game["waits"] for guest in guests] == [True, True, False, False]
    kept, refusal = leave_a_room(table, addresses[0], kept=True)
    assert (refusal, kept.game["waits"]) == (None, True)
    sleep_for(table, 6), table.wait(3600)
    assert set(table.store.rooms) == {guest.code for guest in (*guests[:2], kept)}


def test_one_address_at_its_allowance_leaves_others_theirs_and_sleeping_rooms_stop_none_from_opening():
    table = Table(max_rooms=1, max_rooms_per_address=1)
    assert [leave_a_room(table, address, kept=True)[1] for address in "ab"] == [None, None]


def test_a_lower_allowance_after_a_restart_closes_nothing(table):
    codes = [leave_a_room(table, kept=kept)[0].code for kept in (True, True, False, False)]
    table = Table(store=table.store, now=table.now, max_sleeping_rooms=1, max_rooms_per_address=1)
    table.wait(3600)
    assert set(table.store.rooms) == set(codes)
