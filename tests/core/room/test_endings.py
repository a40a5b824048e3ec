"""How a game ends: who is shown it, who has won, and whether it is kept."""

import pytest

from lobby.core.manager import ASKS_A_DEAL
from lobby.core.rate_limit import Rate
from tests.support.table import ADD_BOT, NO_CATCH, Table

any_pace = pytest.mark.parametrize(
    "pace", [{}, {"thinking_min_ms": 0, "thinking_max_ms": 0}], ids=["default", "instant"]
)


def results(guest):
    games = [update["room"]["game"] for update in guest.bodies("Update") if update["room"]]
    return {game["number"]: game["result"] for game in games if game and game["result"]}


def play_until_the_first_game_is_stored(table, player):
    while not table.store.finished:
        if player.to_move:
            player.ask_anything()
        else:
            table.wait(0.1)


@any_pace
def test_latecomers_who_fill_a_classic_room_are_dealt_in_only_after_its_game_is_shown_and_stored(pace):
    table = Table(**pace)
    terminal = table.terminal()
    code = terminal.create()
    for message in (ADD_BOT, ADD_BOT, "StartGame"):
        terminal.say(message)
    latecomers = [table.guest(name) for name in ("Ana", "Ben")]
    for guest in latecomers:
        guest.must({"JoinLobby": code})
    table.play_out(terminal)
    (match,) = [finished.match for finished in table.store.finished]
    winners = [match.names[seat] for seat in match.game.winners()]
    assert (terminal.snapshot["hand_state"]["hand"]["books"], terminal.snapshot["active_player"]) == ([], "")
    assert terminal.bodies("GameResult")[0]["winners"] == winners != []
    assert [results(guest)[1]["winners"] for guest in latecomers] == [winners] * 2
    table.wait(table.policy.result_ms / 1000)
    assert [(guest.game["number"], guest.playing) for guest in latecomers] == [(2, True)] * 2


@any_pace
def test_a_latecomer_who_fills_the_room_does_not_hide_the_result(pace):
    table = Table(**pace)
    (ana,) = table.room(1, max_players=3, auto_start=True)
    ana.must(ADD_BOT), ana.must("StartGame")
    ben = table.guest("Ben")
    ben.must({"JoinLobby": ana.code})
    play_until_the_first_game_is_stored(table, ana)
    assert results(ana) == results(ben) != {}


def test_a_result_stays_up_for_a_while_before_a_game_that_nobody_asked_for(table):
    (ana,) = table.room(1, max_players=3, auto_start=True)
    ana.must(ADD_BOT), ana.must("StartGame")
    table.guest("Ben").must({"JoinLobby": ana.code})
    play_until_the_first_game_is_stored(table, ana)
    table.wait((table.store.finished[0].at + 5999 - table.now) / 1000)
    assert not ana.playing
    table.wait(0.001)
    assert ana.playing


def test_a_watcher_of_classic_players_sees_the_result_before_the_room_closes(table):
    terminal, screen = table.terminal(), table.guest("Screen")
    screen.must({"Watch": terminal.create()})
    terminal.say(ADD_BOT), terminal.say("StartGame")
    table.play_out(terminal)
    assert results(screen)[1]["winners"] == terminal.bodies("GameResult")[0]["winners"]
    assert (screen.room, screen.events[-1]["why"], table.store.rooms) == (None, "empty", {})


@pytest.mark.parametrize("players", [2, 3])
def test_a_kick_that_ends_the_game_is_nobodys_win(table, players):
    ana, *_ = table.game(players, on_leave="end")
    ana.must({"Kick": "Ben"})
    assert (ana.game["result"]["reason"], ana.game["result"]["winners"], ana.seat("Ana")["wins"]) == (
        "abandoned",
        [],
        0,
    )


def test_a_last_round_in_which_nobody_has_a_book_is_nobodys_win(table):
    ana, ben = table.game(deck=NO_CATCH)
    ana.must("LastRound")
    table.play_out(ana, ben)
    assert (ana.game["result"]["reason"], ana.game["result"]["winners"]) == ("last_round", [])
    assert [seat["wins"] for seat in ana.room["seats"]] == [0, 0]


@pytest.mark.parametrize("asks", [False, True])
def test_a_game_is_kept_only_if_a_person_asked_in_it(table, asks):
    ana, ben = table.game(deck=NO_CATCH, on_leave="end", turn_seconds=1)
    if asks:
        ana.ask_anything()
    table.wait(2)
    ben.must("LeaveLobby")
    assert ana.game["turn"] >= 2
    assert (len(table.store.finished), bool(ana.game["result"]["replay"])) == (asks, asks)


def play_briefly(guest):
    if refusal := guest.do({"PlayComputer": {"rules": "classic"}}):
        return refusal
    guest.ask_anything()
    return guest.do("LeaveLobby")


@pytest.mark.parametrize("address_limits", [True, False])
def test_one_address_can_add_only_so_many_games(address_limits):
    table = Table(deal_rate=Rate(burst=5, per_second=0.1), address_limits=address_limits)
    refusals = [play_briefly(table.guest()) for _ in range(10)]
    assert refusals == ([None] * 4 + ["rate_limited"] * 6 if address_limits else [None] * 10)
    assert play_briefly(table.guest(address="next door")) is None
    table.wait(10)
    assert play_briefly(table.guest()) is None


@pytest.mark.parametrize("again", ["StartGame", "PlayAgain", "JoinLobby"])
def test_no_way_of_dealing_gets_round_the_limit(again):
    table = Table(deal_rate=Rate(burst=8, per_second=0.001), thinking_min_ms=0, thinking_max_ms=0)
    ana, ben = table.room(2, auto_start=again == "JoinLobby", max_players=2, on_leave="end")
    for _ in range(20):
        ben.do("LeaveLobby"), ben.do({"JoinLobby": ana.code})
        if again != "JoinLobby":
            ana.do(again)
    assert 3 <= ana.game["number"] <= 8


def test_a_class_can_play_the_computer_all_day():
    """35 pupils, a game of 25 asks each every three minutes, for six hours."""
    rate, games = Table().policy.deal_rate, 35 * 20 * 6
    assert games * (1 + 25 / ASKS_A_DEAL) < rate.burst + rate.per_second * 6 * 3600
