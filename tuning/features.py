"""`game.bots.features` for the simulator's tables."""

import numpy as np
from numba import njit
from numpy import float64

from game.bots.features import ALMOST_ONE, LAST_DRAWS, Features
from game.bots.habits import MOST_WAITS
from game.rules import MAX_PLAYERS
from tuning.table import BOOK, MAX_RANKS, Table, candidates, discretion, passed, recency

FEATURES = len(Features._fields)
MAX_CHOICES = (MAX_PLAYERS - 1) * MAX_RANKS

CHOICES = np.dtype(
    [
        ("count", "i4"),
        ("target", "i4", (MAX_CHOICES,)),
        ("rank", "i4", (MAX_CHOICES,)),
        ("features", "f4", (MAX_CHOICES, FEATURES)),
        ("has_none", "f8", (MAX_PLAYERS,)),
    ],
    align=True,
)
"""The asks that the active seat could make."""


@njit(error_model="numpy")
def describe(table: Table, odds: np.record, choices: np.record) -> None:
    """Fill in the choices."""
    me, players, pond = table.active, table.players, table.pond
    late = 1 - pond / (table.ranks * BOOK)
    ranks_held = _count_ranks(table.held[me])
    table_waits = table_discreet = 0.0
    for seat in range(players):
        if seat != me:
            table_waits += min(table.waits[seat], MOST_WAITS) / (players - 1)
            table_discreet += discretion(table, seat) / (players - 1)
    choices.count = 0
    for rank in range(table.ranks):
        held, unplaced = table.held[me, rank], odds.unplaced[rank]
        if not held:
            continue
        in_pond, all_shown, all_candidates = odds.in_pond[rank], 0, 0
        none_in_pond = (1 - in_pond) ** unplaced
        for seat in range(players):
            all_candidates += candidates(table, seat, rank)
            if seat == me:
                choices.has_none[seat] = 1
            elif table.shown[seat, rank]:
                choices.has_none[seat] = 0
                all_shown += table.shown[seat, rank]
            else:
                choices.has_none[seat] = (1 - odds.with_seat[seat, rank]) ** unplaced
        secret = table.shown[me, rank] == 0
        for target in range(players):
            catch = 1 - choices.has_none[target]
            if target == me or not (catch or pond):
                continue
            shown = table.shown[target, rank]
            book = float64(held + shown == BOOK)
            if held + shown + unplaced == BOOK:
                book = odds.with_seat[target, rank] ** unplaced
            no_other_holder = 1.0
            for seat in range(players):
                if seat != target:
                    no_other_holder *= choices.has_none[seat]
            sure = catch > ALMOST_ONE
            features = Features(
                constant=1.0,
                late=late,
                last_draws=max(0.0, 1 - pond / LAST_DRAWS),
                dry=float64(pond == 0),
                odd_cards=pond % players / (players - 1),
                players=float64(players),
                lucky_draw=float64(table.lucky_draw),
                first_out=float64(table.first_out),
                turn_to_asked=float64(table.turn_to_asked * (players > 2)),
                ranks_held=float64(ranks_held),
                unknown_held=float64(table.unknown[me]),
                table_waits=table_waits,
                table_discreet=table_discreet,
                two_held=float64(held == 2),
                three_held=float64(held == 3),
                secret=float64(secret),
                secret_late=secret * late,
                unknown_of_rank=float64(held - table.shown[me, rank]),
                recency=recency(table, me, rank),
                own_candidates=float64(candidates(table, me, rank)),
                suspicion=candidates(table, me, rank) / (all_candidates + 1),
                unplaced=float64(unplaced),
                none_in_pond=none_in_pond,
                lucky=unplaced * in_pond / max(1, pond),
                distance=(target - me - 1) % players / (players - 1),
                target_unknown=float64(table.unknown[target]),
                target_ranks=float64(_count_ranks(table.shown[target])),
                target_waits=float64(min(table.waits[target], MOST_WAITS)),
                target_discreet=discretion(table, target),
                catch=catch,
                passed=float64(passed(table, target, rank)),
                book=book,
                sure=float64(sure),
                sure_none_in_pond=sure * none_in_pond,
                sure_in_pond=sure * unplaced * in_pond,
                target_shown=float64(shown),
                target_recency=recency(table, target, rank),
                other_shown=float64(all_shown - shown),
                other_holder=1 - no_other_holder,
                other_holder_catch=(1 - no_other_holder) * catch,
            )
            index = choices.count
            choices.target[index], choices.rank[index] = target, rank
            for column in range(FEATURES):
                choices.features[index, column] = features[column]
            choices.count += 1


@njit
def _count_ranks(cards: np.ndarray) -> int:
    total = 0
    for rank in range(MAX_RANKS):
        total += cards[rank] > 0
    return total
