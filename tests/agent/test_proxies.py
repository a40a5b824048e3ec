"""Agents on a machine that is set up to use a proxy. Each proxy is the test's own, and leads only to its server."""

import asyncio
import os
from contextlib import asynccontextmanager, suppress

import pytest

from lobby.agent import AgentError, play
from lobby.clients.transport import is_this_machine
from tests.support.server import PATIENCE_SECONDS

REMOTE = "ws://fish.test:9001/ws"
"""Never looked up: both kinds of proxy are handed the name."""


@pytest.fixture(autouse=True)
def no_inherited_proxy(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


async def http_handshake(reader, writer):
    request = await reader.readuntil(b"\r\n\r\n")
    writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
    return request.split()[1].partition(b":")[0]


async def socks_handshake(reader, writer):
    await reader.readexactly((await reader.readexactly(2))[1])
    writer.write(b"\x05\x00")
    host_and_port = await reader.readexactly((await reader.readexactly(5))[4] + 2)
    writer.write(b"\x05\x00\x00\x01" + bytes(6))
    return host_and_port[:-2]


async def copy(reader, writer):
    with suppress(ConnectionError):
        while data := await reader.read(65536):
            writer.write(data)
    writer.close()


@asynccontextmanager
async def proxy(server, handshake):
    """Yields its address, and the hosts that it has been asked for."""
    hosts = []

    async def handle(reader, writer):
        hosts.append((await handshake(reader, writer)).decode())
        upstream_reader, upstream_writer = await asyncio.open_connection("127.0.0.1", server.port)
        await asyncio.gather(copy(reader, upstream_writer), copy(upstream_reader, writer))

    async with asyncio.timeout(PATIENCE_SECONDS), await asyncio.start_server(handle, "127.0.0.1", 0) as listening:
        yield f"127.0.0.1:{listening.sockets[0].getsockname()[1]}", hosts


@pytest.mark.parametrize(("scheme", "handshake"), [("http", http_handshake), ("socks5h", socks_handshake)])
async def test_only_another_machine_is_reached_through_the_proxy(server, monkeypatch, scheme, handshake):
    async with proxy(server, handshake) as (address, hosts):
        monkeypatch.setenv("http_proxy", f"{scheme}://{address}")
        for url in (server.url, f"localhost:{server.port}", REMOTE):
            assert len(await play(url, "medium")) == 1
    assert hosts == ["fish.test"]


@pytest.mark.parametrize(
    ("host", "expected"),
    [
        *((host, True) for host in ("127.8.0.1", "::1", "::ffff:127.0.0.1", "0.0.0.0", "localhost.", "a.localhost")),
        *((host, False) for host in ("192.0.2.1", "notlocalhost", "localhost.test", "127.0.0.1.test")),
    ],
)
def test_which_hosts_mean_this_machine(host, expected):
    assert is_this_machine(f"ws://[{host}]" if ":" in host else f"ws://{host}") == expected


async def test_a_proxy_setting_that_is_not_valid_is_explained_without_its_password(monkeypatch):
    monkeypatch.setenv("http_proxy", "gopher://ana:hunter2@127.0.0.1:1")
    with pytest.raises(AgentError, match="the proxy setting isn't valid: scheme gopher") as raised:
        await play(REMOTE, "easy")
    assert "hunter2" not in str(raised.value)


async def test_a_socks_proxy_that_hangs_up_is_explained(server, monkeypatch):
    async with await asyncio.start_server(lambda reader, writer: writer.close(), "127.0.0.1", 0) as listening:
        monkeypatch.setenv("http_proxy", f"socks5h://127.0.0.1:{listening.sockets[0].getsockname()[1]}")
        with pytest.raises(AgentError, match="can't connect to"):
            await play(REMOTE, "easy")
