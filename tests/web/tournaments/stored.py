"""Tournaments in the test's database."""

from dataclasses import replace

import msgspec
from asgiref.sync import sync_to_async
from django.utils import timezone

from lobby.core.tournament.options import DEFAULTS
from lobby.models import Contestant, FinishedGame, Tournament
from lobby.protocol.tournament_views import Results, Score, Standing, TableResult
from lobby.realtime.bus.gateway import Unavailable
from lobby.storage.sql import journal_tables
from tests.support.memory_store import MemoryStore

KEY = "5ec2e7" * 5


class DatabaseStore(MemoryStore):
    async def commit(self, batch):
        await super().commit(batch)
        journal_tables.write(replace(batch, replies=[]))


class Worker:
    """In place of the gateway."""

    def __init__(self, table):
        self.table, self.answers = table, True

    async def call(self, procedure, result):
        if not self.answers:
            raise Unavailable
        return msgspec.convert(await sync_to_async(self.table.call)(lambda: procedure), result)


def made_up(names, rounds=1, results="abc", **fields):
    """A closed tournament at tables of two, each with a stored game."""
    now, pairs = timezone.now(), list(zip(names[::2], names[1::2], strict=True))
    standings = [Standing(place, name, 0, 0, rounds, False, "fox", False) for place, name in enumerate(names, 1)]
    played = [
        [
            TableResult(pair, 0, [Score(name, 60, 3, True) for name in pair], f"{results}-{each}-{number}")
            for number, pair in enumerate(pairs, 1)
        ]
        for each in range(1, rounds + 1)
    ]
    games = FinishedGame.objects.bulk_create(
        FinishedGame(replay=table.replay, number=1, started_at=now, ended_at=now, automatic=[])
        for tables in played
        for table in tables
    )
    Contestant.objects.bulk_create(Contestant(game=game, seat=0, won=True) for game in games)
    text = msgspec.json.encode(Results(DEFAULTS, True, standings, played)).decode()
    row = {"code": "bcdfg", "key": KEY, "created_at": now, "updated_at": now, "closed": True, "results": text}
    return Tournament.objects.create(id=results, **row | fields)
