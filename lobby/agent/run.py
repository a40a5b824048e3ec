"""The one call that runs an agent."""

import sys
from collections.abc import Callable
from functools import partial

from game.bots import Level
from lobby.agent.classic import ClassicAgent
from lobby.agent.plan import Outcome, Plan
from lobby.agent.resumable import ResumableAgent
from lobby.agent.strategy import Strategy, load
from lobby.client.errors import AgentError
from lobby.client.server_url import read_address, room_code
from lobby.client.transport import websocket
from lobby.protocol.text import clean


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
    against: Level = "medium",
    games: int | None = None,
    name: str = "Agent",
    key: str | None = None,
    classic: bool = False,
    tell: Callable[[str], None] = _print,
) -> list[Outcome]:
    """Join the room that `join` or the URL names; or `host` a new one for others to join; or play the computer.

    Without `games`, it plays the computer once, and people for as long as they stay. `tell` gets a line for everything
    that happens. Raises `AgentError`.
    """
    address = read_address(url)
    code = address.code if join is None else room_code(join)
    if code == "":
        raise AgentError("the code of the room to join is empty")
    if code and host:
        raise AgentError("an agent can join a room or host one, but not both")
    if games is not None and games < 1:
        raise AgentError("the number of games must be at least 1")
    alone = not (code or host)
    plan = Plan(
        strategy=load(strategy) if isinstance(strategy, str) else strategy,
        code=code,
        against=against if alone else None,
        games=games or (1 if alone else None),
        tell=lambda line: tell(clean(line)),  # It may be anyone's server, so its text isn't trusted with a terminal.
    )
    connect = partial(websocket, address.socket)
    await (ClassicAgent(plan, connect) if classic else ResumableAgent(plan, connect, address.site, name, key)).run()
    return plan.outcomes
