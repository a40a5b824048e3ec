"""Adds up games: each competitor's wins and forfeits, how each pair did, and who is retired."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import permutations
from math import fsum

from game.arena import Share, win_share
from lobby.clients.league.referee import Played

MOST_TIMEOUTS = 3
"""Each one costs the whole time limit, so a competitor is retired at this many, however well it does otherwise."""
MOST_FAILURES = 10
"""A competitor is retired at this many failures of any kind, if they are also more than half of its games."""


@dataclass
class Tally:
    shares: list[float] = field(default_factory=list)
    forfeits: int = 0
    timeouts: int = 0
    retired: bool = False
    asks: int = 0
    cpu_seconds: float = 0

    @property
    def games(self) -> int:
        return len(self.shares)

    @property
    def wins(self) -> float:
        """Rounded, so that three thirds equal one."""
        return round(fsum(self.shares), 6)

    @property
    def share(self) -> Share | None:
        return win_share(self.shares) if self.shares else None

    @property
    def keeps_timing_out(self) -> bool:
        return self.timeouts >= MOST_TIMEOUTS

    @property
    def keeps_failing(self) -> bool:
        return self.keeps_timing_out or (self.forfeits >= MOST_FAILURES and self.forfeits > self.games / 2)


class Standings:
    def __init__(self, competitors: int) -> None:
        self.tallies = [Tally() for _ in range(competitors)]
        self.head_to_head: defaultdict[tuple[int, int], list[float]] = defaultdict(list)
        """For each game that a pair shared: 1 if the first finished ahead of the second, and a half for a tie."""
        self.lengths: list[int] = []

    def add(self, played: Played) -> None:
        self.lengths.append(len(played.game.moves))
        for seat, share in enumerate(played.shares()):
            tally, failure = self.tallies[played.seats[seat]], played.forfeits.get(seat)
            tally.shares.append(share)
            tally.forfeits += seat in played.forfeits
            tally.timeouts += failure is not None and failure.kind == "timeout"
            tally.asks += len(played.cpu_seconds[seat])
            tally.cpu_seconds += sum(played.cpu_seconds[seat])
        for (first, score), (other, other_score) in permutations(zip(played.seats, played.scores(), strict=True), 2):
            self.head_to_head[first, other].append(0.5 if score == other_score else float(score > other_score))

    def ranking(self) -> list[tuple[int, int]]:
        """Each competitor's rank and number, best first. Equals share a rank, and one that never played comes last."""
        keys = [(tally.wins, tally.games) for tally in self.tallies]
        return sorted((1 + sum(other > key for other in keys), competitor) for competitor, key in enumerate(keys))
