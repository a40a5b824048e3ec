"""What rooms do when a person is deleted, and what they tell the pages about a person."""

from lobby.core import messages
from tests.support.tournament import Lesson


def erase(table, guest, code):
    table.call(messages.Erase, {guest.player: code}, "Fox")


def test_a_kept_room_passes_to_a_regular_and_not_to_the_stranger_who_is_there(table):
    ana, ben = table.game(rules="little", kept=True)
    code = ana.code
    table.play_out(ana, ben)
    ana.must("LeaveLobby"), ben.must("LeaveLobby")
    (stranger := table.guest("Cy")).must({"JoinLobby": code})
    erase(table, ana, code)
    table.restart(), stranger.connect(), ben.connect()
    assert (stranger.room["host"], [each["name"] for each in stranger.room["absent"]]) == (False, ["Ben"])
    ben.must({"JoinLobby": code})
    assert ben.room["host"]


def test_a_kept_room_that_was_only_theirs_closes(table):
    (ana,) = table.room(1, kept=True)
    erase(table, ana, ana.code)
    assert table.state.directory.rooms == {}


def test_a_running_game_goes_on_under_the_dealt_name_and_is_stored_without_it(table):
    ana, ben = table.game(rules="little")
    erase(table, ana, ana.code)
    assert (ben.room["host"], ben.names) == (True, ["Ana", "Ben"])
    table.play_out(ben)
    first, _ = table.store.finished[-1].match.contestants
    assert (first.stored_as, first.player) == ("Fox", "")


def test_a_seat_says_whose_turn_it_is_and_who_is_waiting(table):
    ana, ben = table.game()
    seats = table.call(messages.FindSeats, {ana.player: "", ben.player: ""})
    assert [(seat["turn"], seat["others"]) for seat in seats] == [
        (bool(ana.game["legal"]["ranks"]), ["Ben"]),
        (bool(ben.game["legal"]["ranks"]), ["Ana"]),
    ]


def test_an_open_tournament_calls_them_by_their_animal(table):
    lesson = Lesson(table, 2)
    erase(table, lesson.entrants[0], lesson.code)
    assert lesson.entrants[0].nickname not in [
        each.name for each in table.state.directory.tournaments[lesson.code].entrants.values()
    ]


def test_a_ban_stays_under_their_animal(table):
    ana, ben = table.room(2)
    ana.must({"Ban": "Ben"})
    erase(table, ben, ana.code)
    table.restart(), ana.connect()
    assert ana.room["banned"] == ["Fox"]
    assert "Ben" not in str(table.state.directory.rooms[ana.code].records)


def test_a_pupil_is_found_by_their_id_in_every_room_and_what_they_typed_is_in_no_stored_row(table):
    (ben,), (cy,) = table.room(1), table.room(1)
    for host in (ben, cy):
        (ana := table.guest("Fox", pupil=5)).must({"JoinLobby": host.code})
        ana.must({"Say": {"text": "I am Zebedee"}}), ana.must({"Say": {"phrase": "hello"}})
        host.must({"Say": {"text": "welcome"}})
        for _ in range(40 if host is ben else 0):  # Until the line is in a snapshot's compressed history.
            host.must({"SetReady": True})
    ana.must("LeaveLobby")
    table.call(messages.Erase, {}, "Fox", 5)

    assert "Zebedee" not in str(table.store.rooms)
    assert ana.frames[-1] == {"HangUp": 4006}
    table.restart()
    for host in (ben, cy):
        host.connect()
        assert ([each["text"] for each in host.told("said")], len(host.names)) == (["…", "Hello!", "welcome"], 1)
