"""Computer players. Each is a function of a seat's view and a source of chance, and keeps nothing between asks."""

from collections.abc import Callable
from random import Random
from typing import Literal, TypeAlias

from game.bots.easy import easy_bot
from game.bots.hard import hard_bot
from game.bots.simple import SimpleBot
from game.view import Ask, SeatView

Level: TypeAlias = Literal["easy", "medium", "hard"]
Bot: TypeAlias = Callable[[SeatView, Random], Ask]


def bot_for(level: Level, medium: SimpleBot) -> Bot:
    """`medium` is the server's configured SimpleBot."""
    bots: dict[Level, Bot] = {"easy": easy_bot, "medium": medium, "hard": hard_bot}
    return bots[level]
