"""Loads a strategy by name, calls it, and checks that the ask it returns is legal."""

import asyncio
import inspect
from collections.abc import Awaitable
from pathlib import Path
from random import Random

from game.bots import LEVELS, Level, bot_for
from game.bots.simple import SimpleBot
from game.view import Ask, SeatView
from lobby.agent.memory import accounts_for_every_card
from lobby.clients.errors import StrategyError
from lobby.clients.strategies import DEFAULT_FUNCTION, Strategy, import_strategy, legal_ask, read_source


def load(spec: str) -> Strategy:
    """A level's name, `file.py`, `file.py:function` or `module:function`."""
    if (level := spec.strip().lower()) in LEVELS:
        return _built_in(level)
    if (source := read_source(spec)) is None:
        raise StrategyError(f"{spec!r} isn't a strategy: write file.py, module:function, or one of {', '.join(LEVELS)}")
    return import_strategy(source)


def name_of(strategy: Strategy | str) -> str:
    """A level's name, or a function's. One that is called `choose` goes by its file's or its module's."""
    if not isinstance(strategy, str):
        location, function = getattr(strategy, "__module__", ""), getattr(strategy, "__name__", "")
    elif source := read_source(strategy):
        location, function = source
    else:
        return strategy.strip().lower()
    module = location.stem if isinstance(location, Path) else str(location).rpartition(".")[2]
    name = module if function == DEFAULT_FUNCTION else function
    return "Agent" if name in ("", "<lambda>", "__main__") else name


async def decide(strategy: Strategy, view: SeatView) -> Ask:
    """A plain function gets a thread, so that the connection stays alive however long it thinks."""
    try:
        choice = await asyncio.to_thread(_call, strategy, view)
        if inspect.isawaitable(choice):
            choice = await choice
    except Exception as error:
        raise StrategyError(f"the strategy raised {error!r}") from error
    return legal_ask(choice, view)


def _built_in(level: Level) -> Strategy:
    """The hard bot counts cards from the deal, so the medium one finishes a game in which events were missed."""
    medium, rng = SimpleBot(), Random()
    bot = bot_for(level, medium)
    return lambda view: (medium if level == "hard" and not accounts_for_every_card(view) else bot)(view, rng)


def _call(strategy: Strategy, view: SeatView) -> Ask | Awaitable[Ask]:
    try:
        return strategy(view)
    except StopIteration as error:  # From a `next` that found nothing. A future can't carry it, and would never finish.
        raise RuntimeError("StopIteration") from error
