"""`Connection`, the interface through which a client sends and receives text frames, and its WebSocket form."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from ipaddress import ip_address
from typing import NamedTuple, TypeAlias
from urllib.parse import urlsplit

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed, InvalidProxy, WebSocketException
from websockets.frames import CloseCode

from lobby.clients.errors import ConnectionLost

OPEN_SECONDS = 10
PING_SECONDS = 20
"""Between WebSocket pings, and for the answer to each."""
CLOSE_SECONDS = 2


class Connection(NamedTuple):
    send: Callable[[str], Awaitable[None]]
    """Never raises: a closed connection is reported by `receive`, after the frames that came before."""
    receive: Callable[[], Awaitable[str]]
    """Raises `ConnectionLost`."""


Connector: TypeAlias = Callable[[], AbstractAsyncContextManager[Connection]]
"""Opens a new connection each time that it is called."""


@asynccontextmanager
async def websocket(url: str) -> AsyncIterator[Connection]:
    try:
        socket = await connect(
            url,
            proxy=None if is_this_machine(url) else True,  # The system's proxy would take it for its own machine.
            open_timeout=OPEN_SECONDS,
            ping_interval=PING_SECONDS,
            ping_timeout=PING_SECONDS,
            close_timeout=CLOSE_SECONDS,
        )
    except TimeoutError:
        raise ConnectionLost(f"can't connect to {url}: no answer in {OPEN_SECONDS} s") from None
    except InvalidProxy as error:  # Its full message repeats the proxy's address, with any password.
        raise ConnectionLost(f"can't connect to {url}: the proxy setting isn't valid: {error.msg}") from None
    except (OSError, ValueError, WebSocketException) as error:
        raise ConnectionLost(f"can't connect to {url}: {error}") from None

    async def send(text: str) -> None:
        with suppress(ConnectionClosed):
            await socket.send(text)

    async def receive() -> str:
        try:
            while not isinstance(frame := await socket.recv(), str):
                pass
        except ConnectionClosed as closed:
            if closed.rcvd is None and closed.sent and closed.sent.code == CloseCode.INTERNAL_ERROR:
                raise ConnectionLost("the server stopped answering") from None  # A ping went unanswered.
            raise ConnectionLost("the connection closed", closed.rcvd.code if closed.rcvd else None) from None
        return frame

    try:
        yield Connection(send, receive)
    finally:
        await socket.close()


def is_this_machine(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        address = ip_address(host)
    except ValueError:
        return f".{host}".rstrip(".").endswith(".localhost")
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified
