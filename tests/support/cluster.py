"""Two daphne processes and two workers over Redis and PostgreSQL, and games to play on them."""

import asyncio
import json
import signal
from contextlib import AsyncExitStack, asynccontextmanager

import psycopg

from tests.support.player import Player, soon, start_game
from tests.support.server import Server, eventually
from tests.support.services import Worker
from tests.support.web import METRICS_TOKEN, Visitor, read_metrics

TABLES = 3


class Cluster:
    def __init__(self, folder, redis, postgresql, stack):
        self.redis, self.postgresql = redis, postgresql
        self.settings = {
            "data_dir": folder / "data",
            "redis_url": redis.url,
            "database_url": postgresql.new_database(),
            "secret_key": "the same on every machine of this cluster",
            "metrics_token": METRICS_TOKEN,
        }
        # These two and the first web process all find the database empty at once.
        self.workers = [stack.enter_context(Worker(folder, **self.settings)) for _ in range(2)]
        self.webs = [stack.enter_context(Server(folder, **self.settings)) for _ in range(2)]

    @property
    def active(self):
        return next(worker for worker in self.workers if worker.process.poll() is None and worker.role == "recovered")

    @property
    def standby(self):
        return next(worker for worker in self.workers if worker.role == "standing by")

    def sql(self, statement, *values):
        with psycopg.connect(self.settings["database_url"]) as connection:
            return connection.execute(statement, values).fetchall()

    def restart_stopped(self):
        for each in (self.redis, self.postgresql, *self.workers, *self.webs):
            if each.process.poll() is None:
                each.process.send_signal(signal.SIGCONT)
            else:
                each.start()
        eventually(lambda: {worker.role for worker in self.workers} == {"recovered", "standing by"}, "a standby")
        eventually(lambda: all(Visitor(web.url).get("/readyz").status == 200 for web in self.webs), "readiness")

    @asynccontextmanager
    async def games_in_progress(self):
        """Games go on around the block, each over both web processes. Then they must finish, and be exactly right."""
        urls = [web.ws for web in self.webs]
        async with AsyncExitStack() as stack:
            tables = [
                [
                    await stack.enter_async_context(Player(*order, nickname=name))
                    for name, order in (("Ana", urls), ("Ben", urls[::-1]), ("Cho", urls))
                ]
                for _ in range(TABLES)
            ]
            players = [player for table in tables for player in table]
            for table in tables:
                await start_game(*table)
            await asyncio.gather(*(player.play(to_turn=3) for player in players))
            async with asyncio.TaskGroup() as tasks:
                for player in players:
                    tasks.create_task(player.play(to_turn=20, pause=0.05))
                await asyncio.sleep(0.2)  # A few moves at most, so that the block begins with some in flight.
                yield players
            await asyncio.gather(*(player.play() for player in players))
            for table in tables:
                await asyncio.to_thread(self._check_the_record, table)
            for player in players:
                await player.do("LeaveLobby")
        await soon(self._is_empty)

    def _check_the_record(self, table):
        [(text,)] = self.sql(
            "SELECT record FROM lobby_finishedgame WHERE replay = %s", table[0].game["result"]["replay"]
        )
        record = json.loads(text)
        names = record["players"]
        stored = [(names[asker], names[target], rank) for asker, target, rank, _ in record["moves"]]
        acknowledged = sorted(item for player in table for item in player.asks.items())
        assert acknowledged == list(enumerate(stored))
        assert record["result"]["reason"] == "all_books"
        for player in table:
            numbers = [event["seq"] for event in player.events]
            assert numbers == list(range(numbers[0], numbers[-1] + 1))
            assert [(e["asker"], e["target"], e["rank"]) for e in player.events if e["type"] == "asked"] == stored

    def _is_empty(self):
        """The worker has no room left, and no session for a socket that has closed."""
        now = read_metrics(next(web for web in self.webs if web.process.poll() is None))
        return (now.get("gofish_rooms"), now.get("gofish_sessions")) == (0, 0)
