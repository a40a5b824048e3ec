"""Connects a telnet session to a `PlayerConsumer` in the same process, by acting as its ASGI server."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from lobby.clients.errors import ConnectionLost
from lobby.clients.transport import Connection
from lobby.realtime.consumers.player import PlayerConsumer

_application: Any = PlayerConsumer.as_asgi()


@asynccontextmanager
async def connect_in_process(peer: tuple[str, int]) -> AsyncIterator[Connection]:
    """The queues need no bound: a player has one unanswered command at a time, and frames are read as they come."""
    to_consumer: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
    from_consumer: asyncio.Queue[dict[str, Any]] = asyncio.Queue()

    async def send(text: str) -> None:
        to_consumer.put_nowait({"type": "websocket.receive", "text": text})

    async def receive() -> str:
        while True:
            match await from_consumer.get():
                case {"type": "websocket.send", "text": str(text)}:
                    return text
                case {"type": "websocket.http.response.body", "body": bytes(reason)}:
                    raise ConnectionLost(f"the server turned us away: {reason.decode()}")
                case {"type": "websocket.close"} as close:
                    raise ConnectionLost("the connection closed", close.get("code"))

    scope = {
        "type": "websocket",
        "in_process": True,
        "path": "/ws",
        "headers": [],
        "client": peer,
        "extensions": {"websocket.http.response": {}},
    }
    to_consumer.put_nowait({"type": "websocket.connect"})
    consumer = asyncio.create_task(_application(scope, to_consumer.get, from_consumer.put))
    # As a real server does, close when the consumer ends. If it ended with an error, that is raised below.
    consumer.add_done_callback(lambda _: from_consumer.put_nowait({"type": "websocket.close"}))
    try:
        yield Connection(send, receive)
    finally:
        to_consumer.put_nowait({"type": "websocket.disconnect", "code": 1000})
        await asyncio.shield(consumer)
