"""The server held to the resumable dialect. A client's own deduplication would hide most of these faults."""

import pytest

from lobby.core import messages
from lobby.core.limits import KEPT_EVENTS, KEPT_REPLIES, REPLY_LIFE_MS
from tests.support.table import A_CATCH, NO_CATCH


def kinds(frames):
    return [next(iter(frame)) for frame in frames]


def numbers(guest):
    return [event["seq"] for event in guest.events]


def test_a_command_is_answered_once_after_its_update_and_on_its_own_socket(table):
    ana = table.guest("Ana")
    tab = ana.second_tab()
    ana.do("CreateLobby", "c1")
    assert kinds(ana.frames) == ["Welcome", "Update", "Ack"]
    assert ana.events == [{"seq": 1, "type": "joined", "name": "Ana", "role": "player"}]
    assert tab.frames[1:] == [ana.frames[1]]


def test_the_list_comes_before_its_ack(table):
    ana = table.guest()
    ana.must("RequestLobbies")
    assert kinds(ana.frames) == ["Welcome", "LobbyList", "Ack"]


def test_a_refusal_reaches_nobody_else_and_changes_nothing(table):
    ana, ben = table.game()
    ana.news(), ben.news()
    assert ben.do(ben.hook("Ana", "7")) == "not_your_turn"
    assert (ana.news(), kinds(ben.news())) == ([], ["Rejected"])


def test_events_are_numbered_without_gaps_and_alike_for_everyone(table):
    ana, ben = table.game()
    table.play_out(ana, ben)
    assert numbers(ana) == list(range(1, ana.room["seq"] + 1))
    public = [[event | {"cards": None} for event in guest.events] for guest in (ana, ben)]
    assert public[0][2:] == public[1]
    assert all(update["room"]["seq"] == update["events"][-1]["seq"] for update in ana.bodies("Update"))


@pytest.mark.parametrize("between", ["nothing", "reconnect", "restart"])
def test_a_catch_sent_twice_acts_once(table, between):
    ana, _ = table.game(deck=A_CATCH)
    ask = ana.hook("Ben", "7")
    assert ana.do(ask, "once") is None
    if between == "restart":
        table.restart()
    if between != "nothing":
        ana.connect()
    assert ana.do(ask, "once") is None
    assert ana.do(ask, "twice") == "stale_turn"
    assert ana.game["turn"] == 1


def test_a_repeated_id_gets_its_first_answer_even_if_that_was_a_refusal(table):
    ana = table.guest()
    assert ana.do("LeaveLobby", "x") == "not_in_room"
    ana.must("CreateLobby")
    assert ana.do("LeaveLobby", "x") == "not_in_room"
    assert ana.room


def test_ids_belong_to_their_player(table):
    ana, ben = table.guest(), table.guest()
    ana.do("CreateLobby", "c1")
    ben.do("CreateLobby", "c1")
    assert ana.code != ben.code


@pytest.mark.parametrize("restart", [False, True])
def test_a_players_latest_answers_are_kept_for_an_hour(table, restart):
    ana = table.guest()
    for number in range(KEPT_REPLIES + 1):
        ana.do("LeaveLobby", f"c{number}")
    if restart:
        table.restart()
        ana.connect()
    table.wait(REPLY_LIFE_MS / 1000 - 1)
    assert ana.do("RequestLobbies", "c1") == "not_in_room"
    assert len(table.commit_loop.manager.replies) == KEPT_REPLIES
    table.wait(120)
    assert len(table.commit_loop.manager.replies) == 0


def test_a_command_sent_again_after_hours_of_downtime_acts_once(table):
    ana, _ = table.room()
    ana.do({"Say": {"text": "hello"}}, "once")
    table.restart(down_seconds=2 * REPLY_LIFE_MS // 1000)
    table.wait(30)
    ana.connect()
    assert ana.do({"Say": {"text": "hello"}}, "once") is None
    assert len(ana.told("said")) == 1


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"game": 2}, "stale_turn"),
        ({"turn": 1}, "stale_turn"),
        ({"turn": -(10**30)}, "stale_turn"),
        ({"target_name": "Zed"}, "unknown_player"),
        ({"target_name": "Ana"}, "cannot_target_yourself"),
        ({"rank": "A"}, "rank_not_held"),
        ({"rank": "Seven"}, "invalid_command"),
        ({"turn": None}, "invalid_command"),
    ],
)
def test_a_bad_ask_gets_its_code(table, change, code):
    ana, _ = table.game(deck=A_CATCH)
    assert ana.do({"Hook": ana.hook("Ben", "7")["Hook"] | change}) == code


def test_only_the_mover_is_sent_legal_asks(table):
    ana, ben = table.game(deck=A_CATCH)
    assert ana.game["legal"] == {"targets": ["Ben"], "ranks": list("2345678")}
    assert ben.game["legal"] == {"targets": [], "ranks": []}


def test_resuming_carries_exactly_the_events_after_the_one_named(table):
    ana, ben = table.game(deck=A_CATCH)
    seen = ben.room["seq"]
    ben.drop()
    ana.must(ana.hook("Ben", "7"))
    ben.connect(after=(ana.code, seen))
    assert kinds(ben.frames) == ["Welcome", "Update"]
    assert ben.frames[0]["Welcome"]["room"] == ana.code
    assert numbers(ben) == [seen + 1, seen + 2, seen + 3] == numbers(ana)[-3:]
    assert "gap" not in ben.frames[1]["Update"]


@pytest.mark.parametrize(
    ("after", "first"), [(None, 3), (("here", 0), 3), (("here", -5), 3), (("other", 4), 3), (("here", 3), 4)]
)
def test_resuming_never_reaches_back_before_the_viewer_entered(table, after, first):
    ana, ben, _ = table.room(3)
    ben.connect(after=after and (ana.code if after[0] == "here" else "zzzzz", after[1]))
    assert numbers(ben) == list(range(first, 5))


@pytest.mark.parametrize("ahead", [0, 50])
def test_resuming_when_up_to_date_carries_just_the_room(table, ahead):
    ana, ben = table.room()
    ben.connect(after=(ana.code, ana.room["seq"] + ahead))
    assert (ben.events, ben.room["seq"]) == ([], ana.room["seq"])


@pytest.mark.parametrize(("missed", "gap"), [(KEPT_EVENTS, False), (KEPT_EVENTS + 1, True)])
def test_resuming_from_too_far_back_says_that_there_is_a_gap(table, missed, gap):
    ana, ben = table.room()
    seen = ben.room["seq"]
    for _ in range(missed):
        ana.must({"SetReady": True})
    ben.connect(after=(ana.code, seen))
    assert ben.frames[1]["Update"].get("gap", False) == gap
    assert numbers(ben) == numbers(ana)[-KEPT_EVENTS:]


def test_a_command_that_the_socket_refuses_is_held_to_its_id_too(table):
    ana = table.guest()
    assert [ana.do(body, "a") for body in ("Dance", "CreateLobby")] == ["invalid_command"] * 2
    assert [ana.do(body, "b") for body in ("CreateLobby", "Dance")] == [None, None]
    ana.news()
    table.submit(*(messages.Decline(ana.socket, each, "rate_limited") for each in "bc"))
    assert ana.news() == [{"Ack": {"id": "b"}}, {"Rejected": {"id": "c", "code": "rate_limited"}}]
    assert ana.do("LeaveLobby", "c") is None


def test_a_repeated_request_for_the_list_gets_it_again(table):
    ana = table.guest()
    for _ in range(2):
        ana.do("RequestLobbies", "list")
    assert kinds(ana.frames[1:]) == ["LobbyList", "Ack"] * 2


def test_a_tab_that_closes_during_a_game_is_sent_no_more_of_it(table):
    ana, ben = table.game(deck=NO_CATCH)
    tab = ana.second_tab()
    ana.ask_anything()
    tab.drop()
    ben.ask_anything()
    assert (tab.game["turn"], ana.game["turn"]) == (1, 2)
