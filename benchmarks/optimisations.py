"""`python -m benchmarks.optimisations`: what each optimisation saves, by switching it off and on in one running server.

A round does the same work once with everything on, and once with each optimisation off, in random order. Rounds are
short, so that whatever else the machine is doing weighs on both alike.
"""

import argparse
import asyncio
import gc
import json
import random
from contextlib import ExitStack
from statistics import mean, stdev
from typing import NamedTuple

from websockets.asyncio.client import connect

from benchmarks import deployments, load
from benchmarks.burst import fetch
from benchmarks.markdown import heading, row
from lobby.web import assets


class Workload(NamedTuple):
    optimisations: tuple[str, ...]
    tables: int
    rounds: int
    pace: float = 0
    """The seconds over which one move at each table is spread."""
    dialect: type[load.Table] = load.ResumableTable
    on_postgresql: bool = False
    with_a_file: bool = False
    """Each move comes with a request for a static file."""


class Cost(NamedTuple):
    cpu_us_a_move: float
    other_threads_us_a_move: float
    longest_pause_ms: float


WORKLOADS = {
    "flat-out": Workload(("Writing before polling", "Writing without a task", "No thread hop for a message"), 50, 30),
    "classic": Workload(("Hand-built frames",), 50, 400, dialect=load.ClassicTable),
    "postgresql": Workload(("The archive's plain SQL", "PostgreSQL's pipeline"), 50, 200, on_postgresql=True),
    "files": Workload(("Static files from memory",), 10, 20, with_a_file=True),
    "crowd": Workload(("Spacing commits", "Spreading pings"), 2500, 4, pace=4),
}


async def measure(port: int, workload: Workload) -> dict[str, list[Cost]]:
    """Each round's cost, by what was switched off."""

    async def move(table: load.Table) -> None:
        await asyncio.sleep(random.uniform(0, workload.pace))
        if workload.with_a_file:
            await fetch(port, f"/static/{assets.version()}/fonts/OFL.txt")
        if await table.move():
            ended.append(table)

    async def one_move_each(switched_off: str) -> Cost:
        while ended:  # Unmeasured, since deals are few and costly, and would make the rounds unequal.
            await ended.pop().deal()
        await switch.send(switched_off)
        await switch.recv()
        await asyncio.gather(*map(move, tables))
        await switch.send(switched_off)
        cpu, others, pause = json.loads(await switch.recv())
        return Cost(cpu / len(tables) * 1e6, others / len(tables) * 1e6, pause * 1e3)

    tables = await load.open_tables([port], workload.dialect, workload.tables)
    ended: list[load.Table] = []
    costs: dict[str, list[Cost]] = {name: [] for name in ("Nothing", *workload.optimisations)}
    async with connect(f"ws://127.0.0.1:{port}/switch", ping_interval=None, proxy=None) as switch:
        for _ in range(3 if workload.pace else 100):
            await one_move_each("Nothing")
        for _ in range(workload.rounds):
            for name in random.sample(list(costs), len(costs)):
                if workload.pace:  # Until the timers that were set before the switch have run.
                    await one_move_each(name)
                costs[name].append(await one_move_each(name))
    return costs


def compare(off: list[float], on: list[float]) -> tuple[float, float, str]:
    """Both means, and the saving as a share of the first, give or take its standard error."""
    savings = [(without - with_it) / mean(off) for without, with_it in zip(off, on, strict=True)]
    return mean(off), mean(on), f"{mean(savings):.1%} ± {stdev(savings) / len(savings) ** 0.5:.1%}"


def report(workload: Workload) -> None:
    with ExitStack() as stack:
        settings = {}
        if workload.on_postgresql:
            settings["database_url"] = stack.enter_context(deployments.services()).settings["database_url"]
        server = stack.enter_context(deployments.switchable(**settings))
        costs = asyncio.run(measure(server.ports[0], workload))
    title = f"{workload.tables:,} tables, means of {workload.rounds} rounds"
    heading(title, "Optimisation", "Measure", "Without", "With", "Saves")
    for name in workload.optimisations:
        for index, label in enumerate(("CPU a move, µs", "Of which in other threads, µs", "Longest pause, ms")):
            row(name, label, *compare(*([cost[index] for cost in costs[each]] for each in (name, "Nothing"))))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.optimisations", description=__doc__)
    parser.add_argument("--only", choices=WORKLOADS)
    only = parser.parse_args().only
    load.raise_open_file_limit()
    gc.disable()  # A pause in this process would leave the server idle.
    for name in [only] if only else WORKLOADS:
        report(WORKLOADS[name])


if __name__ == "__main__":
    main()
