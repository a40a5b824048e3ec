"""Times recovery from failures as a player feels it: `python -m tests.cluster.takeover [worker] [redis]`."""

import asyncio
import signal
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.support.cluster import Cluster
from tests.support.player import Player, soon
from tests.support.relay import RedisRelay
from tests.support.server import Server
from tests.support.services import PostgreSQL, Redis, Worker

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


async def after_a_silent_death(process, relay, which, web):
    """Seconds until the process logs the outage, and until a command is acknowledged."""
    async with Player(web.ws) as player:
        await player.do("CreateLobby")
        outages, began = process.log.count("can't reach Redis"), time.monotonic()
        relay.silence(which)
        leaving = asyncio.create_task(player.do("LeaveLobby"))
        await soon(lambda: process.log.count("can't reach Redis") > outages)
        noticed = time.monotonic() - began
        await leaving
        return noticed, time.monotonic() - began


def summary(seconds):
    return f"median {statistics.median(seconds):.1f} s, longest {max(seconds):.1f} s"


def time_the_worker(folder, stack):
    cluster = Cluster(folder, stack.enter_context(Redis(folder)), stack.enter_context(PostgreSQL(folder)), stack)
    for how in (signal.SIGKILL, signal.SIGSTOP, signal.SIGTERM):
        seconds = []
        for _ in range(RUNS):
            cluster.restart_stopped()
            seconds.append(asyncio.run(until_the_next_answer(cluster, how)))
        print(f"{how.name}: {summary(seconds)}", flush=True)


def time_redis(folder, stack):
    redis = stack.enter_context(Redis(folder))
    to_worker, to_web = (stack.enter_context(RedisRelay(redis)) for _ in range(2))
    worker = stack.enter_context(Worker(folder, data_dir=folder / "data", redis_url=to_worker.url))
    web = stack.enter_context(Server(folder, redis_url=to_web.url))
    for name, process, relay in (("worker", worker, to_worker), ("web process", web, to_web)):
        for which in ("subscribing", "publishing", "both"):
            runs = [asyncio.run(after_a_silent_death(process, relay, which, web)) for _ in range(RUNS)]
            noticed, answered = zip(*runs, strict=True)
            print(f"{name}, {which}: noticed {summary(noticed)}; answered {summary(answered)}", flush=True)


def main():
    measures = {"worker": time_the_worker, "redis": time_redis}
    for name in sys.argv[1:] or measures:
        with ExitStack() as stack:
            measures[name](Path(stack.enter_context(tempfile.TemporaryDirectory())), stack)


if __name__ == "__main__":
    main()
