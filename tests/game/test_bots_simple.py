"""SimpleBot, against values worked out from its formula."""

from collections import Counter
from random import Random

import pytest

from game.bots.simple import SimpleBot
from game.rules import Rules
from game.view import Ask, SawAsk, SawDraw, SeatView


def view_after(*history, book_size=4, books=()):
    """Seat 0 holds two Sevens and a King. It can't see 40 cards: hands of 4 and 10, and 26 in the pond."""
    rules = Rules(book_size=book_size)
    return SeatView(rules, 0, ("7C", "7D", "KC"), (3, 4, 10), ((), books, ()), 26, (1, 2), history)


def test_the_estimate_is_hand_size_times_the_rank_s_share_of_the_unseen_cards():
    assert SimpleBot().chances(view_after()) == pytest.approx(
        {Ask(1, "7"): 4 * 2 / 40, Ask(1, "K"): 4 * 3 / 40, Ask(2, "7"): 10 * 2 / 40, Ask(2, "K"): 10 * 3 / 40}
    )


def test_a_pair_on_the_table_is_no_longer_unseen():
    assert SimpleBot().chances(view_after(book_size=2, books=("K",)))[Ask(2, "K")] == pytest.approx(10 * 1 / 40)


@pytest.mark.parametrize("caught", [0, 1])
def test_it_remembers_that_the_asker_holds_the_rank_and_the_asked_player_does_not(caught):
    chances = SimpleBot().chances(view_after(SawAsk(1, 2, "K", caught)))
    assert (chances[Ask(1, "K")], chances[Ask(2, "K")]) == (1, 0)


def test_a_newer_ask_overrules_an_older_one():
    chances = SimpleBot().chances(view_after(SawAsk(1, 2, "K", 0), SawAsk(2, 1, "K", 1)))
    assert (chances[Ask(1, "K")], chances[Ask(2, "K")]) == (0, 1)


@pytest.mark.parametrize(("limit", "chance"), [(0, 0.3), (2, 0.3), (3, 1), (10**30, 1)])
def test_the_memory_limit_counts_asks_and_not_draws(limit, chance):
    draw = SawDraw(2, 1, "go_fish")
    view = view_after(SawAsk(1, 2, "K", 0), draw, SawAsk(2, 1, "3", 0), draw, SawAsk(1, 2, "4", 0), draw)
    assert SimpleBot(memory_limit=limit).chances(view)[Ask(1, "K")] == pytest.approx(chance)


def asks_made(bot, view):
    return Counter(bot(view, Random(seed)) for seed in range(1000))


def test_without_noise_it_asks_its_best():
    assert set(asks_made(SimpleBot(error_margin=0), view_after())) == {Ask(2, "K")}


def test_noise_sometimes_makes_it_ask_its_second_best():
    (best, _), (second, times) = asks_made(SimpleBot(), view_after()).most_common(2)
    assert (best, second) == (Ask(2, "K"), Ask(2, "7"))
    assert 130 < times < 230  # Two draws of deviation 0.2 close a gap of 0.25 about 19% of the time.


def test_estimates_above_one_are_clamped_and_so_tie():
    view = SeatView(Rules(), 0, ("7C", "7D", "KC"), (3, 5), ((), ()), 0, (1,), ())
    assert set(asks_made(SimpleBot(error_margin=0), view)) == {Ask(1, "7"), Ask(1, "K")}
