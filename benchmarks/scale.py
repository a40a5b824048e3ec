"""`python -m benchmarks.scale`: one real worker, Redis and PostgreSQL under a crowd, and then that worker killed.

There are no sockets: the web processes and the players are stand-ins, all in this process. A move's latency runs from
handing the ask to its gateway until the last connected seat has its frame.
"""

import argparse
import asyncio
import gc
import logging
import os
import signal
import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from math import inf
from typing import TYPE_CHECKING, Any

import django
import psutil
import uvloop
from django.core.management import call_command

from benchmarks import deployments, load
from benchmarks.markdown import heading, row
from game.bots import LEVELS, Level
from lobby.core.limits import MAX_ENTRANTS, Policy
from tests.support.server import environment
from tests.support.services import Worker

if TYPE_CHECKING:
    from benchmarks.crowd import Crowd
    from benchmarks.saved_rooms import SavedRoom

SIZES = (2500, 25_000)
TABLES_A_WEB_PROCESS = 2500
TABLES_AN_ENTRANT = 25
TABLES_ARRIVING_A_SECOND = 1000
SETTLE_SECONDS = 10
AFTER_TAKEOVER_SECONDS = 10
LAST_FRAMES_SECONDS = 5
"""An ask that is still unseen this long after a measurement counts as infinitely late."""
PATIENCE_SECONDS = 240
GRACE_SECONDS = Policy.grace_ms / 1000
SETTINGS = {"bots__thinking_time_min_ms": 2000, "bots__thinking_time_max_ms": 6000}
"""Bots keep the players' pace. Everything else is as by default."""

Figures = dict[str, Any]


def show(figures: Figures) -> None:
    for name, figure in figures.items():
        row(name, f"{figure:,}" if isinstance(figure, int) else figure)


async def until_serving(worker: Worker) -> None:
    async with asyncio.timeout(PATIENCE_SECONDS):
        while worker.role != "recovered":  # noqa: ASYNC110
            await asyncio.sleep(0.1)


async def until_welcomed(crowd: "Crowd") -> int:
    """Returns how many weren't within the grace, which a worker that is overloaded may never let in."""
    waiting, deadline = list(crowd.players), time.monotonic() + GRACE_SECONDS
    while waiting and time.monotonic() < deadline:
        await asyncio.sleep(0.25)
        waiting = [player for player in waiting if not (player.live or player.closed)]
    return len(waiting)


async def latencies(crowd: "Crowd", began: float, ended: float) -> tuple[float, ...]:
    """The median, p99 and longest in milliseconds, of the asks sent between these times."""
    await asyncio.sleep(LAST_FRAMES_SECONDS)
    asks = [ask for ask in crowd.asks.values() if began <= ask.sent < ended]
    # An acknowledged ask goes unseen if its whole table loses its connections just then.
    waits = sorted((ask.shown or inf) - ask.sent for ask in asks if ask.shown or not ask.acknowledged) or [inf]
    return tuple(waits[index] * 1000 for index in (len(waits) // 2, len(waits) * 99 // 100, -1))


async def steady_play(crowd: "Crowd", pids: dict[str, list[int]], entrants: int, seconds: float) -> Figures:
    crowd.start(crowd.hold_tournament(entrants, seconds))
    crowd.tally.clear()
    began, before = time.monotonic(), load.cpu_seconds(pids) | {"stand-ins": time.process_time()}
    await asyncio.sleep(seconds)
    after = load.cpu_seconds(pids) | {"stand-ins": time.process_time()}
    ended, tally, connected = time.monotonic(), crowd.tally.copy(), sum(each.live for each in crowd.players)
    p50, p99, longest = await latencies(crowd, began, ended)
    return {
        "People connected": connected,
        "Moves a second": tally["moves"] / (ended - began),
        **{what.capitalize(): tally[what] for what in ("games ended", "tables opened", "connections dropped")},
        "p50, ms": p50,
        "p99, ms": p99,
        "Longest, ms": longest,
        "The worker's CPU a move, µs": (after["worker"] - before["worker"]) / max(1, tally["moves"]) * 1e6,
        **{f"CPU of {role}, % of a core": (after[role] - before[role]) / (ended - began) * 100 for role in after},
        "The worker's memory, MiB": psutil.Process(pids["worker"][0]).memory_info().rss / 2**20,
    }


async def takeover(crowd: "Crowd", worker: Worker, standby: Worker) -> Figures:
    killed = time.monotonic()
    worker.stop(signal.SIGKILL)
    await until_serving(standby)
    serving = time.monotonic()
    shut_out = await until_welcomed(crowd)
    back = time.monotonic()
    await asyncio.sleep(SETTLE_SECONDS + AFTER_TAKEOVER_SECONDS)
    _, p99, _ = await latencies(crowd, back + SETTLE_SECONDS, time.monotonic())
    return {
        "From the kill until the standby serves, s": f"{serving - killed:.1f}",
        "Of which recovery, s": standby.log.rpartition(" seconds=")[2].split()[0],
        "Until everyone is back, s": f"{shut_out:,} missed the grace" if shut_out else f"{back - killed:.1f}",
        f"p99 from {SETTLE_SECONDS} s after that, ms": p99,
        "The standby's memory, MiB": psutil.Process(standby.process.pid).memory_info().rss / 2**20,
        "Web processes that it dropped": standby.log.count("dropped a web process"),
    }


async def drive(
    services: deployments.Services, seated: list["SavedRoom"], levels: Sequence[Level], entrants: int, seconds: float
) -> "Crowd":
    from benchmarks.crowd import Crowd
    from benchmarks.stand_ins import StandIn

    with Worker(services.folder, **services.settings, **SETTINGS) as worker:
        await until_serving(worker)
        with Worker(services.folder, **services.settings, **SETTINGS) as standby, suppress(asyncio.CancelledError):
            stand_ins = [StandIn() for _ in range(max(2, len(seated) // TABLES_A_WEB_PROCESS))]
            async with asyncio.TaskGroup() as tasks:
                crowd = Crowd(stand_ins, levels, tasks)
                for stand_in in stand_ins:
                    crowd.start(stand_in.run())
                for number, room in enumerate(seated):
                    if not number % (TABLES_ARRIVING_A_SECOND // 10):
                        await asyncio.sleep(0.1)
                    for player in room.players:
                        crowd.arrive(player, room.position)
                await until_welcomed(crowd)
                crowd.start(crowd.drop_connections(len(crowd.players)))
                await asyncio.sleep(SETTLE_SECONDS)
                show(await steady_play(crowd, {"worker": [worker.process.pid], **services.pids}, entrants, seconds))
                show(await takeover(crowd, worker, standby))
                if standby.process.poll() is not None or standby.log.count("event=recovered") != 1:
                    raise RuntimeError(f"the standby fell over:\n{standby.log}")
                crowd.stopping = True
                asyncio.current_task().cancel()
    return crowd


def count_lost_moves(crowd: "Crowd") -> Figures:
    """Looks for each acknowledged ask, at its own turn, in the games that the database holds."""
    from game.record import record_of
    from lobby.core.room.state import Room
    from lobby.models import FinishedGame
    from lobby.storage.journal import formats
    from lobby.storage.sql import journal_tables

    records = [(game.room, game.read_record()) for game in FinishedGame.objects.iterator()]
    for room in map(formats.rebuild, journal_tables.load()):
        if isinstance(room, Room) and (match := room.running):
            records.append((room.code, record_of(match.game, match.names, match.salt)))
    stored = {
        (code, record.seal): [(record.players[move.target], move.rank) for move in record.moves]
        for code, record in records
    }
    acknowledged = {
        place: (ask.hook.target_name, ask.hook.rank) for place, ask in crowd.asks.items() if ask.acknowledged
    }
    lost = sum(
        stored.get((code, seal), [])[turn : turn + 1] != [ask] for (code, seal, turn), ask in acknowledged.items()
    )
    refusals = ", ".join(f"{what} {times:,}" for what, times in crowd.refusals.most_common())
    return {"Commands refused": refusals or "none", "Asks acknowledged": len(acknowledged), "Of which lost": lost}


def measure(tables: int, levels: Sequence[Level], seconds: float) -> int:
    """Returns the moves lost. Run it in a new process: Django is set up once, when the database has an address."""
    with deployments.services() as services:
        variables = environment(**services.settings)
        os.environ.clear()
        os.environ.update(variables, DJANGO_SETTINGS_MODULE="gofish_site.settings")
        django.setup()
        from benchmarks import saved_rooms

        logging.disable(logging.INFO)
        call_command("migrate", verbosity=0)
        entrants = min(MAX_ENTRANTS, tables // TABLES_AN_ENTRANT)
        seated = saved_rooms.fill(tables - entrants // saved_rooms.SEATS, levels)
        django.db.connection.cursor().execute("CHECKPOINT")  # Or writing out the fill would slow the first commits.
        gc.disable()  # A pause in this process would be counted against the worker.
        show({"Entrants in the tournament": entrants})
        show(verdict := count_lost_moves(uvloop.run(drive(services, seated, levels, entrants, seconds))))
        return verdict["Of which lost"]


def report(sizes: Sequence[int] = SIZES, levels: Sequence[Level] = LEVELS, seconds: float = 120) -> None:
    for tables in sizes:
        heading(f"One worker for {seconds:g} s, with no sockets; bots: {', '.join(levels)}", "Tables", f"{tables:,}")
        with ProcessPoolExecutor(1, max_tasks_per_child=1) as process:
            if process.submit(measure, tables, levels, seconds).result():
                raise SystemExit("Acknowledged moves were lost.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scale", description=__doc__)
    parser.add_argument("--tables", type=int, nargs="+", default=SIZES, help="a run for each (default: %(default)s)")
    parser.add_argument("--levels", nargs="+", choices=LEVELS, default=LEVELS, help="of the bots (default: all)")
    parser.add_argument("--seconds", type=float, default=120, help="of play before the kill (default: %(default)s)")
    options = parser.parse_args()
    report(options.tables, options.levels, options.seconds)


if __name__ == "__main__":
    main()
