"""An exception in any of the telnet listener's tasks is logged."""

import asyncio
from collections import Counter
from types import SimpleNamespace

from lobby.clients.telnet import in_process, listener
from tests.support.server import free_port


async def broken(*arguments, **options):
    raise KeyError("planted")


async def test_a_client_is_told_when_their_consumer_dies(telnet_client, monkeypatch, caplog):
    monkeypatch.setattr(in_process, "_application", broken)
    port = free_port()
    listening = listener.Listener("127.0.0.1", port, SimpleNamespace(clients={}, by_address=Counter()))
    try:
        client = await telnet_client(SimpleNamespace(telnet_port=port))
        await client.ask("Ana", "something went wrong in the server")
    finally:
        await listening.stop()
    assert "KeyError: 'planted'" in caplog.text


async def test_a_failure_to_accept_connections_is_logged_at_once(monkeypatch, caplog):
    monkeypatch.setattr(asyncio.get_running_loop(), "create_server", broken)
    listening = listener.Listener("127.0.0.1", free_port(), None)
    with listening._socket:
        await asyncio.wait([listening._server])
    assert "telnet can't accept connections" in caplog.text
    assert "KeyError: 'planted'" in caplog.text
