"""Consumers, gateway and worker on the test's own loop, through Channels' communicators."""

import asyncio
import json
from dataclasses import replace

import pytest
from channels.layers import channel_layers
from channels.testing import WebsocketCommunicator

from lobby.realtime.bus.gateway import Gateway
from lobby.realtime.consumers.player import PlayerConsumer
from lobby.realtime.worker.consumer import serve
from tests.support.server import PATIENCE_SECONDS


class Socket(WebsocketCommunicator):
    async def next(self):
        return json.loads(await self.receive_from(PATIENCE_SECONDS))

    async def ask(self, message):
        await self.send_json_to(message)
        return await self.next()

    async def hello(self, **fields):
        return (await self.ask({"Hello": {"version": 1, **fields}}))["Welcome"]

    async def command(self, command_id, body):
        """Every frame up to and including the answer."""
        frames = [await self.ask({"Command": {"id": command_id, "body": body}})]
        while not frames[-1].keys() & {"Ack", "Rejected"}:
            frames.append(await self.next())
        return frames


@pytest.fixture
async def connect(transactional_db, settings):
    channel_layers.backends.clear()
    Gateway.current = Gateway()
    policy = replace(settings.GOFISH_POLICY, thinking_min_ms=0, thinking_max_ms=0)
    tasks = [asyncio.create_task(loop) for loop in (serve(policy, shared=False), Gateway.current.run())]
    sockets = []

    async def opened(path="/ws"):
        sockets.append(Socket(PlayerConsumer.as_asgi(), path))
        assert (await sockets[-1].connect(PATIENCE_SECONDS))[0]
        return sockets[-1]

    yield opened
    for socket in sockets:
        await socket.disconnect(timeout=PATIENCE_SECONDS)
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
