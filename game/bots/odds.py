"""Estimates where the unplaced cards are: those that a seat neither holds nor knows to be in another hand.

The model is a matrix with a row for each unknown card in another hand, one for the pond, and a column per rank. A cell
is the chance that the card is of that rank, and is zero where the facts rule that out. Each row must add up to its
cards, and each column to the unplaced cards of its rank. Scaling rows and columns in turn (iterative proportional
fitting) comes close to that in a few rounds, for far less work than sampling deals.

A cell starts higher or lower according to its holder's `Clues`. A hand's newest card is the exception, since its holder
hasn't asked anything since drawing it.
"""

from collections.abc import Sequence
from itertools import accumulate
from math import exp
from operator import mul
from typing import NamedTuple

from game.bots.habits import Clues, Habits
from game.cards import Rank
from game.knowledge import Knowledge
from game.view import SeatView

ROUNDS = 4
"""More rounds win no more games."""


class RankOdds(NamedTuple):
    """Of one rank: how many cards are unplaced, and the chance that any one of them is with each seat or the pond."""

    unplaced: int
    seats: list[float]
    pond: float


class _Cells(NamedTuple):
    """Where one hand's rows cross one rank's column."""

    rank: Rank
    rows: int
    """How many of the hand's newest cards may be of the rank."""
    start: float
    """What each cell but the newest starts at."""


def odds_by_rank(view: SeatView, knowledge: Knowledge, habits: Sequence[Habits], trust: Clues) -> dict[Rank, RankOdds]:
    """`trust` has a weight for each clue."""
    seats = range(len(knowledge.hands))
    unplaced = knowledge.unplaced(view.seat, view.hand)
    columns = {rank: float(count) for rank, count in unplaced.items() if count}
    hands = {seat: _cells(knowledge, seat, habits[seat], list(columns), trust) for seat in seats if seat != view.seat}

    found = {rank: RankOdds(0, [0.0] * len(seats), 0.0) for rank in unplaced}
    for _ in range(ROUNDS if columns else 0):
        in_pond = view.pond / sum(columns.values())
        in_hands = {rank: [0.0] * len(seats) for rank in columns}
        for seat, cells in hands.items():
            if cells:
                newest, older = _row_scales(cells, columns, len(knowledge.hands[seat].unknown))
                for rank, rows, start in cells:
                    in_hands[rank][seat] = newest + start * older[rows - 1]
        totals = {rank: in_pond + sum(in_hands[rank]) for rank in columns}
        columns = {rank: unplaced[rank] / totals[rank] for rank in columns}
    for rank in columns:
        shares = [share / totals[rank] for share in in_hands[rank]]
        found[rank] = RankOdds(unplaced[rank], shares, in_pond / totals[rank])
    return found


def _cells(knowledge: Knowledge, seat: int, habits: Habits, ranks: list[Rank], trust: Clues) -> list[_Cells]:
    shown = knowledge.hands[seat].shown
    if_passed = exp(sum(map(mul, habits.clues_if_passed(), trust)))
    cells = []
    for rank in ranks:
        if rows := knowledge.candidates(seat, rank):
            if rank in shown:
                start = exp(sum(map(mul, habits.clues_if_shown(rank, shown[rank]), trust)))
            else:
                start = if_passed if rank in habits.passed else 1
            cells.append(_Cells(rank, rows, start))
    return cells


def _row_scales(cells: list[_Cells], columns: dict[Rank, float], cards: int) -> tuple[float, list[float]]:
    """The scale that brings a hand's newest row to 1, and running totals of the older rows' scales, from 0."""
    newest, ending_at = 0.0, [0.0] * cards
    for rank, rows, start in cells:
        newest += columns[rank]
        ending_at[rows - 1] += columns[rank] * start
    oldest_first = [1 / total for total in accumulate(ending_at[:0:-1])]
    return 1 / newest, list(accumulate(reversed(oldest_first), initial=0.0))
