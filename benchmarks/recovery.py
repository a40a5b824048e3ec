"""How long a new worker takes to bring back rooms in mid-game from a SQLite file: `python -m benchmarks.recovery`.

The time runs from taking the lease until the worker could serve: loading, replaying through the rules, and storing that
everyone is away. `benchmarks.scale` times the same on PostgreSQL.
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

from benchmarks import saved_rooms  # noqa: E402
from game.bots import LEVELS  # noqa: E402
from lobby import clock  # noqa: E402
from lobby.core.limits import Policy  # noqa: E402
from lobby.models import JournalEntry, ReplyBatch  # noqa: E402
from lobby.realtime.worker import garbage_collection  # noqa: E402
from lobby.storage.journal.commit_loop import CommitLoop  # noqa: E402
from lobby.storage.sql.journal_store import JournalStore  # noqa: E402

TARGET_ROOMS_A_SECOND = 2500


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
    parser.add_argument("--rooms", type=int, default=25_000)
    count = parser.parse_args().rooms
    logging.disable(logging.INFO)
    call_command("migrate", verbosity=0)
    saved_rooms.fill(count, LEVELS)
    entries, answers = JournalEntry.objects.count(), ReplyBatch.objects.last().total
    connection.close()
    megabytes = Path(connection.settings_dict["NAME"]).stat().st_size / 1e6
    print(f"{count:,} rooms: {entries:,} entries and {answers:,} kept answers in {megabytes:.0f} MB")

    with garbage_collection.on_demand_only():
        running, seconds, cpu_seconds = asyncio.run(recover())
    target = count / TARGET_ROOMS_A_SECOND
    print(f"{running:,} games recovered in {seconds:.2f} s ({cpu_seconds:.2f} s of CPU); the target is {target:g} s")
    raise SystemExit(running != count or seconds > target)


if __name__ == "__main__":
    main()
