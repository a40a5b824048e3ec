"""Detects a server that has hung, as distinct from a room in which nobody is moving.

A server can go on answering pings while its worker is stuck. So after a silence the agent sends its first frame (Hello
or Identity) again as a probe. That changes nothing, and the refusal comes through the same queue as the moves.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from lobby.clients.errors import AgentError, ConnectionLost
from lobby.clients.transport import Connection, Connector
from lobby.protocol import framing

QUIET_SECONDS = 10
ANSWER_SECONDS = 20
GIVE_UP_SECONDS = 300
"""Long enough for the server's machine, or its database, to restart."""
_PROBE_ANSWER = ("Error", "already identified")


@asynccontextmanager
async def with_watchdog(connect: Connector, probe: str, log: Callable[[str], None]) -> AsyncIterator[Connection]:
    """A connection on which `receive` raises rather than wait for ever."""
    async with connect() as connection:
        answered = False

        async def receive() -> str:
            nonlocal answered
            if answered:
                while _answers_probe(frame := await _receive_or_probe(connection, probe, log)):
                    pass
                return frame
            if (first := await _receive_within(connection, ANSWER_SECONDS)) is None:
                raise ConnectionLost(f"the server didn't answer in {ANSWER_SECONDS} s")
            answered = True
            return first

        yield Connection(connection.send, receive)


async def _receive_or_probe(connection: Connection, probe: str, log: Callable[[str], None]) -> str:
    if (frame := await _receive_within(connection, QUIET_SECONDS)) is not None:
        return frame
    await connection.send(probe)
    if (frame := await _receive_within(connection, ANSWER_SECONDS)) is not None:
        return frame
    # The connection is kept: it still answers pings, and in the classic dialect closing it loses the seat.
    log(f"The server isn't answering. Waiting for up to {GIVE_UP_SECONDS} s.")
    if (frame := await _receive_within(connection, GIVE_UP_SECONDS)) is None:
        raise AgentError("the server stopped answering")
    log("The server is answering again.")
    return frame


async def _receive_within(connection: Connection, seconds: float) -> str | None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            return await connection.receive()
    return None


def _answers_probe(frame: str) -> bool:
    with suppress(framing.Malformed):  # The caller parses the frame again, and reports the error.
        return framing.parse(frame) == _PROBE_ANSWER
    return False
