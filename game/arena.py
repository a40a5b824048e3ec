"""What measuring a bot takes: a shuffled deal, an opponent that asks at random, and a share of the wins."""

from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import NormalDist, fmean
from typing import NamedTuple

from game.cards import new_deck
from game.engine import Game
from game.rules import Rules
from game.view import Ask, SeatView

CONFIDENCE = 0.95


class Share(NamedTuple):
    mean: float
    low: float
    high: float


def at_random(view: SeatView, rng: Random) -> Ask:
    """A model of a small child, who knows the rules and nothing more."""
    return rng.choice(view.legal_asks())


def deal(rules: Rules, players: int, rng: Random, first: int = 0) -> Game:
    deck = new_deck(rules.ranks)
    rng.shuffle(deck)
    return Game(rules, players, deck, first)


def win_share(shares: Sequence[float]) -> Share:
    """The mean, with Wilson's interval. That stays valid for few games or no losses; ties make it a little wide."""
    games, mean = len(shares), fmean(shares)
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    centre = (games * mean + z**2 / 2) / (games + z**2)
    half_width = z * sqrt(games * mean * (1 - mean) + z**2 / 4) / (games + z**2)
    return Share(mean, max(0.0, centre - half_width), min(1.0, centre + half_width))
