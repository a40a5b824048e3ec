"""Kicks, bans and the lock: whom each keeps out, and whom it lets in."""

import pytest

from tests.support.table import ADD_BOT


def ways_in(code):
    return [{name: code} for name in ("JoinLobby", "Watch", "AskForSeat", "Rejoin")]


@pytest.mark.parametrize("when", ["seated", "in a game", "a stand-in", "gone", "watching their stand-in"])
def test_a_ban_covers_the_player_their_browser_and_their_account_until_it_is_lifted(table, when):
    (ana,) = table.room(1)
    code, troll = ana.code, table.guest("Troll", device="his", account=7)
    troll.must({"JoinLobby": code})
    if when not in ("seated", "gone"):
        ana.must("StartGame")
    if when not in ("seated", "in a game"):
        troll.must("LeaveLobby")
    if when == "watching their stand-in":
        troll.must({"Watch": code})
    ana.must({"Ban": "Troll"})
    table.restart()
    ana.connect(), troll.connect()
    assert (troll.room, ana.room["banned"]) == (None, ["Troll"])
    for guest in (troll, table.guest(device="his"), table.guest(account=7)):
        assert {guest.do(body) for body in ways_in(code)} == {"banned"}
    classmate = table.guest(device="hers")
    classmate.must({"JoinLobby": code})
    assert classmate.room["banned"] == []
    ana.must({"Unban": "Troll"})
    troll.must({"JoinLobby": code})
    assert troll.game is None or troll.game["hand"] == []


def test_banning_someone_on_the_leaders_own_computer_does_not_ban_the_computer(table):
    ana, sibling = table.guest("Ana", device="ours"), table.guest("Sib", device="ours")
    ana.must("CreateLobby"), sibling.must({"JoinLobby": ana.code}), ana.must({"Ban": "Sib"})
    assert sibling.do({"JoinLobby": ana.code}) == "banned"
    table.guest(device="ours").must({"Watch": ana.code})


def test_only_people_can_be_banned(table):
    (ana,) = table.room(1)
    ana.must(ADD_BOT)
    refusals = [ana.do(body) for body in ({"Ban": ana.names[1]}, {"Ban": "Ana"}, {"Ban": "Zed"}, {"Unban": "Zed"})]
    assert refusals == ["unknown_player", "cannot_target_yourself", "unknown_player", "unknown_player"]


def test_a_leaver_who_is_kicked_cannot_take_their_seat_back(table):
    ana, ben = table.game()
    ben.must("LeaveLobby")
    assert ana.seat("Ben")["reclaimable"]
    ana.must({"Kick": "Ben"})
    ben.must({"JoinLobby": ana.code})
    assert (ana.seat("Ben")["reclaimable"], ben.game["hand"]) == (False, [])


@pytest.mark.parametrize("locked_first", [False, True])
def test_a_lock_keeps_out_a_leaver_who_had_gone_before_it_was_set(table, locked_first):
    ana, ben = table.game(locked=False)
    steps = [(ben, "LeaveLobby"), (ana, {"Configure": {"locked": True}})]
    for guest, body in reversed(steps) if locked_first else steps:
        guest.must(body)
    assert ben.do({"JoinLobby": ana.code}) == (None if locked_first else "room_locked")


@pytest.mark.parametrize("kicked", [False, True])
def test_someone_let_go_for_being_away_can_rejoin_through_the_lock_unless_they_were_kicked(table, kicked):
    ana, _, cy = table.room(3)
    cy.drop()
    if kicked:
        ana.must({"Kick": "Cy"})
    ana.must({"Configure": {"locked": True}}), ana.must("StartGame")
    cy.connect()
    assert cy.do({"Rejoin": ana.code}) == ("kicked" if kicked else None)
    assert [each["queued"] for each in ana.room["watchers"]] == ([] if kicked else [True])
    assert table.guest().do({"Rejoin": ana.code}) == "not_in_room"


def test_the_leaders_big_screen_passes_the_lock_and_comes_back_after_a_long_drop(table):
    ana, ben = table.guest("Ana", device="hers"), table.guest("Ben", device="his")
    ana.must("CreateLobby"), ben.must({"JoinLobby": ana.code}), ana.must({"Configure": {"locked": True}})
    code, key = ana.code, ana.room["screen_key"]
    assert (len(key), ben.room["screen_key"]) == (32, "")
    assert table.guest(device="his").do({"Watch": code}) == "room_locked"
    for wrong in ("", "é"):
        assert table.guest().do({"WatchWithKey": {"code": code, "key": wrong}}) == "room_locked"
    table.guest(device="hers").must({"Watch": code})
    television = table.guest("TV")
    television.must({"WatchWithKey": {"code": code, "key": key}})
    television.drop()
    table.wait(61)
    television.connect(), television.must({"Rejoin": code})
    assert (ana.room["watchers"][-1]["name"], ana.room["watchers"][-1]["queued"]) == ("TV", False)


def test_a_watcher_whom_a_ban_keeps_from_their_old_seat_goes_on_watching(table):
    ana, _ = table.room(rules="classic")
    cy, sibling = table.guest("Cy", device="tablet"), table.guest("Dee", device="tablet")
    cy.must({"JoinLobby": ana.code}), ana.must("StartGame"), cy.must("LeaveLobby")
    cy.must({"Watch": ana.code}), sibling.must({"Watch": ana.code}), ana.must({"Ban": "Dee"})
    assert cy.do({"JoinLobby": ana.code}) == "banned"
    assert cy.code == ana.code
