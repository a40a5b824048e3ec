"""Computer players. Each is a function of a seat's view and a source of chance, and keeps nothing between asks."""

from collections.abc import Callable
from random import Random
from typing import Literal, TypeAlias

from game.bots.simple import SimpleBot
from game.view import Ask, SeatView

Level: TypeAlias = Literal["easy", "medium", "hard"]
Bot: TypeAlias = Callable[[SeatView, Random], Ask]


def bot_for(level: Level, medium: SimpleBot) -> Bot:
    """`medium` is the server's configured SimpleBot."""
    return SimpleBot(memory_limit=0, error_margin=1.0) if level == "easy" else medium
