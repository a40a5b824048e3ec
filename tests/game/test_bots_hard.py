"""The hard bot's odds, and asks that any good player would make."""

from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.bots.features import Features, candidate_asks
from game.bots.habits import Clues, TableHabits
from game.bots.hard import NETWORKS, hard_bot, network_for
from game.bots.odds import odds_by_rank
from game.engine import Game
from game.knowledge import Knowledge
from game.rules import Rules
from game.view import Ask, seat_view
from tests.support.decks import ask_at_random, rank_rules, shuffled, stacked


def test_after_the_deal_a_card_is_equally_likely_in_any_unseen_place():
    view = seat_view(Game(Rules(), 2, stacked("2C 2D 4C 5C 6C 7C 8C", "9D 3D 4D 5D 6D 7D 8D")), 0)
    unplaced, seats, pond = odds_by_rank(view, Knowledge.of(view), TableHabits.of(view).seats, Clues())["2"]
    assert (unplaced, *seats, pond) == pytest.approx((2, 0, 7 / 45, 38 / 45))


def test_only_a_card_drawn_since_a_go_fish_can_be_of_that_rank():
    game = Game(Rules(), 2, stacked("2C 2D 2H 5C 6C 7C 8C", "9D 3D 4D 5D 6D 7D 8D", "KC KD"))
    game.ask(0, 1, "2")
    game.ask(1, 0, "9")
    # The last Two is the card just drawn, or one of the 36 in the pond.
    assert candidate_asks(seat_view(game, 0), Clues())[Ask(1, "2")].catch == pytest.approx(1 / 37, rel=0.01)


def test_a_player_who_left_a_shown_rank_alone_probably_lacks_it():
    hands = "2C 3C 4C 5C 6C 7C 8C", "9D 9H TD JD QD KD AD", "9S TS JS QS KS AS 3D"
    game = Game(Rules(), 3, stacked(*hands, "KC QC JC"))
    game.ask(0, 2, "2")
    game.ask(1, 0, "9")
    game.ask(2, 0, "T")
    view = seat_view(game, 0)
    counted, read = (candidate_asks(view, trust) for trust in (Clues(), network_for(Rules(), 3).trust))
    assert read[Ask(1, "2")].catch < 0.7 * counted[Ask(1, "2")].catch
    assert read[Ask(1, "4")].catch > counted[Ask(1, "4")].catch


def test_passing_over_a_sure_catch_is_noticed():
    hands = "2C 3C 4C 5C 6C 7C 8C", "2D 9H TD JD QD KD AD", "9S TS JS QS KS AS 3D"
    game = Game(Rules(), 3, stacked(*hands, "KC QC JC 4D"))
    game.ask(0, 2, "2")
    game.ask(1, 2, "2")
    game.ask(2, 0, "T")
    before = TableHabits.of(seat_view(game, 0))
    game.ask(0, 1, "5")
    assert [habits.waits for habits in TableHabits.of(seat_view(game, 1)).seats] == [1, 0, 0]
    assert (before.seats[0].waits, before.seats[0].asked) == (0, {"2": 0})


@settings(max_examples=40)
@given(rank_rules, st.integers(2, 6), st.integers().map(Random))
def test_the_odds_never_rule_out_the_truth(rules, players, rng):
    game = Game(rules, players, shuffled(rules, rng))
    while not game.ending:
        features = candidate_asks(seat_view(game, game.active), network_for(rules, players).trust)
        for ask in seat_view(game, game.active).legal_asks():
            if any(card[0] == ask.rank for card in game.hands[ask.target]):
                assert 0 < features[ask].catch <= 1
        ask_at_random(game, rng)


@given(st.sampled_from(sorted(NETWORKS)), st.builds(Features, *[st.floats(0, 13)] * len(Features._fields)))
def test_a_score_is_that_of_plain_dot_products(name, features):
    network = NETWORKS[name]
    activations = np.maximum(0, np.array(network.hidden) @ features)
    expected = np.dot(network.linear, features) + activations @ network.output
    assert network.score(features) == pytest.approx(expected, abs=1e-9)


def test_it_takes_a_book_that_was_shown_long_ago():
    hands = "2C 3C 4C 9D 9H", "9C 5C 6C TC JC", "QC QD KC KD AC", "9S 7C 7D 8C 8D"
    game = Game(Rules(), 4, stacked(*hands, "AD AH 2D 3D 4D 5D"), first=1)
    game.ask(1, 0, "9")
    game.ask(1, 0, "J")
    game.ask(2, 0, "Q")
    game.ask(3, 0, "7")
    game.ask(0, 2, "2")
    game.ask(1, 0, "T")
    game.ask(2, 0, "K")
    assert hard_bot(seat_view(game, 3), Random(0)) == Ask(1, "9")
