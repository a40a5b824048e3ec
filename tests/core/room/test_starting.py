"""Games that start by themselves, and who gets into them."""

from lobby.core import limits, messages
from tests.support.table import ADD_BOT, Table


def test_a_room_that_fills_while_someone_is_away_starts_when_they_are_back(table):
    ana, ben = table.room(auto_start=True, max_players=3)
    ben.drop()
    table.guest().must({"JoinLobby": ana.code})
    assert not ana.playing
    ben.connect()
    assert ana.playing


def test_a_watcher_who_takes_the_last_seat_starts_the_game(table):
    (ana,) = table.room(1, auto_start=True, max_players=2)
    ben = table.guest("Ben")
    ben.must({"Watch": ana.code})
    assert not ana.playing
    ben.must({"JoinLobby": ana.code})
    assert ana.playing


def test_the_seat_of_someone_long_gone_does_not_fill_a_room(table):
    ana, ben = table.room(auto_start=True, max_players=3)
    ben.drop()
    table.wait(60)
    table.guest().must({"JoinLobby": ana.code})
    assert not ana.playing


def test_a_watcher_can_queue_for_the_next_game(table):
    ana, ben = table.game()
    cy = table.guest("Cy")
    for way_in in ("Watch", "JoinLobby"):
        cy.must({way_in: ana.code})
    assert ana.room["watchers"][0]["queued"]
    table.play_out(ana, ben)
    assert ana.names == ["Ana", "Ben", "Cy"]


def test_a_watcher_takes_their_seat_back_whatever_their_address_has_guessed(table):
    ana, ben = table.game()
    ben.must("LeaveLobby")
    ben.must({"Watch": ana.code})
    for _ in range(limits.FAILED_JOIN_RATE.burst):
        table.call(messages.FindRoom, "zzzzz", "home")
    ben.must({"JoinLobby": ana.code})
    assert ben.game["hand"]


def test_a_call_to_play_again_ends_when_it_is_withdrawn_or_nobody_is_left_to_answer(table):
    ana, ben = table.room()
    ben.must({"SetReady": False})
    for guest, ending in ((ana, {"SetReady": False}), (ben, "LeaveLobby")):
        ana.must("PlayAgain")
        guest.must(ending)
        assert not ana.room["rematch"]
    ana.must(ADD_BOT)
    assert not ana.playing


def test_an_address_at_its_limit_gives_up_its_longest_forsaken_room():
    table = Table(max_rooms_per_address=3)
    here, older, newer = guests = [table.guest() for _ in range(3)]
    for guest in guests:
        guest.must("CreateLobby")
        table.wait(1)
    older.drop(), newer.drop()
    pupil = table.guest()
    assert pupil.do("PlayComputer") == "too_many_rooms"
    table.wait(60)
    pupil.must("PlayComputer")
    assert set(table.state.directory.rooms) == {here.code, newer.code, pupil.code}


def test_an_address_over_its_limit_still_swaps_a_forsaken_room_for_a_new_one():
    table = Table(max_rooms_per_address=1)
    (sleeper := table.game(kept=True))[0].ask_anything()
    for guest in sleeper:
        guest.drop()
    table.wait(120)
    (leaver := table.guest()).must("CreateLobby")
    leaver.drop()
    table.wait(60)
    sleeper[0].connect()
    (pupil := table.guest()).must("CreateLobby")
    assert set(table.state.directory.rooms) == {sleeper[0].code, pupil.code}
