"""What each player's asks suggest, beyond what they prove.

Most players take a sure catch when they have one. So a player who misses while a rank is known to be in another hand
probably has none of it, and only the card that they then draw is in doubt. Good players do wait, though, so each
player's record of passing over sure catches is kept too.
"""

from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from game.cards import Rank
from game.rules import Rules
from game.view import Observer, SawAsk, Seen

MOST_WAITS = 3


class Clues(NamedTuple):
    """What suggests that a player's unknown cards are or aren't of a rank, or a weight for each."""

    # Somebody else had asked for the rank before the player's last miss.
    passed: float = 0
    passed_has_waited: float = 0
    passed_waits: float = 0
    passed_wait_rate: float = 0
    passed_early: float = 0
    passed_discreet: float = 0
    # The player has shown the rank, and may have more.
    shown: float = 0
    shown_two: float = 0
    shown_recency: float = 0
    shown_has_waited: float = 0
    shown_discreet: float = 0


class Habits(Struct):
    """How one player has asked so far."""

    misses: int = 0
    discreet_misses: int = 0
    """Misses for a rank that the player was already known to hold, which give nothing away."""
    waits: int = 0
    """How often the player is known to have passed over a sure catch."""
    asked: dict[Rank, int] = {}
    """The count of `misses` when the player last asked for each rank."""
    passed: frozenset[Rank] = frozenset()
    """The ranks that somebody had asked for before the player's last miss."""
    surprises: int = 0
    """How many of those ranks the player has turned out to hold since. The card drawn can explain only one."""

    def recency(self, rank: Rank) -> float:
        """1 if the player has asked for the rank since their last miss, falling with each miss, and 0 if never."""
        return 1 / (1 + self.misses - self.asked[rank]) if rank in self.asked else 0

    def discretion(self) -> float:
        return self.discreet_misses / (self.misses + 1)

    def clues_if_passed(self) -> Clues:
        return Clues(
            passed=1,
            passed_has_waited=self.waits > 0,
            passed_waits=min(self.waits, MOST_WAITS) / MOST_WAITS,
            passed_wait_rate=self.waits / (self.waits + self.misses + 1),
            passed_early=1 / (self.misses + 1),
            passed_discreet=self.discretion(),
        )

    def clues_if_shown(self, rank: Rank, count: int) -> Clues:
        return Clues(
            shown=1,
            shown_two=count == 2,
            shown_recency=self.recency(rank),
            shown_has_waited=self.waits > 0,
            shown_discreet=self.discretion(),
        )

    def turns_out_to_hold(self, rank: Rank) -> None:
        if rank in self.passed:
            self.surprises += 1
            self.waits += self.surprises > 1


class TableHabits(Observer):
    """Each seat's habits. They mean something only where a book is four cards and an ask names a rank."""

    def __init__(self, rules: Rules, players: int) -> None:
        self.seats = [Habits() for _ in range(players)]
        self._holders: dict[Rank, frozenset[int]] = {}
        """Who is known to hold each rank that has been asked for."""

    def copy(self) -> Self:
        twin = super().copy()
        twin.seats = [replace(habits, asked=habits.asked.copy()) for habits in self.seats]
        twin._holders = self._holders.copy()
        return twin

    def see(self, seen: Seen) -> None:
        if not isinstance(seen, SawAsk):
            return
        asker, holders = self.seats[seen.asker], self._holders.get(seen.rank, frozenset())
        asker.asked[seen.rank] = asker.misses
        if seen.asker not in holders:
            asker.turns_out_to_hold(seen.rank)
        if not seen.caught:
            asker.misses += 1
            asker.discreet_misses += seen.asker in holders
            asker.waits += any(len(seats) > 1 and seen.asker in seats for seats in self._holders.values())
            asker.passed, asker.surprises = frozenset(self._holders), 0
        elif seen.target not in holders:
            self.seats[seen.target].turns_out_to_hold(seen.rank)
        self._holders[seen.rank] = (holders | {seen.asker}) - {seen.target}
