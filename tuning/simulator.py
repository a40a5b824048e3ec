"""Plays many games fast, between bots that are networks or SimpleBots."""

from collections.abc import Sequence

import numpy as np
from numba import njit

from game.bots.network import Network
from game.bots.simple import SimpleBot
from tuning.features import CHOICES, FEATURES, describe
from tuning.odds import CLUES, ODDS, fit
from tuning.table import BOOK, NEVER, NOBODY, Table, ask, deal

MAX_UNITS = 64
PLAYER = np.dtype(
    [
        # A Network
        ("units", "i4"),
        ("linear", "f4", (FEATURES,)),
        ("hidden", "f4", (MAX_UNITS, FEATURES)),
        ("output", "f4", (MAX_UNITS,)),
        ("trust", "f8", (CLUES,)),
        # Or a SimpleBot
        ("is_simple", "i4"),
        ("memory_limit", "i4"),
        ("error_margin", "f8"),
    ],
    align=True,
)


def blank(layout: np.dtype) -> np.record:
    return np.zeros(1, layout).view(np.recarray)[0]


def as_player(bot: Network | SimpleBot) -> np.record:
    player = blank(PLAYER)
    if isinstance(bot, SimpleBot):
        player.is_simple, player.memory_limit, player.error_margin = True, bot.memory_limit, bot.error_margin
        return player
    player.linear, player.trust, player.units = bot.linear, bot.trust, len(bot.hidden)
    if bot.hidden:
        player.hidden[: player.units], player.output[: player.units] = bot.hidden, bot.output
    return player


def play(tables: np.recarray, players: Sequence[np.record], seating: np.ndarray, rng: np.random.Generator) -> None:
    """Play each table to its end. `seating` has a row for each table, which gives each seat's index in `players`."""
    _play(tables, np.array(players, PLAYER), seating, blank(ODDS), blank(CHOICES), rng.integers(2**31))


def win_shares(tables: np.recarray, seats: np.ndarray) -> np.ndarray:
    """The given seat's part of the win at each finished table."""
    books = (tables.booked_by[:, :, None] == np.arange(tables.players.max())).sum(axis=1)
    winners = (books == books.max(axis=1, keepdims=True)) & (books > 0)
    return winners[np.arange(len(tables)), seats] / np.maximum(1, winners.sum(axis=1))


@njit
def _play(
    tables: np.recarray, players: np.ndarray, seating: np.ndarray, odds: np.record, choices: np.record, seed: int
) -> None:
    for number in range(len(tables)):
        table = tables[number]
        np.random.seed(seed + number)  # Two bots that are compared then meet the same luck for as long as they agree.
        deal(table)
        while table.active != NOBODY:
            ask(table, *decide(table, players[seating[number, table.active]], odds, choices))


@njit
def decide(table: Table, player: np.record, odds: np.record, choices: np.record) -> tuple[int, int]:
    """The target and the rank. `odds` and `choices` are space to work in."""
    if player.is_simple:
        return _simple_ask(table, player)
    consider(table, player, odds, choices)
    best, chosen, ties = -np.inf, 0, 0
    for index in range(choices.count):
        total = score(player, choices, index)
        if total > best:
            best, chosen, ties = total, index, 1
        elif total == best:
            ties += 1
            if np.random.random() * ties < 1:
                chosen = index
    return choices.target[chosen], choices.rank[chosen]


@njit
def consider(table: Table, player: np.record, odds: np.record, choices: np.record) -> None:
    fit(table, player.trust, odds)
    describe(table, odds, choices)


@njit(fastmath=True)
def score(player: np.record, choices: np.record, index: int) -> float:
    """As `Network.score`."""
    total = np.float32(0)
    for column in range(FEATURES):
        total += choices.features[index, column] * player.linear[column]
    for unit in range(player.units):
        activation = np.float32(0)
        for column in range(FEATURES):
            activation += choices.features[index, column] * player.hidden[unit, column]
        total += max(activation, np.float32(0)) * player.output[unit]
    return np.float64(total)


@njit
def _simple_ask(table: Table, player: np.record) -> tuple[int, int]:
    me = table.active
    best, chosen = (-1.0, 0.0), (0, 0)
    for rank in range(table.ranks):
        for target in range(table.players):
            if table.held[me, rank] and target != me and (table.hand_size[target] or table.pond):
                noisy = simple_chance(table, player, target, rank) + np.random.normal(0, player.error_margin)
                key = (min(1.0, max(0.0, noisy)), np.random.random())
                if key > best:
                    best, chosen = key, (target, rank)
    return chosen


@njit
def simple_chance(table: Table, player: np.record, target: int, rank: int) -> float:
    """As `SimpleBot.chances`."""
    me, heard_at = table.active, table.heard_at[target, rank]
    if heard_at != NEVER and heard_at >= table.asks - player.memory_limit:
        return np.float64(table.heard_holds[target, rank])
    return (
        table.hand_size[target]
        * (BOOK - table.held[me, rank])
        / (table.pond + table.hand_size.sum() - table.hand_size[me])
    )
