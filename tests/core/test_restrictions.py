"""What the operator can turn off for the whole server."""

from dataclasses import replace

import pytest

from lobby.core import messages
from tests.support import homework
from tests.support.table import Table

SCHOOL = {"listed_rooms": False, "chat": "phrases", "guests_can_create": False}


def restart_with(table, guests, **policy):
    table.policy = replace(table.policy, **policy)
    table.restart()
    for guest in guests:
        guest.connect()


def test_no_room_is_listed_in_either_dialect():
    table = Table(listed_rooms=False)
    ana, _ = table.room()
    assert ana.do({"Configure": {"listed": True}}) == "listing_off"
    code, other = table.terminal().create(), table.terminal()
    assert other.say("RequestLobbies") == [{"LobbyList": []}]
    assert table.call(messages.ListRooms) == []
    assert "LobbyJoined" in other.say({"JoinLobby": code})[0]


@pytest.mark.parametrize(
    ("cap", "too_free", "refusal"), [("phrases", "free", "phrases_only"), ("off", "phrases", "chat_off")]
)
def test_chat_is_capped(cap, too_free, refusal):
    table = Table(chat=cap)
    ana, ben = table.room()
    assert ben.do({"Say": {"text": "my address is"}}) == refusal
    assert ana.do({"Configure": {"chat": too_free}}) == "chat_limited"
    for listed in (True, False):  # Unlisting a room otherwise frees its chat.
        ana.must({"Configure": {"listed": listed}})
        assert ana.room["settings"]["chat"] == cap
    ana.must({"Configure": {"chat": "off"}})
    organiser = table.guest()
    assert organiser.do({"CreateTournament": {"settings": {"chat": too_free}}}) == "chat_limited"
    organiser.must({"CreateTournament": {}})
    assert organiser.tournament["options"]["settings"]["chat"] == cap


def test_only_an_account_opens_a_room_and_guests_join_it_and_play_on_without_it():
    table = Table(**SCHOOL)
    teacher, ana, ben = table.guest("Ms Reed", account=7), table.guest("Ana"), table.guest("Ben")
    assert [ana.do("CreateLobby"), ana.do({"CreateTournament": {}})] == ["account_needed"] * 2
    assert "only an account" in table.terminal().say("CreateLobby")[0]["Error"]
    table.guest(account=7, program=True).must("CreateLobby")
    teacher.must("CreateLobby")
    assert not teacher.told("configured")
    ana.must({"JoinLobby": teacher.code})
    teacher.must("LeaveLobby")
    ben.must({"JoinLobby": ana.code})
    assert "LobbyJoined" in table.terminal().say({"JoinLobby": ana.code})[0]

    table.call(messages.Erase, {teacher.player: ana.code}, "Fox")
    assert table.guest().do({"JoinLobby": ana.code}) == "room_locked"


def test_a_guest_can_play_the_computer_and_nobody_else_can_come_in():
    table = Table(**SCHOOL)
    ana, ben = table.guest("Ana"), table.guest("Ben")
    ana.must({"PlayComputer": {}})
    assert not ana.told("configured")
    assert ana.do({"Configure": {"locked": False}}) == "account_needed"
    assert [ben.do({way: ana.code}) for way in ("JoinLobby", "AskForSeat", "Watch")] == ["room_locked"] * 3
    table.play_out(ana)
    ana.must("PlayAgain")


def test_rooms_that_were_already_open_follow_the_new_settings_even_if_asleep():
    table = Table()
    sleepers = table.room(kept=True, listed=True, chat="free")
    code = sleepers[0].code
    for each in sleepers:
        each.drop()
    table.wait(120)
    ana, ben = table.game(listed=True, chat="free")
    restart_with(table, [ana, ben], **SCHOOL)

    assert [(s.listed, s.chat, s.locked) for s in (room.settings for room in table.state.directory.rooms.values())] == [
        (False, "phrases", True)
    ] * 2
    assert table.guest().do({"JoinLobby": code}) == "room_locked"
    assert ben.do({"Say": {"text": "my address is"}}) == "phrases_only"
    table.play_out(ana, ben)
    ana.must({"Configure": {"max_players": 3}})
    assert ana.room["settings"]["chat"] == "phrases"


@pytest.mark.parametrize(("account", "refusal"), [(None, "room_locked"), (7, None)])
def test_so_do_tournaments_and_their_tables(account, refusal):
    table = Table()
    organiser, ana, ben = table.guest(account=account), table.guest("Ana"), table.guest("Ben")
    organiser.must({"CreateTournament": {"settings": {"chat": "free"}}})
    for each in (ana, ben):
        each.must({"JoinLobby": organiser.tournament["code"]})
    organiser.must("StartRound")
    restart_with(table, [organiser, ana, ben], **SCHOOL)
    table.wait(2)

    assert ana.do({"Say": {"text": "my address is"}}) == "phrases_only"
    assert organiser.tournament["options"]["settings"]["chat"] == "phrases"
    assert table.guest().do({"JoinLobby": organiser.tournament["code"]}) == refusal
    assert (organiser.do({"Configure": {"locked": False}}) == "account_needed") == (account is None)


def test_a_pupil_still_does_homework_and_comes_to_a_lesson():
    table = Table(**SCHOOL)
    (ana := homework.pupil(table)).must({"PlayHomework": "animals"})
    homework.play_it_all(ana, missing=1)
    ana.must({"Practise": {}})
    (teacher := table.guest(account=7)).must({"CreateTournament": {"school_class": homework.CLASS}})
    homework.pupil(table, 2).must({"JoinLobby": teacher.tournament["code"]})
