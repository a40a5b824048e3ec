"""Who plays whom, and in which seats."""

from collections import Counter, defaultdict
from itertools import combinations

import pytest

from lobby.clients.league.schedule import games_each, one_table, round_robin


def games_of(matches):
    return [(match.seats, deal) for match in matches for deal in match.deals]


@pytest.mark.parametrize("wanted", [1, 25, 200])
@pytest.mark.parametrize(("entries", "size"), [(2, 2), (3, 2), (10, 2), (31, 2), (7, 3), (10, 4), (6, 6), (30, 6)])
def test_everyone_plays_as_many_games_and_each_of_its_deals_from_every_seat(entries, size, wanted):
    games = games_of(round_robin(range(entries), size, wanted, 0))
    each = games_each(entries, size, wanted)
    assert wanted <= each < wanted + size**2
    assert Counter(entry for seats, _ in games for entry in seats) == dict.fromkeys(range(entries), each)
    sat = defaultdict(list)
    for seats, deal in games:
        for seat, entry in enumerate(seats):
            sat[entry, deal].append(seat)
    assert all(sorted(seats) == list(range(size)) for seats in sat.values())


@pytest.mark.parametrize(
    ("entries", "size", "wanted", "most_apart"), [(10, 2, 180, 0), (10, 2, 200, 1), (12, 4, 400, 3)]
)
def test_every_pair_shares_about_as_many_deals(entries, size, wanted, most_apart):
    tables = {deal: sorted(seats) for seats, deal in games_of(round_robin(range(entries), size, wanted, 0))}
    met = Counter(pair for table in tables.values() for pair in combinations(table, 2))
    deals = [met[pair] for pair in combinations(range(entries), 2)]
    assert max(deals) - min(deals) <= most_apart


@pytest.mark.parametrize("games", [1, 7, 60, 61, 1000])
def test_the_arena_plays_exactly_the_games_asked_for_in_the_order_entered(games):
    played = games_of(one_table(3, games))
    assert len(set(played)) == len(played) == games
    seatings = Counter(seats for seats, _ in played)
    assert set(seatings) <= {(0, 1, 2), (2, 0, 1), (1, 2, 0)}
    assert max(seatings.values()) <= games // 3 + 1
