"""What the host can do, and what is left to whoever leads in their absence."""

import pytest

from lobby.core.limits import MAX_BANS
from tests.support.decks import stacked

BEN_WINS = stacked("2C 3C 4C 5C 6C 8C 9C", "7C 7D 7H 7S")


def family(table, **settings):
    """Ana's kept room, in which Ben has won a game."""
    ana, ben = table.game(deck=BEN_WINS, kept=True, **settings)
    ana.must("LastRound"), table.play_out(ana, ben)
    return ana, ben, ana.code


def refusals(leader, name):
    bodies = ({"SetHelper": {"name": name, "on": True}}, {"Kick": name}, {"Ban": name})
    return [leader.do(body) for body in bodies]


def test_a_ban_that_is_lifted_leaves_the_name_and_the_wins(table):
    ana, ben, code = family(table)
    ana.must({"Ban": "Ben"})
    table.restart(), ana.connect(), ben.connect()
    table.guest("Ben").must({"JoinLobby": code})
    assert (ana.names, ana.room["absent"]) == (["Ana", "Ben 2"], [])
    ana.must({"Unban": "Ben"})
    assert [(each["name"], each["wins"]) for each in ana.room["absent"]] == [("Ben", 1)]
    ben.must({"JoinLobby": code})
    assert ana.seat("Ben")["wins"] == 1


@pytest.mark.parametrize("playing", [False, True])
def test_a_stranger_who_leads_a_listed_room_has_no_power_over_its_creator(table, playing):
    ana, ben, cy = (table.game if playing else table.room)(3, listed=True, turn_seconds=0)
    ana.drop(), table.wait(61)
    assert refusals(ben, "Ana") == ["not_host"] * 3
    assert ben.do({"Rename": {"name": "Ana", "to": "Silly"}}) == ("in_game" if playing else "not_host")
    assert ben.do("ResetScore") == "not_host"
    assert (ben.room["withheld"], cy.room["withheld"]) == ({"Ana": ["manage", "ban"]}, {})
    ben.must({"Ban": "Cy"})


def test_a_visitor_can_neither_remove_ban_nor_lock_out_an_absent_regular(table):
    ana, ben, code = family(table)
    visitor = table.guest("Visitor")
    visitor.must({"JoinLobby": code}), ben.drop(), ana.must("LeaveLobby"), table.wait(61)
    assert refusals(visitor, "Ben") == ["not_host"] * 3
    ben.connect(), ben.must("LeaveLobby")
    assert visitor.do({"Ban": "Ben"}) == "not_host"
    assert visitor.room["withheld"] == {"Ana": ["manage", "ban"], "Ben": ["manage", "ban"]}
    visitor.must({"Configure": {"locked": True}}), ben.must({"JoinLobby": code})
    assert visitor.room["withheld"] == {"Ana": ["manage", "ban"]}


def test_whoever_leads_can_ban_a_leaver_only_while_their_stand_in_plays(table):
    ana, ben, cy, dee = table.room(4)
    dee.must("LeaveLobby"), ana.must("StartGame"), cy.must("LeaveLobby")
    ana.drop(), table.wait(61)
    assert [ben.do({"Ban": name}) for name in ("Dee", "Cy")] == ["not_host", None]
    ana.connect(), ana.must({"Ban": "Dee"})


def test_only_the_host_lifts_the_hosts_ban(table):
    ana, ben, _ = table.room(3, kept=True)
    ana.must({"Ban": "Cy"}), ana.must("LeaveLobby")
    for _ in range(MAX_BANS + 1):
        table.guest("Troll").must({"Watch": ben.code}), ben.must({"Ban": "Troll"})
    assert (len(ben.room["banned"]), "Cy" in ben.room["banned"]) == (MAX_BANS, False)
    assert [ben.do({"Unban": name}) for name in ("Cy", "Troll 2")] == ["not_host", None]
    ana.must({"JoinLobby": ben.code}), ana.must({"Unban": "Cy"}), ana.must({"Unban": "Troll 3"})
