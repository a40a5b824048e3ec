"""Plays games for a learner, and records each of its decisions.

The learner picks its asks by softmax over their scores, so it tries near-best ones too.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numba import njit

from tuning import critic
from tuning.features import CHOICES, FEATURES, MAX_CHOICES
from tuning.odds import CLUES, ODDS, add_errors
from tuning.simulator import PLAYER, blank, consider, decide, score
from tuning.table import BOOK, MAX_RANKS, NOBODY, Table, ask, deal

LEARNER = 0
"""Its index among the players."""
DECISIONS_A_GAME, CHOICES_A_GAME = 100, 2000
"""There is space to record this many on average, which is several times what games need."""


class Experience(NamedTuple):
    # A row for each decision
    table: np.ndarray
    seat: np.ndarray
    first_choice: np.ndarray
    chosen: np.ndarray
    """The rows of its first choice, and of the one that it took."""
    in_play: np.ndarray
    """Whether each rank had yet to be made a book."""
    # A row for each choice
    features: np.ndarray
    chance: np.ndarray
    rank: np.ndarray
    outcome: np.ndarray
    # A row for each true cell of `in_play`
    critic_inputs: np.ndarray
    # A row for each clue
    clue_errors: np.ndarray


def gather(
    tables: np.recarray, players: Sequence[np.record], seating: np.ndarray, rng: np.random.Generator
) -> Experience:
    """As `simulator.play`, with the learner in one seat of each table."""
    decisions, choices = len(tables) * DECISIONS_A_GAME, len(tables) * CHOICES_A_GAME
    log = Experience(
        *np.empty((4, decisions), np.int64),
        in_play=np.empty((decisions, MAX_RANKS), bool),
        features=np.empty((choices, FEATURES), np.float32),
        chance=np.empty(choices),
        rank=np.empty(choices, np.int8),
        outcome=np.empty(choices, np.int8),
        critic_inputs=np.empty((decisions * MAX_RANKS, critic.INPUTS), np.float32),
        clue_errors=np.zeros(CLUES),
    )
    bots, seed = np.array(players, PLAYER), rng.integers(2**31)
    decisions, choices, ranks = _gather(tables, bots, seating, blank(ODDS), blank(CHOICES), log, seed)
    lengths = [*[decisions] * 5, *[choices] * 4, ranks, CLUES]
    return Experience(*(array[:length] for array, length in zip(log, lengths, strict=True)))


@njit
def _gather(
    tables: np.recarray,
    players: np.ndarray,
    seating: np.ndarray,
    odds: np.record,
    choices: np.record,
    log: Experience,
    seed: int,
) -> tuple[int, int, int]:
    np.random.seed(seed)
    decision = row = rank_row = 0
    for number in range(len(tables)):
        table = tables[number]
        deal(table)
        while table.active != NOBODY:
            seat = table.active
            player = players[seating[number, seat]]
            is_full = decision == len(log.table) or row + MAX_CHOICES > len(log.chance)
            if seating[number, seat] != LEARNER or is_full:
                ask(table, *decide(table, player, odds, choices))
                continue
            consider(table, player, odds, choices)
            add_errors(table, odds, log.clue_errors)
            chosen = _sample(player, choices, log.chance[row : row + choices.count])
            log.table[decision], log.seat[decision] = number, seat
            log.first_choice[decision], log.chosen[decision] = row, row + chosen
            for index in range(choices.count):
                for column in range(FEATURES):
                    log.features[row, column] = choices.features[index, column]
                log.rank[row] = choices.rank[index]
                log.outcome[row] = _outcome(table, choices.target[index], choices.rank[index])
                row += 1
            opponent = players[seating[number, (seat + 1) % table.players]]
            for rank in range(MAX_RANKS):
                log.in_play[decision, rank] = rank < table.ranks and table.booked_by[rank] == NOBODY
                if log.in_play[decision, rank]:
                    critic.describe_rank(table, rank, opponent, log.critic_inputs[rank_row])
                    rank_row += 1
            decision += 1
            ask(table, choices.target[chosen], choices.rank[chosen])
    return decision, row, rank_row


@njit
def _sample(player: np.record, choices: np.record, chances: np.ndarray) -> int:
    """Fill in each choice's chance, and pick one by them."""
    for index in range(choices.count):
        chances[index] = score(player, choices, index)
    best = chances.max()
    for index in range(choices.count):
        chances[index] = np.exp(chances[index] - best)
    chances /= chances.sum()
    index, left = 0, np.random.random() - chances[0]
    while left > 0 and index < choices.count - 1:
        index += 1
        left -= chances[index]
    return index


@njit
def _outcome(table: Table, target: int, rank: int) -> int:
    """A number that is the same for two asks if they would draw, empty a hand and pass the turn alike."""
    seat, caught = table.active, table.held[target, rank]
    if caught:
        empties_own_hand = table.held[seat, rank] == table.hand_size[seat] == BOOK - caught
        return -1 - (caught == table.hand_size[target]) - 2 * empties_own_hand
    if table.lucky_draw and table.pond and table.deck[table.pond - 1] == rank:
        return seat
    return target if table.turn_to_asked else (seat + 1) % table.players
