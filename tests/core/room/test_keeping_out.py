"""Kicks, bans and the lock: whom each keeps out, and whom it lets in."""

import pytest

from tests.support.table import ADD_BOT, Guest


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


def test_a_ban_covers_those_made_on_the_device_afterwards_and_nobody_who_already_shared_it(table):
    host, gone, watching, child = (table.guest(name, device="tablet") for name in ("Mum", "Cy", "Di", "Kid"))
    host.must("CreateLobby"), host.must({"Configure": {"kept": True}})
    code, ben, earlier = host.code, table.guest("Ben"), table.guest(device="tablet", made_at=table.now)
    for guest in (ben, gone, child):
        guest.must({"JoinLobby": code})
    watching.must({"Watch": code}), gone.must("LeaveLobby"), host.must("LeaveLobby")
    table.wait(1)
    ben.must({"Ban": "Kid"})
    later = [table.guest(device="tablet", made_at=made_at) for made_at in (None, table.now)]
    assert [guest.do({"JoinLobby": code}) for guest in (child, *later)] == ["banned"] * 3
    assert [guest.do({"JoinLobby": code}) for guest in (host, gone, watching, earlier)] == [None] * 4


def test_a_ban_covers_the_device_that_its_player_came_back_on(table):
    ana, ben = table.room()
    ben.drop()
    Guest(table, "", ben.player, "home", device="laptop")
    ana.must({"Ban": "Ben"})
    assert table.guest(device="laptop").do({"JoinLobby": ana.code}) == "banned"


def test_two_bans_of_one_name_are_lifted_separately(table):
    (ana,) = table.room(1)
    trolls = [table.guest("Troll"), table.guest("Troll")]
    for troll in trolls:
        troll.must({"JoinLobby": ana.code}), ana.must({"Ban": "Troll"})
    assert ana.room["banned"] == ["Troll", "Troll 2"]
    ana.must({"Unban": "Troll 2"})
    assert [troll.do({"JoinLobby": ana.code}) for troll in trolls] == ["banned", None]


def test_a_big_screen_that_passed_the_lock_can_only_look(table):
    (ana,) = table.room(1, locked=True)
    code, screen = ana.code, table.guest("TV")
    screen.must({"WatchWithKey": {"code": code, "key": ana.room["screen_key"]}})
    assert [screen.do({name: code}) for name in ("JoinLobby", "AskForSeat")] == ["room_locked"] * 2
    assert screen.do({"Say": {"text": "boo"}}) == "not_seated"
    screen.drop(), table.wait(61), screen.connect()
    assert screen.do({"JoinLobby": code}) == "room_locked"
    screen.must({"Rejoin": code})
    assert screen.do({"JoinLobby": code}) == "room_locked"
    screen.must("LeaveLobby")
    assert [screen.do({name: code}) for name in ("JoinLobby", "Watch")] == ["room_locked"] * 2


@pytest.mark.parametrize("command", ["Kick", "Ban"])
def test_the_key_stops_working_for_a_leader_who_is_removed(table, command):
    ana, ben = table.room(kept=True)
    code, television = ana.code, table.guest("TV")
    ana.must("LeaveLobby"), ben.must({"Configure": {"locked": True}})
    old = {"WatchWithKey": {"code": code, "key": ben.room["screen_key"]}}
    ana.must({"JoinLobby": code}), television.must(old), ana.must({command: "Ben"})
    new = {"WatchWithKey": {"code": code, "key": ana.room["screen_key"]}}
    assert all((ben.do(old), ben.do(new), table.guest().do(old)))
    table.guest().must(new)
    television.drop(), table.wait(61), television.connect(), television.must({"Rejoin": code})
