"""Connections to Redis that die with no error. `python -m tests.cluster.takeover` times the recovery."""

import asyncio
import copy
import signal

import pytest
import redis

from gofish_site import settings as site_settings
from lobby.realtime.bus import broker
from lobby.realtime.bus.local_layer import BROKER
from tests.support.player import Player, soon, start_game
from tests.support.relay import RedisRelay
from tests.support.server import PATIENCE_SECONDS, Server
from tests.support.services import Redis, Worker


@pytest.fixture
def relay(tmp_path):
    with Redis(tmp_path) as server, RedisRelay(server) as relay:
        yield relay


@pytest.fixture
async def echo(relay, settings, monkeypatch):
    """Starts a listener if need be, and sends to its channel until a message arrives."""
    for name in ("RETRY_SECONDS", "SEND_SECONDS", "CHECK_SECONDS"):
        monkeypatch.setattr(broker, name, getattr(broker, name) / 10)
    layer = copy.deepcopy(site_settings._redis_layer)
    layer["CONFIG"]["hosts"][0]["address"] = relay.url
    settings.CHANNEL_LAYERS = {**settings.CHANNEL_LAYERS, BROKER: layer}
    settings.GOFISH_CLUSTERED = True
    connection, heard, listeners = broker.Broker(), [], []

    async def hear(message):
        heard.append(message)

    async def echo(text):
        async with asyncio.timeout(PATIENCE_SECONDS):
            if not listeners:
                channel = await connection.new_channel()
                listeners.append((channel, asyncio.create_task(connection.listen(channel, hear))))
            while {"type": text} not in heard:
                await connection.send(listeners[0][0], {"type": text})
                await asyncio.sleep(0.05)
        return {message["type"] for message in heard}

    yield echo
    for _, task in listeners:
        task.cancel()
        await asyncio.wait([task])


@pytest.mark.parametrize("which", ["subscribing", "publishing", "both"])
async def test_a_silent_connection_is_replaced(relay, echo, which, caplog):
    await echo("before")
    relay.silence(which)

    assert await echo("after") == {"before", "after"}
    assert "can't reach Redis" in caplog.messages


@pytest.mark.parametrize("from_the_start", [False, True])
async def test_a_connection_that_never_answers_its_handshake_is_replaced(relay, echo, from_the_start):
    if not from_the_start:
        await echo("before")
    relay.silence_new_connections = True
    relay.silence()
    enough = relay.accepted + 3
    after = asyncio.create_task(echo("after"))
    await soon(lambda: relay.accepted >= enough)
    relay.silence_new_connections = False

    assert "after" in await after


async def test_a_game_outlasts_the_silent_death_of_every_connection(relay, tmp_path):
    settings = {"data_dir": tmp_path / "data", "redis_url": relay.url}
    with Worker(tmp_path, **settings) as worker:
        # With no web process yet, only its own pings tell the worker that its subscription is alive.
        with redis.Redis(port=relay.redis.port) as client, client.pubsub() as subscriber:
            subscriber.psubscribe("*")
            for _ in range(3):
                assert subscriber.get_message(timeout=PATIENCE_SECONDS)
        assert "can't reach Redis" not in worker.log

        with Server(tmp_path, **settings) as web:
            async with Player(web.ws) as ana, Player(web.ws, nickname="Ben") as ben:
                await start_game(ana, ben)
                await asyncio.gather(ana.play(to_turn=3), ben.play(to_turn=3))
                relay.silence()
                results = await asyncio.gather(ana.play(), ben.play())

            assert [result["reason"] for result in results] == ["all_books"] * 2
            assert all("can't reach Redis" in each.log and "Traceback" not in each.log for each in (worker, web))
            relay.silence()
            assert worker.stop(signal.SIGTERM) == 0
