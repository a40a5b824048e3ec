"""How long a new worker takes to bring back rooms in mid-game from a SQLite file: `python -m benchmarks.recovery`.

Each room has four connected players and is at a random point in its game. The time runs from taking the lease until
the worker could serve: loading, replaying through the rules, and storing that everyone is away.
"""

import argparse
import asyncio
import logging
import os
import time
from pathlib import Path
from random import Random

import django
from django.core.management import call_command
from django.db import connection

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.support.settings"  # The real ones, on a throwaway data folder.
django.setup()

from game.view import seat_view  # noqa: E402
from lobby import clock  # noqa: E402
from lobby.core.limits import Policy  # noqa: E402
from lobby.journal.commit_loop import CommitLoop  # noqa: E402
from lobby.models import JournalEntry, ReplyBatch  # noqa: E402
from lobby.store.journal_store import JournalStore  # noqa: E402
from tests.recovery.real_store import RealStore  # noqa: E402
from tests.support.table import CAST, Guest, Table  # noqa: E402

TARGET_SECONDS_A_THOUSAND = 5
PLAYERS = 4
LAST_BOOKS = 3
"""Play stops before the game is down to these, so that every room is still in mid-game."""


class SendOnlyGuest(Guest):
    def connect(self, after=None):
        self.table.commit_loop.offer(self.greeting())


class BatchingTable(Table):
    """Takes a round of commands from all rooms at once, and reads none of the frames."""

    def round(self, requests):
        for request in requests:
            if not self.commit_loop.offer(request):
                raise SystemExit("that is more rooms than the inbox can take at once")
        while self.commit_loop.inbox:
            self.submit()

    async def _publish(self, deliveries):
        pass


def fill(store, count):
    rng, table = Random(0), BatchingTable(store=store, now=clock.now(), address_limits=False)
    groups = [
        [SendOnlyGuest(table, name, f"{name}-{number}", "home") for name in CAST[:PLAYERS]] for number in range(count)
    ]
    table.round([])
    table.round(guests[0].request("CreateLobby") for guests in groups)
    rooms = [(table.state.room_of(guests[0].player), guests, rng.randrange(10, 90)) for guests in groups]
    table.round(guest.request({"JoinLobby": room.code}) for room, guests, _ in rooms for guest in guests[1:])
    table.round(guests[0].request("StartGame") for guests in groups)

    def asks():
        for room, guests, turns in rooms:
            game = room.match.game
            if len(game.moves) < turns and sum(map(len, game.books)) < 13 - LAST_BOOKS:
                target, rank = rng.choice(seat_view(game, game.active).legal_asks())
                hook = {"target_name": CAST[target], "rank": rank, "game": 1, "turn": len(game.moves)}
                yield guests[game.active].request({"Hook": hook})

    while requests := list(asks()):
        table.round(requests)


async def recover():
    async def publish(deliveries):
        pass

    store = JournalStore()
    commit_loop = CommitLoop(Policy(), Random(), store, clock=clock.now, sleep=asyncio.sleep, publish=publish)
    began, cpu_before = time.perf_counter(), time.process_time()
    await store.acquire_lease(wait=False)
    await commit_loop.recover()
    spent = time.perf_counter() - began, time.process_time() - cpu_before
    await store.close()
    return sum(room.running is not None for room in commit_loop.manager.state.directory.rooms.values()), *spent


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.recovery", description=__doc__)
    parser.add_argument("--rooms", type=int, default=1000)
    count = parser.parse_args().rooms
    logging.disable(logging.INFO)
    call_command("migrate", verbosity=0)
    with RealStore() as store:
        fill(store, count)
    entries, answers = JournalEntry.objects.count(), ReplyBatch.objects.count()
    connection.close()
    megabytes = Path(connection.settings_dict["NAME"]).stat().st_size / 1e6
    print(f"{count:,} rooms: {entries:,} entries and {answers:,} kept answers in {megabytes:.0f} MB")

    running, seconds, cpu_seconds = asyncio.run(recover())
    target = TARGET_SECONDS_A_THOUSAND * count / 1000
    print(f"{running:,} games recovered in {seconds:.2f} s ({cpu_seconds:.2f} s of CPU); the target is {target:g} s")
    raise SystemExit(running != count or seconds > target)


if __name__ == "__main__":
    main()
