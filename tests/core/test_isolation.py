"""One room never disturbs another, and what ends leaves nothing behind."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lobby.core.directory import Directory
from lobby.core.room import game_facts, play, projection
from lobby.storage.journal import formats
from tests.support.table import ADD_BOT, Table


def holdings(table):
    state = table.state
    held = (
        state.directory.rooms,
        state.sessions.by_socket,
        state.sessions.sockets_by_player,
        state.sessions.room_by_player,
    )
    return [set(each) for each in (*held, table.store.rooms)], len(state.alarms)


@given(st.integers(), st.integers(1, 40))
def test_a_move_in_one_game_changes_no_other(seed, moves):
    table = Table(seed)
    players, bystanders = table.game(), table.game()
    before = formats.dump(table.state.directory.rooms[bystanders[0].code]), [len(each.frames) for each in bystanders]
    for _ in range(moves):
        if players[0].playing:
            next(player for player in players if player.to_move).ask_anything()
    assert before == (
        formats.dump(table.state.directory.rooms[bystanders[0].code]),
        [len(each.frames) for each in bystanders],
    )


@given(st.integers(), st.lists(st.tuples(st.integers(0, 4), st.sampled_from(range(7))), max_size=60))
def test_terminals_that_disconnect_in_any_state_leave_nothing_and_disturb_nobody(seed, script):
    table = Table(seed)
    bystanders = table.game()
    before = holdings(table), [len(each.frames) for each in bystanders]
    terminals, code = [table.terminal() for _ in range(5)], ""
    for who, what in script:
        terminal = terminals[who]
        if terminal.playing and terminal.to_move and what:
            terminal.ask_anything()
        elif what:
            message = ["CreateLobby", {"JoinLobby": code}, {"JoinLobby": code}, ADD_BOT, "StartGame", "LeaveLobby"]
            terminal.say(message[what - 1])
            code = next((joined["lobby_id"] for joined in terminal.bodies("LobbyJoined")[::-1]), code)
        else:
            terminal.drop()
            terminals[who] = table.terminal()
        for room in table.state.directory.rooms.values():
            names = [member.name for member in room.seats]
            assert len(set(names)) == len(names) <= room.settings.max_players
            assert room[room.leader].person
    for terminal in terminals:
        terminal.drop()
    assert (holdings(table), [len(each.frames) for each in bystanders]) == before
    assert not table.store.quarantined


def test_a_closed_room_leaves_nothing_behind():
    table = Table(idle_ms=100_000)
    empty = holdings(table)
    for guest in table.game(3):
        guest.drop()
    table.wait(100)
    assert holdings(table) == empty


@pytest.mark.parametrize("part", [(game_facts.Played, "apply"), (projection, "changing_game")])
def test_a_bug_in_one_room_closes_that_room_and_no_other(table, monkeypatch, caplog, part):
    (ana, ben), (cy, dee) = table.game(), table.game()
    code = ana.code
    with monkeypatch.context() as patch:
        patch.setattr(*part, lambda *arguments: 1 / 0)
        assert ana.do(ana.hook("Ben", ana.game["legal"]["ranks"][0])) == "server_error"
    assert (ben.room, ben.events[-1]["why"], ben.events[-1]["seq"] - ben.events[-2]["seq"]) == (None, "error", 1)
    assert "ZeroDivisionError" in table.store.quarantined[code]
    assert "ZeroDivisionError" in caplog.text
    table.play_out(cy, dee)
    ana.must("CreateLobby")


def test_a_command_that_a_bug_stops_outside_any_room_is_answered_and_not_tried_again(table, monkeypatch):
    ana = table.guest()
    with monkeypatch.context() as patch:
        patch.setattr(Directory, "find", lambda *arguments: 1 / 0)
        assert ana.do({"JoinLobby": "zzzzz"}, "first") == "server_error"
    assert (ana.do("CreateLobby", "first"), ana.bodies("HangUp")) == ("server_error", [])


def test_a_classic_player_whose_room_a_bug_closes_is_sent_to_their_menu(table, monkeypatch):
    waiting, playing = table.terminal(), table.terminal()
    waiting.create(), playing.create(), playing.say(ADD_BOT), playing.say("StartGame")
    monkeypatch.setattr(Directory, "update", lambda *arguments: 1 / 0)
    assert waiting.say(ADD_BOT)[0] == {"LobbyUpdated": {"leader": "", "players": []}}
    rank = playing.snapshot["hand_state"]["hand"]["books"][0]["rank"]
    ask = {"Hook": {"target_name": playing.snapshot["opponents"][0]["name"], "rank": rank}}
    assert playing.say(ask) == ["GameAborted", {"Error": "server error"}]


def test_a_timer_that_would_ring_for_ever_closes_its_room(table, monkeypatch):
    ana = table.guest()
    ana.must("PlayComputer")
    monkeypatch.setattr(play, "ask_for", lambda *arguments: None)
    while ana.room:
        ana.ask_anything() if ana.to_move else table.wait(1)
    assert "ring for ever" in table.store.quarantined.popitem()[1]
