"""`python -m benchmarks.turnover`: how long a table waits while each of 10,000 other sockets is replaced by a new one.

Closed sockets are most of a server's garbage, so this is when a garbage collection would pause it.
"""

import argparse
import asyncio
import gc
import multiprocessing
import os
import resource

import psutil
from websockets.asyncio.client import ClientConnection, connect

from benchmarks import deployments
from benchmarks.burst import TARGET_MS
from benchmarks.markdown import heading, row
from benchmarks.tournament import play_another_room

TURNOVERS = 1.2
AT_ONCE = 8
SETTLE_SECONDS = 5
"""The table plays on for this long, in case the collection comes late."""


async def open_socket(port: int) -> ClientConnection:
    socket = await connect(f"ws://127.0.0.1:{port}/ws", compression=None, ping_interval=None, proxy=None)
    await socket.send('"Identity"')
    await socket.recv()
    return socket


async def replace(port: int, sockets: list[ClientConnection | None], count: int) -> None:
    numbers = iter(range(count))

    async def one_at_a_time() -> None:
        for number in numbers:
            if old := sockets[number % len(sockets)]:
                old.transport.abort()
            sockets[number % len(sockets)] = await open_socket(port)

    await asyncio.gather(*(one_at_a_time() for _ in range(AT_ONCE)))


async def measure(port: int, server: psutil.Process, size: int, without: str | None) -> float:
    if without:
        async with connect(f"ws://127.0.0.1:{port}/switch", proxy=None) as switch:
            await switch.send(without)
            await switch.recv()
    sockets: list[ClientConnection | None] = [None] * size
    await replace(port, sockets, size)
    before = server.memory_info().rss

    child, its_end = multiprocessing.Pipe()
    context = multiprocessing.get_context("spawn")  # A fork would hold the sockets open.
    context.Process(target=play_another_room, args=(port, server.pid, its_end), daemon=True).start()
    its_end.close()
    await asyncio.to_thread(child.recv)
    await replace(port, sockets, round(size * TURNOVERS))
    await asyncio.sleep(SETTLE_SECONDS)
    child.send("stop")
    asks = await asyncio.to_thread(child.recv)

    waits = sorted((ask.shown - ask.sent) * 1000 for ask in asks)
    most_cpu = max(ask.cpu_seconds for ask in asks) * 1000
    row(waits[len(waits) // 2], waits[-1], most_cpu, before / 2**20, server.memory_info().rss / 2**20)
    for socket in filter(None, sockets):
        socket.transport.abort()
    return float(waits[-1])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.turnover", description=__doc__)
    parser.add_argument("--sockets", type=int, default=10_000)
    parser.add_argument("--without", help="an optimisation to switch off, as benchmarks/switchable.py names it")
    options = parser.parse_args()
    size, without = options.sockets, options.without
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, size + 1000), most_files))
    columns = ("Ask p50, ms", "Longest ask, ms", "Most CPU during an ask, ms", "MiB before", "MiB after")
    heading(f"{size:,} sockets replaced, with a load average of {os.getloadavg()[0]:.1f} before", *columns)
    gc.disable()  # A pause in this process would leave the server idle.
    with deployments.switchable() if without else deployments.embedded() as server:
        longest = asyncio.run(measure(server.ports[0], psutil.Process(server.pids["server"][0]), size, without))
    if longest > TARGET_MS:
        raise SystemExit(f"An ask waited {longest:.0f} ms, and the target is {TARGET_MS}.")


if __name__ == "__main__":
    main()
