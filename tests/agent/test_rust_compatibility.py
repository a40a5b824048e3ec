"""Our server behind a relay that makes its frames differ as a Rust server's may."""

import asyncio
import json
from contextlib import asynccontextmanager

import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

from game.cards import position
from lobby.agent import AgentError, play
from lobby.agent.strategy import load
from tests.support.player import split
from tests.support.server import PATIENCE_SECONDS


@asynccontextmanager
async def relay(server, rewrite):
    async def handle(client):
        async with connect(server.ws, proxy=None) as upstream:

            async def forward():
                async for text in client:
                    await upstream.send('"Dance"' if "Hello" in text else text)
                await upstream.close()

            forwarding = asyncio.create_task(forward())
            async for text in upstream:
                for frame in rewrite(*split(json.loads(text))):
                    await client.send(json.dumps(frame))
            await forwarding

    async with asyncio.timeout(PATIENCE_SECONDS), serve(handle, "127.0.0.1", 0) as listening:
        yield f"ws://127.0.0.1:{listening.sockets[0].getsockname()[1]}"


def as_rust_server(name, payload):
    if name == "GameSnapshot":
        payload["hand_state"]["hand"]["books"].reverse()
        yield {"HandState": payload["hand_state"]}
        yield {"HookAndResult": {}}
    if name != "PlayerTurn":
        yield name if payload is None else {name: payload}


async def test_it_needs_no_turn_frames_or_sorted_hands_and_ignores_older_frames(server):
    def strategy(view):
        assert list(view.hand) == sorted(view.hand, key=position)
        return load("medium")(view)

    async with relay(server, as_rust_server) as url:
        (outcome,) = await play(url, strategy, classic=True)
    assert sum(outcome.books.values()) == 13


async def test_a_server_with_no_resumable_dialect_gets_the_hint(server):
    async with relay(server, as_rust_server) as url:
        with pytest.raises(AgentError, match="try --classic"):
            await play(url, "easy")


@pytest.mark.parametrize(
    ("instead", "message"), [("GameAborted", "called off"), ({"GameSnapshot": {}}, "doesn't speak version 0.3")]
)
async def test_an_aborted_game_and_an_older_snapshot_are_explained(server, instead, message):
    async with relay(server, lambda name, payload: [instead if name == "GameSnapshot" else {name: payload}]) as url:
        with pytest.raises(AgentError, match=message):
            await play(url, "easy", classic=True)


async def test_a_servers_text_carries_no_escape_to_the_terminal(server):
    def with_escape_code(name, payload):
        yield {name: payload | {"lobby_id": "\x1b[2Jabc"} if name == "LobbyJoined" else payload}

    lines = []
    async with relay(server, with_escape_code) as url:
        await play(url, "medium", classic=True, tell=lines.append)
    assert lines[0].startswith("In room [2Jabc as ")
