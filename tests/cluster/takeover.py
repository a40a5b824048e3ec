"""Times a worker's replacement as a player feels it: `python -m tests.cluster.takeover`."""

import asyncio
import signal
import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.support.cluster import Cluster
from tests.support.player import Player
from tests.support.services import PostgreSQL, Redis

RUNS = 5


async def until_the_next_answer(cluster, how):
    async with Player(*(web.ws for web in cluster.webs)) as player:
        await player.do("CreateLobby")
        began = time.monotonic()
        if how == signal.SIGSTOP:
            cluster.active.process.send_signal(how)
        else:
            cluster.active.stop(how)
        await player.do("LeaveLobby")
        return time.monotonic() - began


def main():
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        cluster = Cluster(folder, stack.enter_context(Redis(folder)), stack.enter_context(PostgreSQL(folder)), stack)
        for how in (signal.SIGKILL, signal.SIGSTOP, signal.SIGTERM):
            seconds = []
            for _ in range(RUNS):
                cluster.mend()
                seconds.append(asyncio.run(until_the_next_answer(cluster, how)))
            print(f"{how.name}: median {statistics.median(seconds):.1f} s, longest {max(seconds):.1f} s")


if __name__ == "__main__":
    main()
