"""Bytes in and out, with a listener on the test's own loop and no worker behind it."""

import asyncio
from types import SimpleNamespace

import pytest
from telnetlib3.telopt import DO, DONT, ECHO, IAC, MCCP3_COMPRESS, NAWS, SB, SE, WILL, WONT

from lobby.clients.telnet.listener import Listener
from lobby.clients.telnet.terminal import MAX_LINE_BYTES, Terminal
from lobby.realtime.bus.gateway import Gateway
from lobby.realtime.consumers.limits import FRAME_RATE, MAX_UNSENT_BYTES
from tests.support.server import PATIENCE_SECONDS, free_port


@pytest.fixture
async def connected_pair(telnet_client):
    terminals = asyncio.Queue()
    async with await asyncio.get_running_loop().create_server(
        lambda: Terminal(terminals.put_nowait), "127.0.0.1", 0
    ) as listening:
        client = await telnet_client(SimpleNamespace(telnet_port=listening.sockets[0].getsockname()[1]))
        yield client, (terminal := await terminals.get())
        terminal.close()


@pytest.fixture
async def listener_only():
    listener = Listener("127.0.0.1", port := free_port(), Gateway())
    yield SimpleNamespace(telnet_port=port)
    await listener.stop()


async def lines(terminal):
    read = []
    while (line := await asyncio.wait_for(terminal.read_line(), PATIENCE_SECONDS)) is not None:
        read.append(line)
    return read


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (b"a\r\nb\r\0c\rd\n\ne", ["a", "b", "c", "d", "", "e"]),
        (b"  ask \t Ben   7 \n", ["ask Ben 7"]),
        ("\bhelo\x7fp\x1b[A\x1bOB 👍🏽\b\n".encode(), ["help"]),
        (b"caf\xe9\n", ["caf\ufffd"]),
        (b"he" + IAC + SB + NAWS + b"\0\x50\0\x0a" + IAC + SE + b"lp\n", ["help"]),
        (IAC + SB + MCCP3_COMPRESS + IAC + SE + b"help\n", ["help"]),
    ],
)
async def test_lines_are_read_as_they_looked_to_the_typist(connected_pair, typed, read):
    client, terminal = connected_pair
    client.writer.write(typed)
    client.writer.write_eof()
    assert await lines(terminal) == read


async def test_a_line_ending_split_between_packets_is_one_ending(connected_pair):
    client, terminal = connected_pair
    client.writer.write(b"a\r")
    assert await terminal.read_line() == "a"
    client.writer.write(b"\nb\r\n")
    assert await terminal.read_line() == "b"


async def test_a_long_line_is_ignored_whole(connected_pair):
    client, terminal = connected_pair
    client.type("x" * MAX_LINE_BYTES, "quit " * MAX_LINE_BYTES * 10, "hand")
    client.writer.write_eof()
    assert await lines(terminal) == ["x" * MAX_LINE_BYTES, "hand"]
    await client.until("too long")


async def test_every_option_is_declined_so_the_client_keeps_its_own_echo(connected_pair):
    client, terminal = connected_pair
    client.writer.write(IAC + DO + ECHO + IAC + WILL + NAWS + b"hi\r\n")
    terminal.write(await terminal.read_line(), "\x1b[31mred\x07")
    await client.until("red")
    assert client.received == IAC + WONT + ECHO + IAC + DONT + NAWS + b"hi\r\n[31mred\r\n"


async def test_a_client_that_offers_options_the_moment_it_connects_logs_no_error(telnet_client, caplog):
    def eager(terminal):
        terminal.data_received(IAC + WILL + NAWS)
        asyncio.get_running_loop().call_soon(asyncio.get_running_loop().call_soon, terminal.close)

    async with await asyncio.get_running_loop().create_server(lambda: Terminal(eager), "127.0.0.1", 0) as listening:
        client = await telnet_client(SimpleNamespace(telnet_port=listening.sockets[0].getsockname()[1]))
        assert await client.rest() == IAC + DONT + NAWS
    assert not caplog.records


async def test_an_endless_negotiation_is_cut_off(connected_pair):
    client, terminal = connected_pair
    client.writer.write(IAC + SB + NAWS + bytes(2 * MAX_LINE_BYTES))
    assert await lines(terminal) == []


async def test_a_client_that_does_not_read_is_cut_off(connected_pair):
    _, terminal = connected_pair
    for _ in range(32):  # The kernel's buffers take the first few.
        terminal.writer.write(bytes(MAX_UNSENT_BYTES))
    assert await lines(terminal) == []


async def test_lines_past_the_burst_wait_their_turn(connected_pair, monkeypatch):
    client, terminal = connected_pair
    pauses, sleep = [], asyncio.sleep
    monkeypatch.setattr("lobby.clock.now", lambda: 0)
    monkeypatch.setattr("asyncio.sleep", lambda seconds: pauses.append(seconds) or sleep(0))
    client.type(*["help"] * (FRAME_RATE.burst + 10))
    for _ in range(FRAME_RATE.burst + 10):
        assert await terminal.read_line() == "help"
    assert (pauses[0], pauses[-10:]) == (0, [1 / FRAME_RATE.per_second] * 10)


async def test_a_client_who_gives_no_name_is_disconnected(listener_only, telnet_client, monkeypatch):
    monkeypatch.setattr("lobby.clients.telnet.listener.NAME_SECONDS", 0)
    assert (await (await telnet_client(listener_only)).rest()).endswith(b"No name came. Goodbye.\r\n")


async def test_a_web_request_is_not_taken_for_a_player(listener_only, telnet_client):
    client = await telnet_client(listener_only)
    await client.until("your name")
    client.type("POST / HTTP/1.1")
    assert await client.rest() == b""
