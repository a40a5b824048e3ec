"""Every transition and error of the classic dialect, frame for frame."""

import re

import pytest

from lobby.core import messages
from tests.support.decks import stacked
from tests.support.table import ADD_BOT, Table

DECK = stacked("7C 7D 2C 3C 4C 5C 6C", "7H 7S 8C 9C TC JC QC", "AS")


def hook(target, rank):
    return {"Hook": {"target_name": target, "rank": rank}}


def humans(*terminals):
    return [{"Human": {"name": terminal.name}} for terminal in terminals]


def book(rank, *suits):
    return {"rank": rank, "cards": [{"suit": suit, "rank": rank} for suit in suits]}


def lobby(table, size):
    leader, *others = terminals = [table.terminal() for _ in range(size)]
    code = leader.create()
    for other in others:
        other.say({"JoinLobby": code})
    for terminal in terminals:
        terminal.news()
    return code, *terminals


@pytest.fixture
def game(table):
    _, first, second = lobby(table, 2)
    table.rng.deck = DECK
    first.say("StartGame")
    second.news()
    return first, second


def test_names_and_codes_have_their_alphabets(table):
    terminals = [table.terminal() for _ in range(100)]
    assert len({terminal.name for terminal in terminals}) == 100
    assert all(re.fullmatch("[0-9a-z]{5}", terminal.name) for terminal in terminals)
    assert all(re.fullmatch("[2-9bcdfghjkmnpqrstvwxyz]{5}", terminal.create()) for terminal in terminals)


def test_a_name_or_code_in_use_is_drawn_again(table):
    def with_the_same_luck(action):
        table.rng.seed(0)
        return action()

    first, second = with_the_same_luck(table.terminal), with_the_same_luck(table.terminal)
    assert first.name != second.name
    assert with_the_same_luck(first.create) != with_the_same_luck(second.create)


def test_joining_tells_the_newcomer_and_the_others(table):
    code, leader = lobby(table, 1)
    guest = table.terminal()
    roster = {"leader": leader.name, "players": humans(leader, guest)}
    assert guest.say({"JoinLobby": code.upper()}) == [{"LobbyJoined": {"lobby_id": code, **roster, "max_players": 4}}]
    assert leader.news() == [{"LobbyUpdated": roster}]


def test_the_join_that_fills_a_lobby_starts_its_game(table):
    code, leader, *_ = lobby(table, 3)
    frames = table.terminal().say({"JoinLobby": code})
    for told, first in ((frames, "LobbyJoined"), (leader.news(), "LobbyUpdated")):
        names = [frame if isinstance(frame, str) else next(iter(frame)) for frame in told]
        assert names == [first, "GameStarted", "GameSnapshot", "PlayerTurn"]


def test_bots_sit_after_humans_and_never_start_the_game():
    table = Table(lobby_max_players=3)
    code, leader = lobby(table, 1)
    leader.say({"AddBot": {"bot_type": "SimpleBot", "level": "hard"}})
    (update,) = leader.say(ADD_BOT)
    bots = update["LobbyUpdated"]["players"][1:]
    assert [bot["Bot"]["bot_type"] for bot in bots] == ["SimpleBot"] * 2
    assert leader.say(ADD_BOT) == table.terminal().say({"JoinLobby": code}) == [{"Error": "lobby is full"}]
    leader.say("RemoveBot")
    guest = table.terminal()
    assert guest.say({"JoinLobby": code})[0]["LobbyJoined"]["players"] == [*humans(leader, guest), bots[0]]


def test_removing_a_bot_that_is_not_there_says_nothing(table):
    _, leader, guest = lobby(table, 2)
    assert leader.say("RemoveBot") == guest.news() == []


def test_the_list_has_lobbies_that_are_listed_waiting_and_not_full(table):
    code, _ = lobby(table, 1)
    lobby(table, 4)
    _, full = lobby(table, 1)
    for _ in range(3):
        full.say(ADD_BOT)
    table.room(1)
    table.room(1, listed=True, rules="little")
    row = {"lobby_id": code, "player_count": 1, "max_players": 4}
    assert table.terminal().say("RequestLobbies") == [{"LobbyList": [row]}]


def test_the_lead_passes_and_the_last_human_closes_the_lobby(table):
    code, first, second, third = lobby(table, 3)
    assert first.say("LeaveLobby") == [{"LobbyLeft": "RequestedByPlayer"}]
    assert third.news() == [{"LobbyUpdated": {"leader": second.name, "players": humans(second, third)}}]
    second.drop()
    assert third.news() == [{"LobbyUpdated": {"leader": third.name, "players": humans(third)}}]
    third.say(ADD_BOT)
    third.say("LeaveLobby")
    assert first.say({"JoinLobby": code}) == [{"Error": "lobby not found"}]


@pytest.mark.parametrize(
    ("who", "message", "text"),
    [
        ("outsider", "LeaveLobby", "not in a lobby"),
        ("outsider", ADD_BOT, "not in a lobby"),
        ("outsider", "RemoveBot", "not in a lobby"),
        ("outsider", "StartGame", "not in a lobby"),
        ("outsider", hook("x", "Ace"), "not in a game"),
        ("outsider", {"JoinLobby": ""}, "lobby not found"),
        ("alone", "StartGame", "need at least 2 players to start"),
        ("guest", "CreateLobby", "not in pre-lobby state"),
        ("guest", {"JoinLobby": "bbbbb"}, "not in pre-lobby state"),
        ("guest", ADD_BOT, "only the leader can add bots"),
        ("guest", "RemoveBot", "only the leader can remove bots"),
        ("guest", "StartGame", "only the leader can start the game"),
        ("guest", hook("x", "Ace"), "not in a game"),
        ("player", "LeaveLobby", "cannot leave during game"),
        ("player", "CreateLobby", "not in pre-lobby state"),
        ("player", "StartGame", "not in a lobby"),
        ("player", ADD_BOT, "not in a lobby"),
    ],
)
def test_an_error_goes_to_its_sender_alone(table, who, message, text):
    cast = {"outsider": table.terminal(), "alone": lobby(table, 1)[1], "player": lobby(table, 4)[1]}
    _, cast["leader"], cast["guest"] = lobby(table, 2)
    assert cast[who].say(message) == [{"Error": text}]
    assert not any(terminal.news() for terminal in cast.values())


def test_a_running_game_cannot_be_joined(table):
    code, *_ = lobby(table, 4)
    assert table.terminal().say({"JoinLobby": code}) == [{"Error": "lobby is in game"}]


def test_bad_asks_are_checked_in_order(game):
    first, second = game
    assert second.say(hook("nobody", "Ace")) == [{"HookError": "NotYourTurn"}]
    assert first.say(hook("nobody", "Ace")) == [{"HookError": {"UnknownPlayer": "nobody"}}]
    assert first.say(hook(first.name, "Ace")) == [{"HookError": "CannotTargetYourself"}]
    assert first.say(hook(second.name, "Ace")) == [{"HookError": {"YouDoNotHaveRank": "Ace"}}]


def test_a_catch_is_one_snapshot_for_each_seat(game):
    first, second = game
    sevens = book("Seven", "Clubs", "Diamonds", "Hearts", "Spades")
    assert len(first.say(hook(second.name, "Seven"))) == 1
    assert first.snapshot["hand_state"]["completed_books"] == [sevens]
    hand = [book(rank, "Clubs") for rank in ("Eight", "Nine", "Ten", "Jack", "Queen")]
    outcome = {"fisher_name": first.name, "target_name": second.name, "rank": "Seven"}
    assert second.news() == [
        {
            "GameSnapshot": {
                "hand_state": {"hand": {"books": hand}, "completed_books": []},
                "opponents": [{"name": first.name, "card_count": 5, "completed_books": [sevens]}],
                "active_player": first.name,
                "last_hook_outcome": outcome | {"result": {"Catch": book("Seven", "Hearts", "Spades")}},
                "deck_size": 38,
            }
        }
    ]


def test_a_miss_says_whose_turn_it_is(game):
    first, second = game
    assert first.snapshot["last_hook_outcome"] is None
    assert first.say(hook(second.name, "Two"))[1] == {"PlayerTurn": {"OtherTurn": second.name}}
    assert second.news()[1] == {"PlayerTurn": "YourTurn"}
    assert second.snapshot["last_hook_outcome"]["result"] == "GoFish"


def test_a_game_ends_with_a_last_snapshot_a_result_and_nothing_more(table, game):
    table.play_out(*game)
    winner, loser = sorted(game, key=lambda terminal: -len(terminal.snapshot["hand_state"]["completed_books"]))
    for terminal in game:
        assert terminal.frames[-2]["GameSnapshot"]["active_player"] == ""
        assert terminal.frames[-1] == {"GameResult": {"winners": [winner.name], "losers": [loser.name]}}
    assert not table.state.directory.rooms
    assert winner.create()


def test_a_disconnect_ends_the_game_and_the_leaver_loses(table, game):
    first, second = game
    first.say(hook(second.name, "Seven"))
    second.news()
    first.drop()
    result = {"winners": [second.name], "losers": [first.name], "reason": "disconnection"}
    assert second.news() == [{"GameResult": result}]
    assert [finished.match.game.ending for finished in table.store.finished] == ["disconnection"]


def test_a_terminal_sits_with_browsers_and_leaves_them_the_room(table):
    (ana,) = table.room(1)
    terminal = table.terminal()
    terminal.say({"JoinLobby": ana.code})
    ana.must({"Say": {"text": "hi"}})
    assert terminal.news() == []
    ana.must("StartGame")
    late = table.guest("Late")
    late.must({"JoinLobby": ana.code})
    table.play_out(ana, terminal)
    assert terminal.frames[-1]["GameResult"]["winners"] == ana.game["result"]["winners"]
    assert not terminal.bodies("LobbyUpdated")
    assert ana.names == ["Ana", "Late"]


@pytest.mark.parametrize("on_leave", ["bot", "end"])
@pytest.mark.parametrize("playing", [False, True])
@pytest.mark.parametrize("closed", [False, True])
def test_a_freed_seat_or_a_closed_room_sends_a_terminal_to_its_menu(table, closed, playing, on_leave):
    (ana,) = table.room(1, on_leave=on_leave)
    terminal = table.terminal()
    terminal.say({"JoinLobby": ana.code})
    if playing:
        ana.must("StartGame")
    terminal.news()
    if closed:
        assert table.call(messages.CloseRoom, ana.code) is True
    else:
        ana.must({"Kick": terminal.name})
    (frame,) = terminal.news()
    assert frame == "GameAborted" if playing else humans(terminal)[0] not in frame["LobbyUpdated"]["players"]
    assert terminal.create()


def test_a_terminal_is_never_renamed(table):
    terminal = table.terminal()
    mimic = table.guest(terminal.name.upper())
    mimic.must("CreateLobby")
    assert "has your name" in terminal.say({"JoinLobby": mimic.code})[0]["Error"]


def test_players_lost_together_with_their_web_process_all_count_as_leavers(table):
    _, first, second, third, survivor = lobby(table, 4)
    table.submit(messages.Disconnect(first.socket, [second.socket, third.socket]))
    assert survivor.news()[0]["GameResult"]["winners"] == [survivor.name]
