"""`python -m benchmarks.homework`: how long asks wait while 1,000 pupils at one address do their homework.

Each opens the homework's page, starts a game, and then plays game after game at a child's pace, missing one word in
five. The deck is of the largest size, and every pupil already has answers for it.
"""

import argparse
import asyncio
import gc
import os
import random
import sqlite3
import time
from collections import Counter
from contextlib import closing
from functools import partial
from typing import Any

import psutil

from benchmarks import deployments
from benchmarks.burst import TARGET_MS
from benchmarks.markdown import heading, row
from lobby.protocol.decks import ENTRY_COUNTS
from tests.support import school
from tests.support.player import Player
from tests.support.server import Server
from tests.support.word_decks import deck_of

THINKING_SECONDS = (2, 6)
EARLIER_GAMES = 10
DECK = deck_of((f"word {number}", f"palabra {number}") for number in range(ENTRY_COUNTS[-1]))


class TimedPlayer(Player):
    def __init__(self, url: str, token: str, waits: dict[str, list[float]]) -> None:
        super().__init__(url, token=token)
        self._waits = waits

    async def do(self, *bodies: Any) -> None:
        began = time.monotonic()
        await super().do(*bodies)
        self._waits.setdefault(f"`{next(iter(bodies[0]))}`", []).append(1000 * (time.monotonic() - began))


async def do_homework(port: int, pupil: dict[str, Any], until: float, waits: dict[str, list[float]]) -> int:
    """Returns how many first tries were acknowledged."""

    async def fetch(name: str, path: str) -> None:
        began = time.monotonic()
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        headers = f"Host: 127.0.0.1\r\nAccept-Encoding: gzip\r\nCookie: {pupil['cookie']}\r\nX-Person: {pupil['id']}"
        writer.write(f"GET {path}{pupil['homework']} HTTP/1.0\r\n{headers}\r\n\r\n".encode())
        status = (await reader.read()).split(maxsplit=2)[1]
        writer.close()
        if status != b"200":
            raise RuntimeError(f"{path} was answered with {status.decode()}")
        waits.setdefault(name, []).append(1000 * (time.monotonic() - began))

    tally: Counter[object] = Counter()
    await fetch("The page", "/homework/")
    async with TimedPlayer(f"ws://127.0.0.1:{port}/ws", pupil["token"], waits) as player:
        while not tally or time.monotonic() < until:
            await player.do({"PlayHomework": pupil["homework"]})
            thinking = partial(random.uniform, *THINKING_SECONDS)
            await school.finish_the_game(player, tally, lambda: random.random() < 0.2, thinking)
            await fetch("The bar", "/api/homework/")
    return tally.total()


async def run(port: int, pupils: list[dict[str, Any]], arriving: float, seconds: float) -> tuple[int, dict[str, Any]]:
    waits: dict[str, list[float]] = {}
    until = time.monotonic() + seconds

    async def arrive(pupil: dict[str, Any]) -> int:
        await asyncio.sleep(random.uniform(0, arriving))
        return await do_homework(port, pupil, until, waits)

    return sum(await asyncio.gather(*map(arrive, pupils))), waits


def stolen_seconds() -> float:
    """How long a virtual machine's host has kept its cores waiting. Only Linux says."""
    return getattr(psutil.cpu_times(), "steal", 0.0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pupils", type=int, default=1000)
    parser.add_argument("--arriving", type=float, default=45, help="seconds over which they start")
    parser.add_argument("--seconds", type=float, default=100, help="after which nobody starts another game")
    options = parser.parse_args()
    title = f"{options.pupils:,} pupils, with a load average of {os.getloadavg()[0]:.1f} before"
    thinking = {"bots__thinking_time_min_ms": 1500, "bots__thinking_time_max_ms": 3000}
    limits = {"address_limits": "true", "max_connections_per_address": options.pupils + 100}
    with deployments.embedded("gofish", Server, **thinking, **limits) as server:
        data, names = server.folder / "data", [f"Pupil {number}" for number in range(options.pupils)]
        pupils = school.enrol({"data_dir": data}, names, DECK, EARLIER_GAMES, quiz="type")
        process = psutil.Process(server.pids["server"][0])
        began, cpu, stolen = time.monotonic(), sum(process.cpu_times()[:2]), stolen_seconds()
        gc.disable()  # A pause in this process would be counted against the server.
        answered, waits = asyncio.run(run(server.ports[0], pupils, options.arriving, options.seconds))
        seconds, cpu = time.monotonic() - began, sum(process.cpu_times()[:2]) - cpu
        with closing(sqlite3.connect(next(data.glob("*.sqlite3")))) as database:
            (stored,) = database.execute("SELECT count(*) FROM lobby_answer WHERE homework != ''").fetchone()
    heading(title, "Waiting for", "Times", "p50, ms", "p99, ms", "Longest, ms")
    for name, times in waits.items():
        times.sort()
        row(name, f"{len(times):,}", times[len(times) // 2], times[len(times) * 99 // 100], times[-1])
    print(f"\nThe server used {cpu:.0f} s of CPU in {seconds:.0f} s, and stored {stored:,} answers.")
    print(f"This machine's host took {stolen_seconds() - stolen:.0f} s from its cores.")
    if stored != answered:
        raise SystemExit(f"The pupils gave {answered:,}.")
    if (longest := max(waits["`Answer`"])) > TARGET_MS:
        raise SystemExit(f"An ask waited {longest:.0f} ms, and the target is {TARGET_MS}.")


if __name__ == "__main__":
    main()
