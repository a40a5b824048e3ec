"""What the table can know for certain."""

from collections import Counter
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine import Game
from game.knowledge import Knowledge, certainties
from game.rules import Rules
from game.view import seat_view
from tests.support.decks import ask_at_random, rank_rules, shuffled, stacked


def dealt(*piles, **options):
    """Two hands of seven, then the top of the pond."""
    return Game(Rules(**options), 2, stacked(*piles))


def known(game, seat):
    return certainties(seat_view(game, 0))[seat]


@settings(max_examples=150)
@given(rank_rules, st.integers(2, 6), st.integers().map(Random))
def test_whatever_is_called_certain_is_true_of_the_real_hands(rules, players, rng):
    game = Game(rules, players, shuffled(rules, rng))
    while not game.ending:
        view = seat_view(game, game.active)
        knowledge = Knowledge.of(view)
        real = [Counter(card[0] for card in hand) for hand in game.hands]
        for seat, certain in enumerate(certainties(view)):
            assert Counter(certain.holds) <= real[seat]
            assert not certain.lacks & set(real[seat])
            assert sum(certain.holds.values()) + len(knowledge.hands[seat].unknown) == len(game.hands[seat])
        for ask in view.legal_asks():
            assert knowledge.outcome(view.seat, view.hand, ask) in (None, ask.rank in real[ask.target])
        ask_at_random(game, rng)


def test_nothing_is_known_after_the_deal():
    certain = known(dealt("2C 3C 4C 5C 6C 7C 8C", "2D 3D 4D 5D 6D 7D 8D"), 1)
    assert (certain.holds, certain.lacks) == ({}, set())


def test_a_catch_shows_the_asker_s_card_and_those_handed_over():
    game = dealt("2C 3C 4C 5C 6C 7C 8C", "2D 2H 4D 5D 6D 7D 8D")
    game.ask(0, 1, "2")
    assert known(game, 0).holds == {"2": 3}
    assert known(game, 1).lacks == {"2"}


def test_a_player_lacks_a_rank_only_until_they_draw():
    game = dealt("2C 3C 4C 5C 6C 7C 8C", "9D 3D 4D 5D 6D 7D 8D", "KC KD")
    game.ask(0, 1, "2")
    assert known(game, 1).lacks == {"2"}
    game.ask(1, 0, "9")
    assert known(game, 1).lacks == set()


def test_a_lucky_draw_is_shown_and_hides_nothing_new():
    game = dealt("2C 3C 4C 5C 6C 7C 8C", "9D 3D 4D 5D 6D 7D 8D", "KC 9H")
    game.ask(0, 1, "2")
    game.ask(1, 0, "9")
    assert (known(game, 1).holds, known(game, 1).lacks) == ({"9": 2}, {"2"})


def test_a_draw_that_makes_a_book_hides_nothing_new():
    game = dealt("2C 3C 4C 5C 6C 7C 8C", "9D TC TD TH 6D 7D 8D", "KC TS")
    game.ask(0, 1, "2")
    game.ask(1, 0, "9")
    assert (known(game, 1).holds, known(game, 1).lacks) == ({"9": 1}, {"2", "T"})


def test_a_hand_whose_every_card_is_shown_lacks_all_other_ranks():
    game = dealt("2C 2D 3C 3D 4C 4D 5C", "2H 2S 3H 3S 4H 4S 9D", "KC 9H")
    for rank in "2345":
        game.ask(0, 1, rank)
    game.ask(1, 0, "9")
    assert (known(game, 1).holds, known(game, 1).lacks) == ({"9": 2}, set("2345678TJQKA"))
