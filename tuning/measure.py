"""Measures one bot against copies of another, with each deal played from every seat."""

from statistics import NormalDist

import numpy as np

from game.arena import CONFIDENCE, Share
from game.rules import MAX_PLAYERS, Rules
from tuning.pool import Opponent, at_table
from tuning.simulator import as_player, play, win_shares
from tuning.table import new_tables


class Match:
    """Tables that are ready to be dealt. The same rules, size and seed give any two bots the same deals."""

    def __init__(self, bot: Opponent, opponent: Opponent, rules: Rules, players: int, games: int, seed: int) -> None:
        self.rng = np.random.default_rng([1, seed])  # Training never starts a seed with 1, so it gets other deals.
        self.tables = new_tables(games // players, rules, players, self.rng).repeat(players)
        self.seats = np.arange(len(self.tables)) % players
        """The bot's seat at each table."""
        self.seating = (np.arange(MAX_PLAYERS) != self.seats[:, None]).astype(np.int64)
        self.players = [as_player(at_table(each, rules, players)) for each in (bot, opponent)]

    def play(self, *, peeks_below: int = 0) -> np.ndarray:
        """The bot's win share on each deal. It sees every hand once the pond has fewer cards than `peeks_below`."""
        self.players[0].peeks_below = peeks_below
        play(self.tables, self.players, self.seating, self.rng)
        return win_shares(self.tables, self.seats).reshape(-1, self.tables.players[0]).mean(axis=1)


def estimate(by_deal: np.ndarray) -> Share:
    """The mean and its interval. The games of one deal aren't independent, so the deal is the unit."""
    error = NormalDist().inv_cdf((1 + CONFIDENCE) / 2) * by_deal.std(ddof=1) / len(by_deal) ** 0.5
    return Share(by_deal.mean(), by_deal.mean() - error, by_deal.mean() + error)
