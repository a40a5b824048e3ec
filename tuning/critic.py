"""What the critic sees. It predicts who will get each rank's book, and unlike a player it sees every hand.

It is used only in training, to tell a good ask from a lucky one. Judging each rank apart gives it thirteen results to
learn from in every game.
"""

import numpy as np
from numba import njit
from numpy import float64

from game.bots.features import LAST_DRAWS
from tuning.table import BOOK, NEVER, Table, candidates

INPUTS = 36


@njit(error_model="numpy")
def describe_rank(table: Table, rank: int, opponent: np.record, row: np.ndarray) -> None:
    """A rank from the side of the active seat, and the kind of player on its left."""
    me, players, pond = table.active, table.players, table.pond
    held, shown = table.held[me, rank], table.shown[me, rank]
    theirs = their_shown = holders = secret_holders = their_cards = their_unknown = rival = 0
    for offset in range(players - 1, 0, -1):
        seat = (me + offset) % players
        count = table.held[seat, rank]
        theirs += count
        their_shown += table.shown[seat, rank]
        holders += count > 0
        secret_holders += count > 0 and not table.shown[seat, rank]
        their_cards += table.hand_size[seat]
        their_unknown += table.unknown[seat]
        if offset == players - 1 or count >= table.held[rival, rank]:
            rival = seat  # Whoever has most of the rank, and plays soonest.
    in_pond = BOOK - held - theirs
    of_rank = (
        1.0,
        float64(held == 1),
        float64(held == 2),
        float64(held == 3),
        float64(shown > 0),
        float64(held - shown),
        float64(theirs == 1),
        float64(theirs == 2),
        float64(theirs == 3),
        float64(their_shown > 0),
        float64(theirs - their_shown),
        float64(held > 0 and their_shown > 0),
        float64(held > 0 and theirs > 0),
        float64(in_pond == 0),
        in_pond / max(1, pond),
        float64(holders),
        float64(secret_holders),
        (rival - me - 1) % players / (players - 1),
        float64(candidates(table, me, rank)),
        float64(candidates(table, rival, rank)),
        float64(table.asked[rival, rank] != NEVER and table.asked[rival, rank] == table.misses[rival] - 1),
    )
    of_table = (
        pond / (table.ranks * BOOK),
        max(0.0, 1 - pond / LAST_DRAWS),
        float64(pond == 0),
        pond % players / (players - 1),
        float64(table.hand_size[me]),
        float64(table.unknown[me]),
        their_cards / (players - 1),
        their_unknown / (players - 1),
        table.waits[rival] / (table.misses[rival] + 1),
        1 / players,
        float64(table.lucky_draw),
        float64(table.first_out),
        float64(table.turn_to_asked * (players > 2)),
        float64(opponent.is_simple),
        float64(opponent.units > 0),
    )
    for column, value in enumerate(of_rank + of_table):
        row[column] = value
