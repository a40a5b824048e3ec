"""Estimates where the unplaced cards are: those that a seat neither holds nor knows to be in another hand.

The model is a matrix with a row for each unknown card in another hand, one for the pond, and a column per rank. A cell
is the chance that the card is of that rank, and is zero where the facts rule that out. Each row must add up to its
cards, and each column to the unplaced cards of its rank. Scaling rows and columns in turn (iterative proportional
fitting) comes close to that in a few rounds, for far less work than sampling deals.
"""

from typing import NamedTuple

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


def odds_by_rank(view: SeatView, knowledge: Knowledge) -> dict[Rank, RankOdds]:
    seats = range(len(knowledge.hands))
    unplaced = knowledge.unplaced(view.seat, view.hand)
    columns = {rank: float(count) for rank, count in unplaced.items() if count}
    rows = [(seat, row) for seat in seats if seat != view.seat for row in _rows(knowledge, seat, list(columns))]

    found = {rank: RankOdds(0, [0.0] * len(seats), 0.0) for rank in unplaced}
    for _ in range(ROUNDS if columns else 0):
        in_pond = view.pond / sum(columns.values())
        in_hands = {rank: [0.0] * len(seats) for rank in columns}
        for seat, row in rows:
            scale = 1 / sum([columns[rank] for rank in row])
            for rank in row:
                in_hands[rank][seat] += scale
        totals = {rank: in_pond + sum(in_hands[rank]) for rank in columns}
        columns = {rank: unplaced[rank] / totals[rank] for rank in columns}
    for rank in columns:
        shares = [share / totals[rank] for share in in_hands[rank]]
        found[rank] = RankOdds(unplaced[rank], shares, in_pond / totals[rank])
    return found


def _rows(knowledge: Knowledge, seat: int, ranks: list[Rank]) -> list[list[Rank]]:
    """The ranks that each of a seat's unknown cards may be, newest card first."""
    candidates = [(rank, knowledge.candidates(seat, rank)) for rank in ranks]
    return [[rank for rank, count in candidates if age < count] for age in range(len(knowledge.hands[seat].unknown))]
