"""Tells a server that has hung from a table where nobody is moving.

A server can go on answering pings while the part that runs its games is stuck. So after a silence the agent repeats its
greeting. In either dialect that changes nothing, and is refused in the same queue as the moves.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from lobby.client.errors import AgentError, ConnectionLost
from lobby.client.transport import Connection, Connector
from lobby.protocol import framing

QUIET_SECONDS = 10
ANSWER_SECONDS = 20
GIVE_UP_SECONDS = 300
"""Long enough for the server's machine, or its database, to restart."""
_PROBE_ANSWER = ("Error", "already identified")


@asynccontextmanager
async def with_watchdog(connect: Connector, greeting: str, tell: Callable[[str], None]) -> AsyncIterator[Connection]:
    """A connection on which `receive` raises rather than wait for ever."""
    async with connect() as connection:
        greeted = False

        async def receive() -> str:
            nonlocal greeted
            if greeted:
                while _answers_probe(frame := await _receive_or_probe(connection, greeting, tell)):
                    pass
                return frame
            if (first := await _receive_within(connection, ANSWER_SECONDS)) is None:
                raise ConnectionLost(f"the server didn't answer in {ANSWER_SECONDS} s")
            greeted = True
            return first

        yield Connection(connection.send, receive)


async def _receive_or_probe(connection: Connection, probe: str, tell: Callable[[str], None]) -> str:
    if (frame := await _receive_within(connection, QUIET_SECONDS)) is not None:
        return frame
    await connection.send(probe)
    if (frame := await _receive_within(connection, ANSWER_SECONDS)) is not None:
        return frame
    # The connection is kept: it still answers pings, and in the classic dialect the seat would go with it.
    tell(f"The server isn't answering. Waiting for up to {GIVE_UP_SECONDS} s.")
    if (frame := await _receive_within(connection, GIVE_UP_SECONDS)) is None:
        raise AgentError("the server stopped answering")
    tell("The server is answering again.")
    return frame


async def _receive_within(connection: Connection, seconds: float) -> str | None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            return await connection.receive()
    return None


def _answers_probe(frame: str) -> bool:
    with suppress(framing.Malformed):  # Whoever reads the frame reports that.
        return framing.parse(frame) == _PROBE_ANSWER
    return False
