"""Turns what was typed on the command line into competitors with distinct, short names."""

import glob
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from game.arena import at_random
from game.bots import LEVELS, Bot, bot_for
from game.bots.simple import SimpleBot
from lobby.clients.errors import StrategyError
from lobby.clients.strategies import DEFAULT_FUNCTION, Source, read_source
from lobby.protocol.text import clean


class Competitor(NamedTuple):
    name: str
    player: Source | Bot
    """A user's strategy, or one of our bots."""


def read_competitors(typed: Sequence[str], medium: SimpleBot) -> list[Competitor]:
    """Each is named as it was typed. Raises `StrategyError` for one that isn't there."""
    levels: dict[str, Bot] = {level: bot_for(level, medium) for level in LEVELS} | {"random": at_random}
    return [competitor for argument in typed for competitor in _read(argument.strip(), levels)]


def with_short_names(competitors: Sequence[Competitor]) -> list[Competitor]:
    """A file is named by as little of its path as tells it from the others. Any that are still alike are numbered."""
    choices = [_names(competitor) for competitor in competitors]
    seen: Counter[str] = Counter()
    named = []
    for competitor, own in zip(competitors, choices, strict=True):
        taken = {name.casefold() for other in choices if other != own for name in other}
        name = next((name for name in own if name.casefold() not in taken), competitor.name)
        seen[name.casefold()] += 1
        copy = seen[name.casefold()]
        named.append(competitor._replace(name=name if copy == 1 else f"{name} ({copy})"))
    return named


def _read(typed: str, levels: dict[str, Bot]) -> Iterator[Competitor]:
    source, path = read_source(typed), Path(typed)
    words = typed.replace(",", " ").split()
    if typed.lower() in levels:
        yield Competitor(typed.lower(), levels[typed.lower()])
    elif source and (source.location.is_file() if isinstance(source.location, Path) else words == [typed]):
        yield Competitor(clean(typed), source)
    elif typed and path.is_dir():
        files = sorted(file for file in path.glob("*.py") if not file.name.startswith(("_", ".")))
        if not files and path.name != "__pycache__":  # The first run makes one, which `folder/*` then matches.
            raise StrategyError(f"there is no .py file in {typed}")
        yield from (Competitor(clean(str(file)), Source(file)) for file in files)
    elif path.is_file():
        raise StrategyError(f"{typed} is not a .py file")
    elif (matches := sorted(glob.glob(typed))) and typed not in matches:  # noqa: PTH207 - Windows' shells expand none.
        for match in matches:
            yield from _read(match, levels)
    elif words != [typed] and ("," in typed or not (source and isinstance(source.location, Path))):
        for word in words:
            yield from _read(word, levels)
    elif source:
        raise StrategyError(f"there is no file {source.location}")
    else:
        raise StrategyError(
            f"{typed!r} is not a level: choose from {', '.join(levels)}, or name a file, a folder or module:function"
        )


def _names(competitor: Competitor) -> list[str]:
    """What the competitor could be called, shortest first."""
    source = competitor.player
    if not (isinstance(source, Source) and isinstance(source.location, Path)):
        return [competitor.name]
    parts = source.location.absolute().with_suffix("").parts
    function = "" if source.function == DEFAULT_FUNCTION else f":{source.function}"
    return [clean("/".join(parts[-length:]) + function) for length in range(1, len(parts))]
