"""What the table can know for certain where asks name cards, and what the bots and reviews make of it."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.bots.hard_cards import catch_chances, hard_card_bot
from game.bots.simple import SimpleBot
from game.card_knowledge import CardKnowledge, set_of
from game.engine import Game
from game.knowledge import certainties
from game.record import record_of
from game.review import Counted, Guess, Shown, SureCatch, SureMiss, review
from game.rules import PRESETS, Rules
from game.view import Ask, seat_view
from tests.support.decks import ask_at_random, card_rules, shuffled, stacked, three_families


def after(*asks, game=None):
    game = game or three_families()
    for target, card in asks:
        game.ask(game.active, target, card)
    return game


def known(game):
    return certainties(seat_view(game, 0))


@settings(max_examples=60)
@given(card_rules, st.integers(2, 6), st.integers().map(Random))
def test_whatever_is_deduced_is_true_of_the_real_hands(rules, players, rng):
    game = Game(rules, players, shuffled(rules, rng))
    while not game.ending:
        view = seat_view(game, game.active)
        knowledge = CardKnowledge.of(view)
        for deduced in knowledge.deduce(), knowledge.deduce(view.seat, view.hand):
            for hand, real in zip(deduced.hands, map(set_of, game.hands), strict=True):
                assert not hand.shown & ~real
                assert not real & ~(hand.shown | hand.possible)
                assert hand.shown.bit_count() + len(hand.unknown) == real.bit_count()
                assert all(may_be & real & ~hand.shown for may_be in hand.one_of.values())
        if rng.random() < 0.5:
            game.ask(view.seat, *hard_card_bot(view, rng))
        else:
            ask_at_random(game, rng)


def test_nothing_is_known_after_the_deal():
    assert [(each.holds, each.lacks) for each in known(three_families())] == [({}, set())] * 3


def test_a_catch_shows_the_card_and_that_the_asker_has_another_of_its_family():
    asker, target, third = known(after((1, "4D")))
    assert (asker.holds, target.lacks, third.lacks) == ({"4D": 1, "4": 1}, {"4D"}, {"4D"})


def test_among_three_with_no_pond_a_miss_shows_who_has_the_card():
    asker, third, target = known(after((2, "4D")))
    assert (asker.lacks, target.lacks, third.holds) == ({"4D"}, {"4D"}, {"4D": 1})


def test_a_family_is_no_longer_known_to_be_held_once_a_card_of_it_is_given_up():
    assert "4" not in known(after((2, "4D"), (0, "4C")))[0].holds


def test_the_last_card_of_a_family_is_with_whoever_asked_for_the_other_three():
    assert known(after((1, "4D"), (1, "4H"), (1, "4S")))[0].holds == {"4C": 1, "4D": 1, "4H": 1}


@pytest.mark.parametrize(("lucky_draw", "lacks"), [(True, {"2H"}), (False, set())])
def test_a_draw_that_would_have_been_shown_if_lucky_is_not_the_card(lucky_draw, lacks):
    deck = stacked("2C 3C 4C 5C 6C 7C 8C", "2D 3D 4D 5D 6D 7D 8D", "KC")
    game = after((1, "2H"), game=Game(Rules(ask_for="card", lucky_draw=lucky_draw), 2, deck))
    assert [each.lacks for each in known(game)] == [lacks, {"2H"}]


def test_the_chances_of_a_card_add_up_to_one_over_the_hands():
    game = Game(PRESETS["families"], 5, shuffled(Rules(), rng := Random(1)))
    for _ in range(30):
        ask_at_random(game, rng)
    view = seat_view(game, game.active)
    chances = catch_chances(view, CardKnowledge.of(view))
    for card in view.rules.askable(view.hand):
        assert sum(chances[Ask(target, card)] for target in view.targets) == pytest.approx(1)


def test_hard_takes_a_book_that_it_has_counted():
    game = after((2, "2S"), (0, "6C"))
    assert {hard_card_bot(seat_view(game, 0), Random(seed)) for seed in range(9)} == {Ask(1, "2S")}


def test_medium_recalls_a_catch_a_miss_and_who_holds_a_family():
    chances = SimpleBot().chances(seat_view(after((1, "4D"), (2, "4H")), 2))
    assert (chances[Ask(0, "4D")], chances[Ask(0, "4H")]) == (1, 0)
    assert chances[Ask(0, "4C")] > chances[Ask(1, "4C")]


@pytest.mark.parametrize(
    ("ask", "person", "medium"),
    [
        ((0, "4D"), Shown(0, "caught"), Shown(0, "caught")),
        ((1, "4H"), Counted(), Guess()),
        ((0, "4H"), SureMiss(), Guess()),
        ((0, "4C"), Counted(), Guess(same_family=1)),
        ((0, "6C"), Guess(), Guess()),
    ],
)
def test_a_review_gives_the_fact_behind_an_ask_for_a_card(ask, person, medium):
    record = record_of(after((1, "4D"), (2, "4H"), ask), "ABC")
    assert [review(record, [None, None, level])[-1].reason for level in (None, "medium")] == [person, medium]


def test_a_guess_cites_the_ask_that_showed_the_family():
    assert review(record_of(after((2, "5H"), (2, "4D"), (0, "4C")), "ABC"), [None] * 3)[-1].reason == Guess(1)


def test_a_card_that_could_have_been_taken_is_missed_when_the_turn_is_lost():
    missed = review(record_of(after((1, "4D"), (2, "4H"), (0, "6C")), "ABC"), [None] * 3)[-1].missed
    assert SureCatch(0, "4D", Shown(0, "caught")) in missed
