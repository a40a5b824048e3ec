"""A TCP relay on loopback that behaves like a slow network: it has a latency, and a bandwidth that all share."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

PACKET_BYTES = 1460


@dataclass
class Direction:
    bits_per_second: float
    delay: float
    carried: int = 0
    free_at: float = 0

    async def carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """A connection has one packet at a time in the queue, so connections take turns."""
        loop = asyncio.get_running_loop()
        with suppress(ConnectionError):
            while packet := await reader.read(PACKET_BYTES):
                self.carried += len(packet)
                sent_at = self.free_at = max(self.free_at, loop.time() - 0.002) + len(packet) * 8 / self.bits_per_second
                loop.call_at(sent_at + self.delay, lambda data: writer.is_closing() or writer.write(data), packet)
                await asyncio.sleep(sent_at - loop.time())
        loop.call_later(self.delay * 1.1, writer.close)


@dataclass
class SlowLink:
    down: Direction
    up: Direction
    port: int = 0
    clients: list[asyncio.StreamWriter] = field(default_factory=list)

    def hang_up(self) -> None:
        while self.clients:
            self.clients.pop().close()


@asynccontextmanager
async def slow_link(server_port: int, round_trip: float, bits_per_second: float) -> AsyncIterator[SlowLink]:
    """A new connection costs a round trip, as TCP's handshake does. There is no slow start, loss or TLS."""
    link = SlowLink(*(Direction(bits_per_second, round_trip / 2) for _ in range(2)))

    async def relay(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        link.clients.append(writer)
        with suppress(asyncio.CancelledError):
            await asyncio.sleep(round_trip)
            from_server, to_server = await asyncio.open_connection("127.0.0.1", server_port)
            await asyncio.gather(link.up.carry(reader, to_server), link.down.carry(from_server, writer))

    server = await asyncio.start_server(relay, "127.0.0.1", 0, backlog=1024)
    link.port = server.sockets[0].getsockname()[1]
    try:
        yield link
    finally:
        server.close()
        link.hang_up()
