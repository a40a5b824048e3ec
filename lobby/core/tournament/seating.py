"""Divides a round's players among tables, so that as few pairs as possible meet again.

The players are dealt out in order, and a local search then swaps pairs of them between tables. Sets of players are
bit masks, so that counting a player's repeats at a table is one operation. The search is bounded by a count of swaps
tried, not by time, so the same seed always gives the same seating.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate, permutations
from random import Random
from typing import TypeVar

T = TypeVar("T")

SWAPS_TRIED = 30_000
MEETINGS_COUNTED = 3
"""A pair that has met twice costs twice as much to seat together again, and so on up to this many."""


def table_sizes(players: int, most: int) -> list[int]:
    """As few tables as can be, of nearly equal size. Nobody sits alone, so a table of two may take a third."""
    tables = max(1, min(-(-players // most), players // 2))
    return [(players + table) // tables for table in reversed(range(tables))]


def mix(players: Sequence[T], most: int, earlier: Iterable[Sequence[T]], rng: Random) -> list[list[T]]:
    """Anyone may meet anyone. `earlier` has the tables of the rounds so far."""
    return _seat(rng.sample(players, len(players)), most, earlier, rng, neighbours_only=False)


def swiss(ranked: Sequence[T], most: int, earlier: Iterable[Sequence[T]], rng: Random) -> list[list[T]]:
    """Neighbours in the standings meet. To avoid a repeat, a player may move up or down one table."""
    return _seat(ranked, most, earlier, rng, neighbours_only=True)


def _seat(
    players: Sequence[T], most: int, earlier: Iterable[Sequence[T]], rng: Random, *, neighbours_only: bool
) -> list[list[T]]:
    sizes = table_sizes(len(players), most)
    search = _Search([table for table, size in enumerate(sizes) for _ in range(size)], _met(players, earlier))
    starts = [0, *accumulate(sizes)]
    budget, improved = SWAPS_TRIED, True
    while budget > 0 and improved and (repeating := search.repeating()):
        improved = not neighbours_only  # Mixing also makes swaps that gain nothing, so it never settles.
        for player in repeating if neighbours_only else rng.sample(repeating, len(repeating)):
            if neighbours_only:
                home = search.home[player]
                near = range(starts[max(home - 1, 0)], starts[min(home + 2, len(sizes))])
                partners = sorted(
                    (each for each in near if search.keeps_near(player, each)), key=lambda each: abs(each - player)
                )
            else:
                partners = rng.sample(range(len(players)), min(len(players), 32))
            improved |= search.swap_with_best(player, partners, least_gain=int(neighbours_only))
            if (budget := budget - len(partners) - 1) <= 0:
                break
    tables: list[list[T]] = [[] for _ in sizes]
    # Shuffled, since a table's order is its order of play.
    for number in rng.sample(range(len(players)), len(players)):
        tables[search.table_of[number]].append(players[number])
    return tables


def _met(players: Sequence[T], earlier: Iterable[Sequence[T]]) -> list[int]:
    """For each player, a mask in which each other player has a bit for each time that the two have met."""
    numbers, met = {player: number for number, player in enumerate(players)}, [0] * len(players)
    for table in earlier:
        for one, other in permutations([numbers[player] for player in table if player in numbers], 2):
            met[one] |= _bits(other) & (met[one] << 1) | 1 << other * MEETINGS_COUNTED
    return met


def _bits(player: int) -> int:
    return (1 << MEETINGS_COUNTED) - 1 << player * MEETINGS_COUNTED


class _Search:
    def __init__(self, table_of: list[int], met: list[int]) -> None:
        self.table_of, self.home = table_of, list(table_of)
        self._met, self._bits = met, list(map(_bits, range(len(met))))
        self._tables = [0] * (table_of[-1] + 1)
        for player, table in enumerate(table_of):
            self._tables[table] |= self._bits[player]

    def repeating(self) -> list[int]:
        return [player for player, table in enumerate(self.table_of) if self._met[player] & self._tables[table]]

    def keeps_near(self, one: int, other: int) -> bool:
        return abs(self.table_of[one] - self.home[other]) <= 1 and abs(self.table_of[other] - self.home[one]) <= 1

    def swap_with_best(self, player: int, partners: Iterable[int], least_gain: int) -> bool:
        """Make the first of the swaps that remove the most repeats, if it removes enough."""
        met, bits, tables, table_of = self._met, self._bits, self._tables, self.table_of
        own = tables[table_of[player]] ^ bits[player]
        repeats, best, best_gain = (met[player] & own).bit_count(), None, least_gain - 1
        for other in partners if repeats else ():
            if table_of[other] != table_of[player]:
                theirs = tables[table_of[other]] ^ bits[other]
                after = (met[player] & theirs).bit_count() + (met[other] & own).bit_count()
                if (gain := repeats + (met[other] & theirs).bit_count() - after) > best_gain:
                    best, best_gain = other, gain
        if best is not None:
            for each in (player, best):
                tables[table_of[each]] ^= bits[player] | bits[best]
            table_of[player], table_of[best] = table_of[best], table_of[player]
        return best is not None
