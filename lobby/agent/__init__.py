"""`play` runs an agent: a program that plays by a strategy, which is a function from a `SeatView` to an `Ask`."""

import sys
from collections.abc import Callable
from functools import partial

from game.bots import Level
from game.rules import MAX_PLAYERS, MIN_PLAYERS
from game.view import Ask, SeatView
from lobby.agent.base import Outcome
from lobby.agent.classic import ClassicAgent
from lobby.agent.resumable import ResumableAgent
from lobby.agent.strategy import load, name_of
from lobby.clients.errors import AgentError, StrategyError
from lobby.clients.server_url import read_address, room_code
from lobby.clients.strategies import Strategy
from lobby.clients.transport import websocket
from lobby.protocol.text import clean

__all__ = ["AgentError", "Ask", "Outcome", "SeatView", "Strategy", "StrategyError", "play"]


def _print(line: str) -> None:
    """Other players choose the text, and `print` raises if the stream's encoding lacks one of its characters."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(line.encode(encoding, "backslashreplace").decode(encoding))


async def play(
    url: str,
    strategy: Strategy | str,
    *,
    join: str | None = None,
    host: bool = False,
    players: int | None = None,
    against: Level = "medium",
    games: int | None = None,
    name: str | None = None,
    key: str | None = None,
    classic: bool = False,
    tell: Callable[[str], None] = _print,
) -> list[Outcome]:
    """Join the room or tournament that `join` or the URL names; or `host` a new room; or play the computer.

    Without `games`, it plays the computer once, people for as long as they stay, and a tournament to its end. `tell`
    gets a line for everything that happens. A host deals once it has `players`, itself included. Needs no Django
    settings. Raises `AgentError`.
    """
    address = read_address(url)
    code = address.code if join is None else room_code(join)
    if code == "":
        raise AgentError("the code of the room to join is empty")
    if code and host:
        raise AgentError("an agent can join a room or host one, but not both")
    if games is not None and games < 1:
        raise AgentError("the number of games must be at least 1")
    if players is not None and not host:
        raise AgentError("only an agent that hosts can wait for a number of players")
    if players is not None and not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise AgentError(f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players}")
    name = name_of(strategy) if name is None else name
    alone = not (code or host)
    make_agent = ClassicAgent if classic else partial(ResumableAgent, site=address.site, name=name, key=key)
    agent = make_agent(
        connect=partial(websocket, address.socket),
        strategy=load(strategy) if isinstance(strategy, str) else strategy,
        code=code,
        against=against if alone else None,
        games=games or (1 if alone else None),
        players=players,
        log=lambda line: tell(clean(line)),  # An untrusted server could send terminal escape codes.
    )
    await agent.run()
    return agent.outcomes
