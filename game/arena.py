"""Deals and plays a game between bots, and works out a share of the wins. `lobby.league` plays many on all cores."""

from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import NormalDist, fmean
from typing import NamedTuple

from game.bots import Bot
from game.cards import new_deck
from game.engine import Game
from game.rules import Rules
from game.view import Ask, SeatView, seat_view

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


def play(rules: Rules, bots: Sequence[Bot], rng: Random) -> Game:
    """One whole game, with the bots in seat order."""
    game = deal(rules, len(bots), rng)
    while (seat := game.active) is not None:
        game.ask(seat, *bots[seat](seat_view(game, seat), rng))
    return game


def win_share(shares: Sequence[float]) -> Share:
    """The mean, with Wilson's interval. That stays valid for few games or no losses; ties make it a little wide."""
    games, mean = len(shares), fmean(shares)
    z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
    centre = (games * mean + z**2 / 2) / (games + z**2)
    half_width = z * sqrt(games * mean * (1 - mean) + z**2 / 4) / (games + z**2)
    return Share(mean, max(0.0, centre - half_width), min(1.0, centre + half_width))
