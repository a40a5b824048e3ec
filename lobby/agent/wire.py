"""One connection that carries text frames, and the kind that is a WebSocket."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from typing import NamedTuple, TypeAlias

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from lobby.agent.errors import Dropped

CLOSE_SECONDS = 2


class Wire(NamedTuple):
    send: Callable[[str], Awaitable[None]]
    """Never raises: a closed connection is reported by `receive`, after the frames that came before."""
    receive: Callable[[], Awaitable[str]]
    """Raises `Dropped`."""


Dial: TypeAlias = Callable[[], AbstractAsyncContextManager[Wire]]


@asynccontextmanager
async def websocket(url: str) -> AsyncIterator[Wire]:
    try:
        socket = await connect(url, close_timeout=CLOSE_SECONDS)
    except (OSError, ValueError, WebSocketException) as error:
        raise Dropped(f"can't connect to {url}: {error}") from None

    async def send(text: str) -> None:
        with suppress(ConnectionClosed):
            await socket.send(text)

    async def receive() -> str:
        try:
            while not isinstance(frame := await socket.recv(), str):
                pass
        except ConnectionClosed as closed:
            raise Dropped("the connection closed", closed.rcvd.code if closed.rcvd else None) from None
        return frame

    try:
        yield Wire(send, receive)
    finally:
        await socket.close()
