"""The tables that each network is trained at, and the opponents that it meets there."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from msgspec.structs import replace
from numpy.random import Generator

from game.bots.network import Network
from game.bots.simple import SimpleBot
from game.rules import Rules
from tuning import pool

Tables: TypeAlias = Callable[[Generator], tuple[Rules, int]]
"""Draws the rules and the number of players for a group of tables."""


def two_players(rng: Generator) -> tuple[Rules, int]:
    return replace(_small_changes(rng), ends="first_out" if rng.random() < 0.12 else "all_books"), 2


def more_players(rng: Generator) -> tuple[Rules, int]:
    return _small_changes(rng), int(rng.choice([3, 4, 5, 6], p=[0.2, 0.6, 0.1, 0.1]))


def no_lucky_draw(rng: Generator) -> tuple[Rules, int]:
    rules, players = two_players(rng)
    return replace(rules, lucky_draw=False), players


def first_out(rng: Generator) -> tuple[Rules, int]:
    rules, players = more_players(rng)
    return replace(rules, ends="first_out"), players


def turn_to_asked(rng: Generator) -> tuple[Rules, int]:
    rules, players = (first_out if rng.random() < 0.2 else more_players)(rng)
    return replace(rules, after_miss="asked"), players


def no_pond(rng: Generator) -> tuple[Rules, int]:
    rules, players = (first_out if rng.random() < 0.2 else more_players)(rng)
    return replace(rules, pond=False, after_miss="asked" if rng.random() < 0.4 else "left"), players


TABLES: dict[str, Tables] = {
    tables.__name__: tables for tables in (two_players, no_lucky_draw, more_players, first_out, turn_to_asked, no_pond)
}


def _small_changes(rng: Generator) -> Rules:
    return Rules(
        ranks=int(rng.integers(6, 13)) if rng.random() < 0.12 else 13,
        lucky_draw=rng.random() > 0.2,
        refill=int(rng.integers(2, 8)) if rng.random() < 0.08 else 1,
    )


def opponent(versions: Sequence[Network], rng: Generator, more_medium: float = 0) -> Network | SimpleBot:
    """`versions` are the learner's own so far, oldest first. `more_medium` of the draws go straight to medium."""
    if more_medium and rng.random() < more_medium:
        return pool.medium
    chances = [
        (0.15, pool.medium),
        (0.08, pool.most_held),
        (0.04, pool.any_rank),
        (0.12, pool.counter),
        (0.04, pool.hider),
        (0.2, _blend(rng)),
        (0.1, versions[rng.integers(len(versions))]),
        (0.27, versions[-1]),
    ]
    return chances[rng.choice(len(chances), p=[chance for chance, _ in chances])][1]


def _blend(rng: Generator) -> Network:
    """A short strategy made up at random, so that there are too many opponents to learn each one's faults."""
    tastes = {name: rng.normal(0, 1) for name in ("two_held", "three_held", "secret", "recency", "none_in_pond")}
    counts = {name: rng.exponential(4) * (rng.random() < 0.5) for name in ("catch", "book")}
    return pool.weigh(sure=10 if rng.random() < 0.7 else rng.normal(0, 2), **tastes, **counts)
