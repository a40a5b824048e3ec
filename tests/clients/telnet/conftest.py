import asyncio
import re
from contextlib import suppress

import pytest

from tests.support.server import PATIENCE_SECONDS, Server, eventually, free_port


class TelnetServer(Server):
    def __init__(self, folder, **settings):
        self.telnet_port = free_port()
        super().__init__(folder, telnet_address=f"127.0.0.1:{self.telnet_port}", **settings)

    def __enter__(self):
        super().__enter__()
        eventually(lambda: "telnet is listening" in self.log)
        return self


class TelnetClient:
    """A bare TCP client, as `nc` is."""

    def __init__(self, reader, writer):
        self.reader, self.writer, self.received = reader, writer, b""

    def type(self, *lines):
        self.writer.write("".join(f"{line}\n" for line in lines).encode())

    async def until(self, pattern):
        """The match in the next line that has one."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while line := await self.reader.readline():
                self.received += line
                if found := re.search(pattern, line.decode(errors="replace").rstrip("\r\n")):
                    return found
        raise AssertionError(f"no {pattern!r} in {self.received.decode(errors='replace')}")

    async def ask(self, line, pattern):
        self.type(line)
        return await self.until(pattern)

    async def rest(self):
        """All that comes until the server closes."""
        return await asyncio.wait_for(self.reader.read(), PATIENCE_SECONDS)

    async def play(self):
        """Play a game using only the server's text, and return the line that ends the game."""
        turn = 0
        while True:
            line = (await self.until(r"^(You hold|Your turn\. |The game is over).*"))[0]
            if line.startswith("The game"):
                return line
            if line.startswith("You hold"):
                hand = re.split(r", | and ", line.removeprefix("You hold ").removesuffix("."))
            elif example := re.search("like: (.*)", line):
                self.type(example[1])
            else:
                targets = re.split(r", | or ", line.partition("Ask ")[2].removesuffix("."))
                turn += 1
                rank = re.sub(r"^\d (of )?", "", hand[turn % len(hand)])
                self.type(f"ask {targets[turn // len(hand) % len(targets)]} for {rank}")


@pytest.fixture
def telnet_server():
    return TelnetServer


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with TelnetServer(tmp_path_factory.mktemp("telnet")) as running:
        yield running


@pytest.fixture
async def telnet_client():
    clients = []

    async def connected(server, name=None):
        clients.append(client := TelnetClient(*await asyncio.open_connection("127.0.0.1", server.telnet_port)))
        if name is not None:
            await client.ask(name, "^Type play")
        return client

    yield connected
    for client in clients:
        client.writer.transport.abort()
        with suppress(OSError):
            await client.writer.wait_closed()
