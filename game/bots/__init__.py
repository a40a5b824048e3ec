"""Computer players. Each is a function of a seat's view and a random generator, and keeps nothing between asks."""

from collections.abc import Callable
from random import Random
from typing import Literal, TypeAlias, get_args

from game.bots.easy import easy_bot
from game.bots.hard import hard_bot
from game.bots.simple import SimpleBot
from game.view import Ask, SeatView

Level: TypeAlias = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)
Bot: TypeAlias = Callable[[SeatView, Random], Ask]


def bot_for(level: Level, medium: SimpleBot) -> Bot:
    """`medium` is the server's configured SimpleBot."""
    bots: dict[Level, Bot] = {"easy": easy_bot, "medium": medium, "hard": hard_bot}
    return bots[level]
