"""Who sits with whom."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lobby.core.tournament.seating import mix, swiss, table_sizes


def repeats(tables):
    return sum(
        count - 1 for count in Counter(frozenset(pair) for table in tables for pair in combinations(table, 2)).values()
    )


@given(st.integers(2, 1000), st.integers(2, 6))
def test_tables_are_few_and_even_and_nobody_sits_alone(players, most):
    sizes = table_sizes(players, most)
    assert (sum(sizes), min(sizes) >= 2, max(sizes) - min(sizes) <= 1) == (players, True, True)
    if most == 2 and players % 2:
        assert sorted(sizes) == [2] * (players // 2 - 1) + [3]
    else:
        assert (max(sizes) <= most, (len(sizes) - 1) * most < players) == (True, True)


@pytest.mark.parametrize("seed", range(20))
def test_mix_seats_32_in_fours_for_five_rounds_with_no_pair_meeting_twice(seed):
    rng, earlier = Random(seed), []
    for _ in range(5):
        tables = mix(range(32), 4, earlier, rng)
        assert sorted(player for table in tables for player in table) == list(range(32))
        earlier += tables
    assert repeats(earlier) == 0


def test_mix_spreads_the_repeats_that_it_cannot_avoid():
    rng, earlier = Random(0), []
    for _ in range(6):
        earlier += mix(range(4), 2, earlier, rng)
    assert set(Counter(map(frozenset, earlier)).values()) == {2}


def test_swiss_seats_neighbours_and_moves_nobody_far_to_avoid_a_repeat():
    first = swiss(range(16), 2, [], Random(0))
    assert list(map(sorted, first)) == [[n, n + 1] for n in range(0, 16, 2)]
    second = swiss(range(16), 2, first, Random(0))
    assert repeats(first + second) == 0
    assert all(abs(player // 2 - number) <= 1 for number, table in enumerate(second) for player in table)
