"""Asks that name one card, and games with no pond."""

import msgspec
import pytest

from game.cards import new_deck
from game.engine import Booked, Drew, Game, IllegalAsk
from game.record import Record, record_of, replay
from game.rules import PRESETS, Rules
from game.transcript import Labels, transcript
from game.view import seat_view
from tests.support.decks import stacked, three_families

TRADES = tuple((trade, "Father", "Mother", "Son", "Daughter") for trade in ("Baker", "Cook", *"CDEF"))


@pytest.mark.parametrize(
    ("players", "sizes", "pond"),
    [(2, [7, 7], 38), (3, [18, 17, 17], 0), (4, [13] * 4, 0), (5, [11, 11, 10, 10, 10], 0), (6, [9] * 4 + [8] * 2, 0)],
)
def test_with_no_pond_every_card_is_dealt_unless_two_are_playing(players, sizes, pond):
    game = Game(PRESETS["families"], players, new_deck())
    assert [len(hand) + 4 * len(books) for hand, books in zip(game.hands, game.books, strict=True)] == sizes
    assert len(game.pond) == pond


def test_the_legal_asks_are_the_cards_lacked_of_the_families_held():
    asks = seat_view(three_families(), 0).legal_asks()
    assert [card for target, card in asks if target == 1] == ["2S", "3H", "3S", "4D", "4H", "4S", "5H", "5S"]


@pytest.mark.parametrize(
    ("wanted", "fault"),
    [("2C", "card_held"), ("6C", "rank_not_held"), ("2", "wrong_kind_of_ask"), ("2X", "wrong_kind_of_ask")],
)
def test_any_other_ask_is_refused(wanted, fault):
    with pytest.raises(IllegalAsk) as refused:
        three_families().ask(0, 1, wanted)
    assert refused.value.fault == fault


@pytest.mark.parametrize(("wanted", "fault"), [("2S", "wrong_kind_of_ask"), ("", "rank_not_held")])
def test_a_game_of_ranks_takes_no_ask_for_a_card(wanted, fault):
    assert three_families(ask_for="rank").fault(0, 1, wanted) == fault


def test_a_catch_takes_only_that_card_and_keeps_the_turn():
    game = three_families()
    game.ask(0, 1, "4D")
    assert ("4D" in game.hands[0], "4H" in game.hands[1], game.active) == (True, True, 0)


def test_after_a_miss_nothing_is_drawn_and_the_player_asked_goes_next():
    game = three_families()
    assert (len(game.ask(0, 2, "4D")), game.active) == (1, 2)


@pytest.mark.parametrize(("top", "why", "active"), [("2H", "lucky", 0), ("2S", "go_fish", 1)])
def test_only_the_very_card_is_a_lucky_draw(top, why, active):
    game = Game(PRESETS["families"], 2, stacked("2C 3C 4C 5C 6C 7C 8C", "2D 3D 4D 5D 6D 7D 8D", top))
    assert (game.ask(0, 1, "2H")[1:], game.active) == ([Drew(0, (top,), why)], active)


def test_first_out_waits_for_an_empty_hand_when_there_never_was_a_pond():
    game = three_families(ends="first_out", ask_for="rank")
    for target, rank in [(1, "2"), (1, "3"), (1, "4"), (2, "5")]:
        game.ask(0, target, rank)
        assert game.ending is None
    game.ask(0, 2, "3")
    game.ask(0, 2, "4")
    assert game.ending == "first_out"


def test_a_deal_of_nothing_but_books_ends_the_game_and_its_record_replays():
    game = Game(Rules(ranks=6, ask_for="card", pond=False), 3, new_deck(6))
    assert (game.ending, game.winners()) == ("all_books", [0, 1, 2])
    assert all(isinstance(event, Booked) for event in game.events)
    assert replay(record_of(game, "ABC")).ending == "all_books"


def test_with_no_pond_a_game_of_pairs_has_no_reserve():
    rules = Rules(book_size=2, pond=False)
    assert [Game(rules, players, new_deck()).reserve for players in (2, 3)] == [True, False]


def test_a_record_names_the_preset_and_takes_cards_in_either_case():
    game = Game(PRESETS["families"], 2, stacked("2C 3C 4C 5C 6C 7C 8C", "2D 3D 4D 5D 6D 7D 8D"))
    game.ask(0, 1, "2D")
    written = msgspec.json.encode(record_of(game, "AB"))
    assert b'"rules":"families"' in written
    assert replay(msgspec.json.decode(written.lower(), type=Record)).moves == [(0, 1, "2D", 1)]


@pytest.mark.parametrize(
    ("labels", "card"),
    [
        (Labels(), "the Three of Hearts"),
        (Labels(pictures=True), "a crab (Hearts)"),
        (Labels(entries=(("dog",), ("cat",))), "“cat” (Hearts)"),
        (Labels(entries=(("dog", "perro"), ("cat", "gato"))), "“gato” (cat, Hearts)"),
        (Labels(entries=TRADES), "“Son” (Cook)"),
    ],
)
def test_a_transcript_names_the_card_as_the_players_saw_it(labels, card):
    game = three_families()
    game.ask(0, 2, "3H")
    game.ask(2, 1, "3H")
    assert transcript(record_of(game, ["Ana", "Ben", "Cy"]), labels) == [
        "8 cards each to Ana, Ben, Cy.",
        f"1. Ana asks Cy for {card}. No luck.",
        f"2. Cy asks Ben for {card} and gets it.",
    ]


def test_a_transcript_tells_of_an_uneven_deal():
    record = record_of(Game(PRESETS["families"], 3, new_deck()), ["Ana", "Ben", "Cy"])
    assert transcript(record)[0].startswith("18 cards to Ana. 17 cards each to Ben, Cy. Ana lays down the Twos.")
