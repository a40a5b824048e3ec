"""`game.bots.odds` for the simulator's tables, and how far off the odds turn out to be."""

import numpy as np
from numba import njit
from numpy import float64

from game.bots.habits import MOST_WAITS, Clues
from game.bots.odds import ROUNDS
from game.rules import MAX_PLAYERS
from tuning.table import BOOK, DECK, MAX_RANKS, NOBODY, Table, candidates, discretion, passed, recency

CLUES = len(Clues._fields)
ODDS = np.dtype(
    [
        ("unplaced", "i4", (MAX_RANKS,)),
        ("with_seat", "f8", (MAX_PLAYERS, MAX_RANKS)),
        ("in_pond", "f8", (MAX_RANKS,)),
        # Space to work in
        ("start", "f8", (MAX_PLAYERS, MAX_RANKS)),
        ("columns", "f8", (MAX_RANKS,)),
        ("rows", "f8", (DECK + 1,)),
    ],
    align=True,
)


@njit(error_model="numpy")
def fit(table: Table, trust: np.ndarray, odds: np.record) -> None:
    """Fill in the odds as the active seat sees them."""
    me, ranks = table.active, table.ranks
    for rank in range(ranks):
        unplaced = BOOK - table.held[me, rank] + table.shown[me, rank]
        for seat in range(table.players):
            unplaced -= table.shown[seat, rank]
        odds.columns[rank] = odds.unplaced[rank] = unplaced if table.booked_by[rank] == NOBODY else 0
    for seat in range(table.players):
        if seat != me:
            if_passed = _weigh(_clues_if_passed(table, seat), trust)
            for rank in range(ranks):
                if table.shown[seat, rank]:
                    odds.start[seat, rank] = _weigh(_clues_if_shown(table, seat, rank), trust)
                else:
                    odds.start[seat, rank] = if_passed if passed(table, seat, rank) else 1

    for _ in range(ROUNDS):
        all_columns = 0.0
        for rank in range(ranks):
            all_columns += odds.columns[rank]
        for seat in range(table.players):
            _scale_rows(table, odds, seat, 0 if seat == me else table.unknown[seat])
        in_pond = table.pond / all_columns if table.pond else 0.0
        for rank in range(ranks):
            total = in_pond
            for seat in range(table.players):
                total += odds.with_seat[seat, rank]
            scale = 1 / total if odds.unplaced[rank] else 0.0
            odds.columns[rank], odds.in_pond[rank] = odds.unplaced[rank] * scale, in_pond * scale
            for seat in range(table.players):
                odds.with_seat[seat, rank] *= scale


@njit
def add_errors(table: Table, odds: np.record, errors: np.ndarray) -> None:
    """Add to each clue how many more cards there were than the odds expected, wherever the clue applied.

    Raising the trust in each clue by its error fits the odds to the truth, as in Poisson regression.
    """
    for seat in range(table.players):
        for rank in range(table.ranks):
            shown = table.shown[seat, rank]
            if seat != table.active and candidates(table, seat, rank) > 1 and (shown or passed(table, seat, rank)):
                error = table.held[seat, rank] - shown - odds.unplaced[rank] * odds.with_seat[seat, rank]
                clues = _clues_if_shown(table, seat, rank) if shown else _clues_if_passed(table, seat)
                for index in range(CLUES):
                    errors[index] += error * clues[index]


@njit(error_model="numpy")
def _scale_rows(table: Table, odds: np.record, seat: int, cards: int) -> None:
    """Scale the row of each unknown card to 1, and add up each rank's cells. Row 1 is the newest card."""
    rows, newest = odds.rows, 0.0
    for row in range(cards + 1):
        rows[row] = 0
    for rank in range(table.ranks):
        count = min(cards, candidates(table, seat, rank))
        if count:
            newest += odds.columns[rank]
            rows[count] += odds.columns[rank] * odds.start[seat, rank]
    for row in range(cards - 1, 1, -1):
        rows[row] += rows[row + 1]
    rows[1] = 0
    for row in range(2, cards + 1):
        rows[row] = rows[row - 1] + 1 / rows[row]
    for rank in range(table.ranks):
        count = min(cards, candidates(table, seat, rank))
        odds.with_seat[seat, rank] = 1 / newest + odds.start[seat, rank] * rows[count] if count else 0


@njit(fastmath=True)
def _weigh(clues: Clues, trust: np.ndarray) -> float:
    total = 0.0
    for index in range(CLUES):
        total += clues[index] * trust[index]
    return np.exp(total) if total else 1.0


@njit
def _clues_if_passed(table: Table, seat: int) -> Clues:
    waits, misses = table.waits[seat], table.misses[seat]
    has_waited, capped, rate = float64(waits > 0), min(waits, MOST_WAITS) / MOST_WAITS, waits / (waits + misses + 1)
    return Clues(1.0, has_waited, capped, rate, 1 / (misses + 1), discretion(table, seat), 0.0, 0.0, 0.0, 0.0, 0.0)


@njit
def _clues_if_shown(table: Table, seat: int, rank: int) -> Clues:
    two, has_waited = float64(table.shown[seat, rank] == 2), float64(table.waits[seat] > 0)
    return Clues(
        0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 1.0, two, recency(table, seat, rank), has_waited, discretion(table, seat)
    )
