"""Finds and imports a user's strategy, and checks what it returns. The agent and the league share it."""

import importlib
import importlib.util
import reprlib
import sys
from collections.abc import Awaitable, Callable
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import ModuleType
from typing import NamedTuple, TypeAlias

from game.view import Ask, SeatView
from lobby.clients.errors import StrategyError

Strategy: TypeAlias = Callable[[SeatView], Ask | Awaitable[Ask]]

DEFAULT_FUNCTION = "choose"


class Source(NamedTuple):
    """Where a strategy is: in a file, or in a module that is in the current folder or installed."""

    location: Path | str
    function: str = DEFAULT_FUNCTION

    @property
    def folder(self) -> Path:
        return self.location.parent.absolute() if isinstance(self.location, Path) else Path.cwd()

    @property
    def module_name(self) -> str:
        """A file gets a prefix, so that one called `random.py` or `game.py` replaces no real module."""
        return f"strategy_{self.location.stem}" if isinstance(self.location, Path) else self.location


def read_source(typed: str) -> Source | None:
    """`file.py`, `file.py:function` or `module:function`."""
    typed = typed.strip()
    if typed.lower().endswith(".py"):
        return Source(Path(typed).expanduser())
    location, _, function = typed.rpartition(":")
    if not (Path(location).stem and function.isidentifier()):
        return None
    if location.lower().endswith(".py"):
        return Source(Path(location).expanduser(), function)
    return Source(location if Path(location).name == location else Path(f"{location}.py").expanduser(), function)


def import_strategy(source: Source) -> Strategy:
    """Raises `StrategyError`, whose cause is whatever the user's code raised."""
    location, folder = source.location, str(source.folder)
    if isinstance(location, Path) and not location.is_file():
        raise StrategyError(f"there is no file {location}")
    if folder not in sys.path:
        # A file's folder may hold a whole class's files, and none of those should hide a module from the others.
        sys.path.insert(len(sys.path) if isinstance(location, Path) else 0, folder)
    try:
        module = _run(location, source.module_name) if isinstance(location, Path) else importlib.import_module(location)
    except Exception as error:
        if isinstance(error, ModuleNotFoundError) and f"{location}.".startswith(f"{error.name}."):
            raise StrategyError(f"there is no module {location} in {folder}, and none is installed") from None
        raise StrategyError(f"importing {location} raised {error!r}") from error
    strategy: Strategy | None = getattr(module, source.function, None)
    if not callable(strategy):
        raise StrategyError(f"there is no function {source.function} in {getattr(module, '__file__', location)}")
    return strategy


def legal_ask(choice: object, view: SeatView) -> Ask:
    """The ask that a strategy's answer stands for. A plain tuple or list will do."""
    asks = view.legal_asks()
    if isinstance(choice, tuple | list) and tuple(choice) in asks:
        return asks[asks.index(tuple(choice))]  # type: ignore[arg-type]
    shown = repr(choice) if isinstance(choice, Ask) else reprlib.repr(choice)
    raise StrategyError(
        f"the strategy returned {shown}, which isn't a legal ask: it must be Ask(target, rank), "
        f"with a target in {list(view.targets)} and a rank in {view.rules.askable(view.hand)}"
    )


def _run(file: Path, name: str) -> ModuleType:
    spec = importlib.util.spec_from_loader(name, loader := SourceFileLoader(name, str(file.absolute())))
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    loader.exec_module(module)
    return module
