"""Who plays whom, in which seats, on which deals."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, count, permutations
from math import ceil, comb
from random import Random
from typing import NamedTuple

from lobby.clients.league.seeds import derive

LONGEST_MATCH = 20
"""Games. Longer matches import the competitors less often, and shorter ones share out better among the cores."""


class Match(NamedTuple):
    """The seats don't change within a match, so a competitor with a memory never meets a deal twice."""

    seats: tuple[int, ...]
    """The competitor in each seat."""
    deals: range


def one_table(competitors: int, games: int) -> list[Match]:
    """Everyone sits together, in the order entered, and moves one seat along to play the same deals again."""
    deals, over = divmod(games, competitors)
    return [
        Match(seats, range(start, min(start + LONGEST_MATCH, end)))
        for start in range(0, deals + 1, LONGEST_MATCH)
        for turn, seats in enumerate(_rotations(range(competitors)))
        if start < (end := deals + (turn < over))
    ]


def games_each(competitors: int, table_size: int, wanted: int) -> int:
    """The fewest games, from `wanted` up, that give everyone as many as the others, and as many in every seat."""
    return next(each for each in count(ceil(wanted / table_size)) if each * competitors % table_size == 0) * table_size


def round_robin(competitors: Sequence[int], table_size: int, games: int, seed: int) -> list[Match]:
    """Every possible table plays as many deals as the others, and what is left over is spread as evenly as it goes."""
    rng = Random(derive(seed, "schedule"))
    deals = games_each(len(competitors), table_size, games) // table_size
    cycles, left_over = divmod(deals, comb(len(competitors) - 1, table_size - 1))
    tables = Counter(dict.fromkeys(combinations(competitors, table_size), cycles) if cycles else {})
    tables.update(_spread(competitors, table_size, left_over, rng))
    matches, first = [], 0
    for table, total in tables.items():
        for start in range(0, total, LONGEST_MATCH):
            numbers = range(first + start, first + min(start + LONGEST_MATCH, total))
            order = rng.sample(table, table_size)  # It matters who is on your left.
            matches += [Match(seats, numbers) for seats in _rotations(order)]
        first += total
    rng.shuffle(matches)  # Neighbours in the list run at once, and a competitor needs a process in each.
    return matches


def _rotations(table: Sequence[int]) -> list[tuple[int, ...]]:
    return [tuple(table[seat - turn] for seat in range(len(table))) for turn in range(len(table))]


def _spread(competitors: Sequence[int], table_size: int, deals: int, rng: Random) -> Iterator[tuple[int, ...]]:
    """Tables that give everyone `deals` deals. A seat goes to whoever has played least, and met the table least."""
    played: Counter[int] = Counter()
    met: Counter[tuple[int, ...]] = Counter()
    for _ in range(len(competitors) * deals // table_size):
        table: list[int] = []
        waiting = rng.sample(competitors, len(competitors))
        while len(table) < table_size:
            table.append(min(waiting, key=lambda each: (played[each], sum(met[each, other] for other in table))))
            waiting.remove(table[-1])
        played.update(table)
        met.update(permutations(table, 2))
        yield tuple(sorted(table))
