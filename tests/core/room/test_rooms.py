"""Getting in, the leader's powers, and the room outliving its game."""

import pytest

from lobby.core import limits, messages
from tests.support.decks import stacked
from tests.support.table import ADD_BOT, Table


def test_a_room_takes_its_defaults_from_its_creators_dialect(table):
    ana, ben = table.guest("Ana"), table.guest("Ben")
    ana.must("CreateLobby")
    ben.must({"JoinLobby": table.terminal().create()})
    names = ("rules", "max_players", "listed", "auto_start", "on_leave", "turn_seconds", "chat", "locked")
    assert [ana.room["settings"][name] for name in names] == ["standard", 6, False, False, "bot", None, "free", False]
    assert [ben.room["settings"][name] for name in names] == ["classic", 4, True, True, "end", None, "phrases", False]


def test_everyone_has_their_own_name_avatar_and_colour(table):
    (ana,) = table.room(1)
    for nickname in ("ANA", "ana", "", ""):
        table.guest(nickname).must({"JoinLobby": ana.code})
    ana.must(ADD_BOT)
    assert ana.names[:3] == ["Ana", "ANA 2", "ana 3"]
    for field in ("name", "avatar", "colour"):
        assert len({seat[field] for seat in ana.room["seats"]} - {""}) == 6
    assert ana.do({"SetAvatar": ana.seat("ANA 2")["avatar"]}) == "avatar_taken"


def test_play_the_computer_is_one_command(table):
    ana = table.guest("Ana")
    ana.must({"PlayComputer": {"level": "hard", "bots": 3}})
    assert [seat["level"] for seat in ana.room["seats"]] == [None, "hard", "hard", "hard"]
    table.play_out(ana)
    assert sum(len(player["books"]) for player in ana.game["players"]) == 13


@pytest.mark.parametrize(
    "body",
    [ADD_BOT, "RemoveBot", "StartGame", {"Kick": "Ana"}, {"Configure": {}}, {"SetHelper": {"name": "Ben", "on": True}}],
)
def test_the_leaders_commands_are_the_leaders(table, body):
    _, ben = table.room()
    assert ben.do(body) == "not_leader"
    assert table.guest().do(body) == "not_in_room"


@pytest.mark.parametrize(
    "body", [ADD_BOT, "RemoveBot", "StartGame", "PlayAgain", {"SetReady": True}, {"Configure": {"rules": "little"}}]
)
def test_some_commands_wait_for_the_end_of_the_game(table, body):
    ana, _ = table.game()
    assert ana.do(body) == "in_game"


def test_the_ways_in_can_be_shut(table):
    ana, ben = table.room(max_players=2)
    cy = table.guest("Cy")
    assert cy.do({"JoinLobby": "zzzzz"}) == "room_not_found"
    assert cy.do({"JoinLobby": ana.code}) == "room_full"
    assert ben.do({"JoinLobby": ana.code}) == ben.do("CreateLobby") == "already_in_room"
    ana.must({"Configure": {"locked": True, "max_players": 3}})
    assert cy.do({"JoinLobby": ana.code}) == cy.do({"Watch": ana.code}) == "room_locked"


def test_a_game_needs_two_and_everyone_ready(table):
    ana, ben = table.room()
    ben.must({"SetReady": False})
    assert ana.do("StartGame") == "not_ready"
    ben.must("LeaveLobby")
    assert ben.room is None
    assert ana.do("StartGame") == "not_enough_players"


def test_the_room_outlives_its_game(table):
    ana, ben, cy = guests = table.game(3, rules="standard")
    table.play_out(*guests)
    winners = ana.game["result"]["winners"]
    assert [(seat["wins"], seat["ready"]) for seat in ana.room["seats"]] == [
        (int(name in winners), name == "Ana") for name in ana.names
    ]
    ana.must("PlayAgain")
    ben.must("PlayAgain")
    assert (ana.room["phase"], ana.room["rematch"]) == ("waiting", True)
    cy.must({"SetReady": True})
    assert (ana.game["number"], ana.game["result"], ana.room["rematch"]) == (2, None, False)
    first, second = (ana.names.index(started["first"]) for started in ana.told("started"))
    assert second == (first + 1) % 3


def test_a_rematch_waits_for_a_sleeping_phone(table):
    ana, ben, cy = guests = table.game(3)
    table.play_out(*guests)
    cy.drop()
    ben.must("PlayAgain")
    ana.must("PlayAgain")
    assert not ana.playing
    table.wait(60)
    assert [player["name"] for player in ana.game["players"]] == ["Ana", "Ben"]


def test_wins_stay_with_the_player_and_not_with_the_seat_or_the_name(table):
    guests = table.game()
    table.play_out(*guests)
    (winner,) = [guest for guest in guests if guest.room["you"] in guest.game["result"]["winners"]]
    code = winner.code
    winner.must("LeaveLobby")
    table.guest(winner.nickname).must({"JoinLobby": code})
    winner.must({"JoinLobby": code})
    assert [seat["wins"] for seat in winner.room["seats"]] == [0, 0, 1]


def test_latecomers_watch_and_get_the_free_seats(table):
    ana, ben = table.game(max_players=3)
    screen, cy, dee = table.guest("TV"), table.guest("Cy"), table.guest("Dee")
    screen.must({"Watch": ana.code})
    for late in (cy, dee):
        late.must({"JoinLobby": ana.code})
    assert (cy.game["hand"], cy.game["legal"]) == ([], {"targets": [], "ranks": []})
    assert cy.do(cy.hook("Ben", "7")) == "not_your_turn"
    table.play_out(ana, ben)
    assert ana.names == ["Ana", "Ben", "Cy"]
    assert dee.do({"SetReady": True}) == "not_seated"
    ben.must("LeaveLobby")
    assert ana.names == ["Ana", "Cy", "Dee"]
    ana.must({"Configure": {"max_players": 4}})
    assert [watcher["name"] for watcher in ana.room["watchers"]] == ["TV"]
    screen.must({"JoinLobby": ana.code})
    assert ana.names[-1] == "TV"


def test_a_latecomer_inherits_a_room_that_its_players_left(table):
    ana = table.guest("Ana")
    ana.must("PlayComputer")
    ben = table.guest("Ben")
    ben.must({"JoinLobby": ana.code})
    ana.must("LeaveLobby")
    assert (ben.room["leader"], ben.game["result"]["reason"]) == ("Ben", "abandoned")


def test_a_big_screen_does_not_keep_a_room_open(table):
    (ana,) = table.room(1)
    screen = table.guest()
    screen.must({"Watch": ana.code})
    ana.must("LeaveLobby")
    assert (screen.room, screen.events[-1]["why"]) == (None, "empty")


def test_a_leaver_can_take_their_seat_back_but_someone_put_out_cannot(table):
    ana, ben, cy = table.game(3)
    hand = ben.game["hand"]
    ben.must("LeaveLobby")
    ana.must({"Kick": "Cy"})
    assert [(seat["kind"], seat["stand_in"]) for seat in ana.room["seats"][1:]] == [("bot", True)] * 2
    for guest in (ben, cy):
        guest.must({"JoinLobby": ana.code})
    assert (ben.room["you"], ben.game["hand"]) == ("Ben", hand)
    assert (cy.room["you"], cy.game["hand"]) == ("Cy 2", [])
    table.play_out(ana, ben)
    assert ana.names == ["Ana", "Ben", "Cy"]


def test_leaving_ends_the_game_when_the_room_says_so(table):
    ana, ben = table.game(on_leave="end")
    ana.must("LeaveLobby")
    assert (ben.room["leader"], ben.names, ben.game["result"]["winners"]) == ("Ben", ["Ben"], ["Ben"])


def test_the_last_round_gives_a_real_result(table):
    ana, ben = table.game(deck=stacked("7C 7D 7H 7S"))
    assert ben.do("LastRound") == "not_leader"
    ana.must("LastRound")
    ana.must("LastRound")
    table.play_out(ana, ben)
    assert ana.game["result"]["reason"] == "last_round"
    assert ana.game["result"]["winners"] == ["Ana"]
    assert ana.do("LastRound") == "not_in_game"


def test_an_expelled_player_loses_their_seat_and_sockets(table):
    ana, ben = table.room()
    table.call(messages.Expel, ben.player)
    assert (ana.names, ben.frames[-1]) == (["Ana"], {"HangUp": 4006})


def test_rooms_are_limited_in_all_and_for_each_address():
    table = Table(max_rooms=3, max_rooms_per_address=2)
    first, *others = [table.guest(address=address) for address in ("a", "a", "a", "b", "c")]
    assert [guest.do("CreateLobby") for guest in (first, *others)] == [
        None,
        None,
        "too_many_rooms",
        None,
        "server_full",
    ]
    first.must("LeaveLobby")
    others[1].must("CreateLobby")


def test_watchers_are_limited(table):
    (ana,) = table.room(1)
    answers = [table.guest().do({"Watch": ana.code}) for _ in range(limits.MAX_WATCHERS + 1)]
    assert answers == [None] * limits.MAX_WATCHERS + ["too_many_watchers"]


def test_codes_cannot_be_scanned(table):
    (ana,) = table.room(1)
    guesser = table.guest(address="far")
    for _ in range(limits.FAILED_JOIN_RATE.burst):
        assert table.call(messages.FindRoom, "zzzzz", "far")["refusal"] == "room_not_found"
    assert guesser.do({"JoinLobby": ana.code}) == guesser.do({"Watch": ana.code}) == "rate_limited"
    table.guest().must({"JoinLobby": ana.code})
    table.wait(4)
    guesser.must({"JoinLobby": ana.code})


def test_the_leader_can_pass_the_lead_to_a_person_who_is_present(table):
    ana, ben, cy = table.room(3)
    ana.must(ADD_BOT)
    cy.drop()
    assert {ana.do({"PassLead": name}) for name in ("Cy", ana.names[-1], "Zed")} == {"unknown_player"}
    ana.must({"PassLead": "Ben"})
    assert (ben.room["leader"], ana.do({"PassLead": "Ana"})) == ("Ben", "not_leader")
