"""Loads a strategy by name, calls it, and checks that the ask it returns is legal."""

import asyncio
import importlib
import inspect
import reprlib
import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from random import Random
from typing import TypeAlias

from game.bots import LEVELS, Level, bot_for
from game.bots.simple import SimpleBot
from game.cards import ranks_in
from game.view import Ask, SeatView
from lobby.agent.memory import accounts_for_every_card
from lobby.client.errors import StrategyError

Strategy: TypeAlias = Callable[[SeatView], Ask | Awaitable[Ask]]


def load(spec: str) -> Strategy:
    """A level's name, `module:function` or `path/file.py:function`."""
    if level := next((level for level in LEVELS if level == spec.strip().lower()), None):
        return _built_in(level)
    location, _, name = spec.strip().rpartition(":")
    if not (Path(location).stem and name.isidentifier()):
        raise StrategyError(f"{spec!r} isn't a strategy: write module:function, or one of {', '.join(LEVELS)}")
    module_name = Path(location).name.removesuffix(".py")
    # An installed command doesn't have the current folder on its path.
    sys.path.insert(0, str(Path(location).parent.absolute()))
    try:
        module = importlib.import_module(module_name)
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and f"{module_name}.".startswith(f"{error.name}."):
            raise StrategyError(f"there is no module {module_name} in {sys.path[0]}, and none is installed") from None
        raise StrategyError(f"importing {module_name} raised {error!r}") from error
    strategy: Strategy | None = getattr(module, name, None)
    if not callable(strategy):
        raise StrategyError(f"there is no function {name} in {getattr(module, '__file__', module_name)}")
    return strategy


async def decide(strategy: Strategy, view: SeatView) -> Ask:
    """A plain function gets a thread, so that the connection stays alive however long it thinks."""
    try:
        choice = await asyncio.to_thread(_call, strategy, view)
        if inspect.isawaitable(choice):
            choice = await choice
    except Exception as error:
        raise StrategyError(f"the strategy raised {error!r}") from error
    for ask in view.legal_asks():
        if isinstance(choice, tuple | list) and tuple(choice) == ask:
            return ask
    shown = repr(choice) if isinstance(choice, Ask) else reprlib.repr(choice)
    raise StrategyError(
        f"the strategy returned {shown}, which isn't a legal ask: it must be Ask(target, rank), "
        f"with a target in {list(view.targets)} and a rank in {ranks_in(view.hand)}"
    )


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
