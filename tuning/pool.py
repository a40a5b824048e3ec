"""The opponents that the hard bot is trained against, and those that are held out to measure it.

The split was fixed before any training. Nothing about the bot may be chosen by its results against `HELD_OUT`.
"""

from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

import msgspec

from game.bots.features import Features
from game.bots.habits import Clues
from game.bots.hard import network_for
from game.bots.network import Network
from game.bots.simple import SimpleBot
from game.rules import Rules

Opponent: TypeAlias = Network | SimpleBot | Callable[[Rules, int], Network]
"""A bot, or a function that chooses a network for the rules and the number of players."""


def at_table(bot: Opponent, rules: Rules, players: int) -> Network | SimpleBot:
    return bot if isinstance(bot, Network | SimpleBot) else bot(rules, players)


def load(path: Path) -> Network:
    return msgspec.json.decode(path.read_bytes(), type=Network)


def weigh(**weights: float) -> Network:
    return Network(Features(**weights))


medium = SimpleBot()
most_held = weigh(sure=10, two_held=1, three_held=2)
"""A sure catch first, else the rank most held."""
any_rank = weigh(sure=1)
"""A sure catch first, else any ask."""
counter = weigh(catch=6, two_held=0.5, three_held=1)
"""Counts the cards, and makes its likeliest catch."""
hider = weigh(sure=10, secret=-5, two_held=1, three_held=2)
"""A sure catch first, else the rank most held among those that it has already shown."""

TUNED: dict[str, Opponent] = {
    "medium": medium,
    "most_held": most_held,
    "any_rank": any_rank,
    "counter": counter,
    "hider": hider,
}

# fmt: off
_PREVIOUS_TWO_PLAYERS = weigh(
    catch=-11.7, book=37.8, two_held=11.8, three_held=13.7, secret=-15.1, secret_late=47.1,
    none_in_pond=37.8, sure=21.3, sure_none_in_pond=22.1, sure_in_pond=-20.2,
)
_PREVIOUS_MORE_PLAYERS = weigh(
    catch=8.3, book=64.2, two_held=13.6, three_held=11.8, secret=-41.4, secret_late=52.7, other_holder=-12.9,
    other_holder_catch=48.7, none_in_pond=-15.4, sure=-38.0, sure_none_in_pond=37.6, sure_in_pond=-4.2,
)
_PREVIOUS_FIRST_OUT = weigh(
    catch=2.1, book=63.1, two_held=11.6, three_held=5.0, secret=-61.1, secret_late=78.1, other_holder=-14.0,
    other_holder_catch=41.8, none_in_pond=-13.1, sure=-30.2, sure_none_in_pond=44.1, sure_in_pond=-9.7,
)
# fmt: on


def previous_hard(rules: Rules, players: int) -> Network:
    """The hard bot of version 0.1.0: a weighted sum that was tuned against medium."""
    if rules.book_size == 2 or (players > 2 and rules.after_miss == "asked"):
        return counter
    if players == 2:
        return _PREVIOUS_TWO_PLAYERS
    return _PREVIOUS_FIRST_OUT if rules.ends == "first_out" else _PREVIOUS_MORE_PLAYERS


HELD_OUT: dict[str, Opponent] = {
    "sharp_medium": SimpleBot(memory_limit=12, error_margin=0.05),
    # A sure catch first, else the rank least held.
    "fewest_held": weigh(sure=10, two_held=-1, three_held=-2),
    # A sure catch first, else the rank that it has gone longest without asking for.
    "rotator": weigh(sure=10, recency=-1),
    # A sure catch first, else the rank that it asked for last, which hides the rest of its hand.
    "repeater": weigh(sure=10, recency=1),
    # A sure catch first, else the rank that it is likeliest to draw.
    "angler": weigh(sure=10, lucky=1),
    # Counts the cards, and goes for its likeliest book.
    "book_counter": weigh(catch=1, book=3),
    # Counts the cards, allows for the catches that others didn't take, and would rather not show a rank.
    "reader": Network(Features(catch=6, secret=-1, two_held=0.5, three_held=1), trust=Clues(passed=-3)),
    # Hides what it holds, and leaves a sure catch until it makes a book or the pond has no more of the rank.
    "hoarder": weigh(book=20, sure_none_in_pond=10, secret=-5, two_held=1, three_held=2),
    "previous_hard": previous_hard,
}

hard = network_for
OPPONENTS = {**TUNED, **HELD_OUT, "hard": hard}
