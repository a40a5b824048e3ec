"""Measures one bot against copies of another, with each deal played from every seat."""

from statistics import NormalDist

import numpy as np

from game.arena import CONFIDENCE, Share
from game.rules import MAX_PLAYERS, Rules
from tuning.pool import Opponent, at_table
from tuning.simulator import as_player, play, win_shares
from tuning.table import new_tables


def measure(bot: Opponent, opponent: Opponent, rules: Rules, players: int, games: int, seed: int) -> Share:
    """The bot's win share. The same rules, size and seed give the same deals."""
    rng = np.random.default_rng([1, seed])  # Training never starts a seed with 1, so it gets other deals.
    tables = new_tables(games // players, rules, players, rng).repeat(players)
    own_seats = np.arange(len(tables)) % players
    seating = (np.arange(MAX_PLAYERS) != own_seats[:, None]).astype(np.int64)
    both = [as_player(at_table(each, rules, players)) for each in (bot, opponent)]
    play(tables, both, seating, rng)
    # The games of one deal aren't independent, so the deal is the unit.
    by_deal = win_shares(tables, own_seats).reshape(-1, players).mean(axis=1)
    error = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) * by_deal.std(ddof=1) / len(by_deal) ** 0.5
    return Share(by_deal.mean(), by_deal.mean() - error, by_deal.mean() + error)
