"""An agent says so when its server hangs, and in the end gives up.

A time-out is shortened only where it is certain to run out, so a slow machine can't change a result.
"""

import asyncio
import signal
import socket
from contextlib import asynccontextmanager

import pytest
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve

from lobby.agent import AgentError, play
from lobby.agent.strategy import load
from lobby.protocol.refusals import Close
from tests.support.player import Player, soon
from tests.support.server import PATIENCE_SECONDS, Server

in_both_dialects = pytest.mark.parametrize("classic", [False, True])
medium = load("medium")


@pytest.fixture
def shorten(monkeypatch):
    def shorten(*names):
        for name in names:
            monkeypatch.setattr(f"lobby.{name}_SECONDS", 0.05)

    return shorten


@asynccontextmanager
async def serving(handle):
    async with asyncio.timeout(PATIENCE_SECONDS), serve(handle, "127.0.0.1", 0) as listening:
        yield f"ws://127.0.0.1:{listening.sockets[0].getsockname()[1]}"


def relay(server, running, sent):
    """It answers pings itself, and passes the agent's frames on only while `running` is set."""

    async def handle(client):
        async with connect(server.ws, proxy=None) as upstream:

            async def up():
                async for text in client:
                    sent.append(text)
                    await running.wait()
                    await upstream.send(text)

            async def down():
                async for text in upstream:
                    await client.send(text)

            tasks = [asyncio.create_task(each()) for each in (up, down)]
            await client.wait_closed()
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)

    running.set()
    return serving(handle)


@in_both_dialects
async def test_no_answer_to_the_handshake(shorten, classic):
    shorten("clients.transport.OPEN")
    with socket.create_server(("127.0.0.1", 0)) as listening, pytest.raises(AgentError, match="no answer in"):
        await play(f"127.0.0.1:{listening.getsockname()[1]}", "easy", classic=classic)


@in_both_dialects
async def test_no_answer_to_the_greeting(shorten, classic):
    shorten("agent.watchdog.ANSWER")
    async with serving(lambda client: client.wait_closed()) as url:
        with pytest.raises(AgentError, match="the server didn't answer"):
            await play(url, "easy", classic=classic)


async def test_a_server_that_only_ever_says_to_reconnect(shorten):
    shorten("agent.watchdog.GIVE_UP")
    lines = []
    async with serving(lambda client: client.close(Close.RECONNECT)) as url:
        with pytest.raises(AgentError, match="gave up after trying"):
            await play(url, "easy", tell=lines.append)
    assert lines == ["The server isn't ready. Trying again."]


@in_both_dialects
async def test_no_answer_in_mid_game_though_pings_are_answered(server, shorten, classic):
    shorten("agent.watchdog.QUIET")
    running, lines = asyncio.Event(), []

    async def strategy(view):
        running.clear()
        shorten("agent.watchdog.ANSWER", "agent.watchdog.GIVE_UP", "clients.resumable_client.LEAVING")
        return medium(view)

    async with relay(server, running, []) as url:
        with pytest.raises(AgentError, match="the server stopped answering"):
            await play(url, strategy, classic=classic, tell=lines.append)
    assert lines[-1].startswith("The server isn't answering.")


@in_both_dialects
async def test_a_server_that_comes_back_in_time_costs_no_seat(server, shorten, classic):
    shorten("agent.watchdog.QUIET")
    running, lines = asyncio.Event(), []

    async def strategy(view):
        if "The server is answering again." not in lines:
            running.clear()
            shorten("agent.watchdog.ANSWER")
        return medium(view)

    def tell(line):
        lines.append(line)
        if line.startswith("The server isn't answering."):
            running.set()

    async with relay(server, running, []) as url:
        (outcome,) = await play(url, strategy, classic=classic, tell=tell)
    assert sum(outcome.books.values()) == 13
    assert "The server is answering again." in lines


@in_both_dialects
async def test_a_quiet_table_is_not_taken_for_a_hung_server(server, shorten, classic):
    shorten("agent.watchdog.QUIET")
    sent, lines = [], []
    async with Player(server.ws) as ana, relay(server, asyncio.Event(), sent) as url:
        await ana.do("CreateLobby")
        options = {"join": ana.room["code"], "games": 1, "classic": classic, "tell": lines.append}
        agent = asyncio.create_task(play(url, "medium", **options))
        await ana.until(lambda: [seat["ready"] for seat in ana.room["seats"]] == [True, True])
        await soon(lambda: sum("Hello" in text or "Identity" in text for text in sent) >= 4)
        await ana.do("StartGame")
        await ana.play()
        assert len(await agent) == 1
    assert not [line for line in lines if "server" in line]


@pytest.mark.parametrize(("classic", "message"), [(False, "gave up after .* no answer"), (True, "stopped answering")])
async def test_a_server_whose_process_is_frozen(tmp_path, shorten, monkeypatch, classic, message):
    shorten("clients.transport.CLOSE", "agent.watchdog.GIVE_UP")
    connections = []

    async def remembered(url, **options):
        connections.append(await connect(url, **options | {"ping_interval": 1}))
        return connections[-1]

    async def strategy(view):
        server.process.send_signal(signal.SIGSTOP)
        connections[0].ping_timeout = 0.05
        shorten("clients.transport.OPEN")
        return medium(view)

    monkeypatch.setattr("lobby.clients.transport.connect", remembered)
    with Server(tmp_path) as server, pytest.raises(AgentError, match=message):
        await asyncio.wait_for(play(server.url, strategy, classic=classic), PATIENCE_SECONDS)
