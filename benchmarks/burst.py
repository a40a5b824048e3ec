"""`python -m benchmarks.burst`: how long one table's asks wait while 35 people open a replay and a room's page."""

import asyncio
import gc
import gzip
import os
import random
import re
import time
from collections import Counter
from collections.abc import Iterator
from typing import Any

from websockets.asyncio.client import connect

from benchmarks import deployments
from benchmarks.load import SEATS, ResumableTable, Seat
from benchmarks.markdown import heading, row
from game.rules import MAX_ASKS
from lobby.web import assets

PEOPLE = 35
CONNECTIONS_PER_BROWSER = 6
SECONDS_BETWEEN_ASKS = 0.005
TIMEOUT_SECONDS = 120
TARGET_MS = 100
NAMED_BY_THE_STYLES = ("fonts/nunito-latin.woff2", "img/ripples.svg")


class LongGameTable(ResumableTable):
    """Looks at every hand and misses whenever it can, so that its games reach the limit on asks."""

    def choose(self, game: Any) -> tuple[str, str]:
        hands = {player["name"]: view["hand"] for player, view in zip(game["players"], self.games, strict=True)}
        asks = [(target, rank) for target in game["legal"]["targets"] for rank in game["legal"]["ranks"]]
        misses = [(target, rank) for target, rank in asks if all(card[0] != rank for card in hands[target])]
        return random.choice(misses or asks)


async def open_table(port: int, kind: type[ResumableTable]) -> ResumableTable:
    url = f"ws://127.0.0.1:{port}/ws"
    table = kind([Seat(await connect(url, compression=None, ping_interval=None, proxy=None)) for _ in range(SEATS)])
    await table.handshake()
    return table


async def finish_a_game(table: ResumableTable, fewest_asks: int) -> Any:
    while True:
        await table.deal()
        while not await table.move():
            pass
        if table.games[0]["turn"] >= fewest_asks:
            return table.games[0]


async def fetch(port: int, path: str) -> bytes:
    """The response as it was sent. An HTTP library would take a good share of the two cores."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(f"GET {path} HTTP/1.0\r\nHost: 127.0.0.1\r\nAccept-Encoding: gzip\r\n\r\n".encode())
    response = await reader.read()
    writer.close()
    return response


async def measure(port: int, kind: type[ResumableTable], fewest_asks: int) -> list[float]:
    """Prints a row for each burst, and returns each one's longest wait in milliseconds."""
    finished, playing = await open_table(port, kind), await open_table(port, ResumableTable)
    game = await finish_a_game(finished, fewest_asks)
    replay, room = f"/g/{game['result']['replay']}", f"/r/{finished.code}"
    await playing.deal()

    async def burst(name: str, paths: list[str], connections: int) -> float:
        responses: list[bytes] = []
        waits: list[float] = []

        async def connection(queue: Iterator[str]) -> None:
            for path in queue:
                responses.append(await fetch(port, path))

        began = time.monotonic()
        browsers = [iter(paths) for _ in range(PEOPLE)]
        fetching = asyncio.gather(*(connection(queue) for queue in browsers for _ in range(connections)))
        while not fetching.done():
            sent = time.monotonic()
            over = await playing.move()
            waits.append((time.monotonic() - sent) * 1000)
            await (playing.deal() if over else asyncio.sleep(SECONDS_BETWEEN_ASKS))
        await fetching
        statuses = Counter(response.split(maxsplit=2)[1].decode() for response in responses)
        if statuses.keys() != {"200"}:
            raise RuntimeError(f"not every request was served: {statuses}")
        waits.sort()
        kib = sum(map(len, responses)) / PEOPLE / 1024
        seconds = f"{time.monotonic() - began:.1f}"
        row(f"{game['turn']:,}", name, f"{len(responses):,}", seconds, kib, waits[len(waits) // 2], waits[-1])
        return waits[-1]

    gc.disable()  # A pause in this process would be counted against the server.
    try:
        longest = [
            await burst("Replay and room, cold", [replay, room], 2),
            await burst("Replay and room, again", [replay, room], 2),
            await burst("Both downloads, cold", [f"{replay}.txt", f"{replay}.json"], 2),
        ]
        page = gzip.decompress((await fetch(port, room)).partition(b"\r\n\r\n")[2]).decode()
        named = re.findall(r'"(/static/[^"]+)"', page)
        files = sorted({*named, *(f"/static/{assets.version()}/{path}" for path in NAMED_BY_THE_STYLES)})
        return [*longest, await burst("Static files", files, CONNECTIONS_PER_BROWSER)]
    finally:
        gc.enable()
        for seat in (*finished.seats, *playing.seats):
            seat.abort()


def main() -> None:
    columns = ("Asks in the game", "Each opens", "Requests", "Seconds", "KiB each", "Ask p50, ms", "Longest ask, ms")
    heading(f"{PEOPLE} people at one address, with a load average of {os.getloadavg()[0]:.1f} before", *columns)
    longest: list[float] = []
    for kind, fewest_asks in ((ResumableTable, 0), (LongGameTable, MAX_ASKS)):
        with deployments.embedded(address_limits="true") as server:
            longest += asyncio.run(asyncio.wait_for(measure(server.ports[0], kind, fewest_asks), TIMEOUT_SECONDS))
    if max(longest) > TARGET_MS:
        raise SystemExit(f"An ask waited {max(longest):.0f} ms, and the target is {TARGET_MS}.")


if __name__ == "__main__":
    main()
