"""Rooms in which an ask names one card, or every card is dealt."""

import pytest

from game.cards import new_deck
from tests.support.decks import THREE_HANDS, stacked

FAMILIES = {"ask_for": "card", "pond": False, "after_miss": "asked", "ranks": 6, "opener": "first_seat"}


@pytest.fixture
def trio(table):
    return table.game(3, deck=stacked(*THREE_HANDS, ranks=6), rules=FAMILIES)


def test_the_legal_asks_and_the_asked_event_carry_cards(trio):
    ana, ben, _ = trio
    assert (ana.game["legal"]["ranks"], ana.game["deck_size"]) == (["2S", "3H", "3S", "4D", "4H", "4S", "5H", "5S"], 0)
    ana.must(ana.hook("Ben", "2S"))
    asked, booked = ben.bodies("Update")[-1]["events"]
    assert (asked["rank"], asked["caught"], booked["rank"]) == ("2S", 1, "2")


@pytest.mark.parametrize(
    ("wanted", "code"),
    [("2C", "card_held"), ("6C", "rank_not_held"), ("2", "wrong_kind_of_ask"), ("2X", "invalid_command")],
)
def test_any_other_ask_is_refused_with_its_reason(trio, wanted, code):
    assert trio[0].do(trio[0].hook("Ben", wanted)) == code


def test_the_helper_tells_of_cards_and_families_but_not_what_only_the_viewers_hand_proves(trio):
    ana, ben, third = trio
    ana.must({"SetHelper": {"name": third.room["you"], "on": True}})
    ana.must(ana.hook("Ben", "4D"))
    ana.must(ana.hook("Ben", "5H"))
    assert third.game["hints"] == [
        {"name": "Ana", "holds": ["4", "4D", "5"], "lacks": []},
        {"name": "Ben", "holds": [], "lacks": ["4D"]},
    ]
    assert ben.game["hints"] == []


def test_a_deal_that_ends_the_game_shows_its_result_and_the_room_plays_on(table):
    ana, *others = table.game(3, deck=new_deck(6), rules=FAMILIES)
    assert (ana.room["phase"], ana.game["result"]["reason"]) == ("waiting", "all_books")
    assert [seat["wins"] for seat in ana.room["seats"]] == [1, 1, 1]
    for guest in (*others, ana):
        guest.must("PlayAgain")
    assert ana.game["number"] == 2


@pytest.mark.parametrize(
    ("rules", "code", "said"),
    [("families", "card_asks_unsupported", "one card"), ("little", "pairs_unsupported", "pairs")],
)
def test_a_classic_client_is_not_offered_nor_let_into_nor_put_in_what_it_cannot_play(table, rules, code, said):
    (ana,) = table.room(1, rules=rules, listed=True)
    terminal = table.terminal()
    assert terminal.say("RequestLobbies") == [{"LobbyList": []}]
    assert said in terminal.say({"JoinLobby": ana.code})[0]["Error"]
    ana.must({"Configure": {"rules": {"book_size": 4, "ask_for": "rank"}}})
    assert len(terminal.say("RequestLobbies")[0]["LobbyList"]) == 1
    assert "LobbyJoined" in terminal.say({"JoinLobby": ana.code})[0]
    assert ana.do({"Configure": {"rules": rules}}) == code
