"""`make bench`: measures throughput, latency and memory for docs/performance.md. Run it on an idle machine."""

import argparse
import asyncio
import sqlite3
from contextlib import AbstractContextManager, closing
from functools import partial
from statistics import median
from typing import Any

import psutil

from benchmarks import deployments, load, scale
from benchmarks.deployments import Deployment
from benchmarks.load import ClassicTable, ResumableTable
from benchmarks.markdown import heading, row
from tests.support.server import eventually

DIALECTS = {"classic": ClassicTable, "resumable": ResumableTable}


def drive(server: Deployment, dialect: str, **shape: Any) -> load.Measurements:
    return asyncio.run(load.play(server.ports, server.pids, DIALECTS[dialect], **shape))


def cpu_flat_out(deployment: AbstractContextManager[Deployment]) -> float:
    with deployment as server:
        return drive(server, "classic", tables=50, pace=0, seconds=10).cpu_us["server"]


def against_the_baseline() -> None:
    heading("What a move costs", "Server", "CPU a move, µs", "To the baseline", "p99, ms")
    rounds = [[cpu_flat_out(server()) for server in (deployments.baseline, deployments.embedded)] for _ in range(3)]
    baseline, embedded = (median(each) for each in zip(*rounds, strict=True))
    row("The baseline, 50 tables flat out, median of three", baseline, "1.0", "")
    row("Embedded, the same", embedded, f"{embedded / baseline:.2f}", "")
    with deployments.embedded() as server:
        slow = drive(server, "classic", tables=2500, pace=4, seconds=30)
    cost = slow.cpu_us["server"]
    row("Embedded, 2,500 tables with a move every 4 s", cost, f"{cost / baseline:.2f}", slow.p99_ms)


def worker_against_the_baseline(tables: int) -> None:
    title = f"A cluster's worker alone, with {tables:,} resumable tables flat out on real sockets"
    heading(title, "Run", "The baseline's CPU a move, µs", "The worker's", "To the baseline", "Moves a second")
    for run in range(1, 4):
        baseline = cpu_flat_out(deployments.baseline())
        with deployments.cluster() as server:
            measured = drive(server, "resumable", tables=tables, pace=0, seconds=10)
        cost = measured.cpu_us["worker"]
        row(run, baseline, cost, f"{cost / baseline:.2f}", measured.moves_per_s)


def flat_out() -> None:
    heading("50 tables flat out", "Server", "Dialect", "Moves a second", "CPU a move, µs", "Of which")
    for name in ("daphne", "uvicorn", "cluster"):
        for dialect in DIALECTS:
            program = "gofish" if name == "daphne" else name
            with deployments.cluster() if name == "cluster" else deployments.embedded(program) as server:
                measured = drive(server, dialect, tables=50, pace=0, seconds=10)
            shares = ", ".join(f"{role} {cost:.0f}" for role, cost in measured.cpu_us.items() if role != "server")
            row(name, dialect, measured.moves_per_s, sum(measured.cpu_us.values()), shares)


def paced() -> None:
    columns = ("Tables", "Seconds between moves", "Dialect", "p50, ms", "p99, ms", "CPU a move, µs", "KiB a socket")
    heading("At a human pace, embedded, for 30 s", *columns)
    for tables, pace in ((1000, 2), (2500, 4)):
        for dialect in DIALECTS:
            with deployments.embedded() as server:
                measured = drive(server, dialect, tables=tables, pace=pace, seconds=30)
            latencies = (f"{measured.p50_ms:.1f}", f"{measured.p99_ms:.1f}")
            row(f"{tables:,}", str(pace), dialect, *latencies, measured.cpu_us["server"], measured.kib_per_socket)


def long_run() -> None:
    heading("One server, with its rooms closed each time", "Games", "Memory, MiB", "Journal rows", "Database, MiB")
    with deployments.embedded() as server:
        path, games = server.folder / "data/gofish.sqlite3", 0

        def journal_rows() -> int:
            with closing(sqlite3.connect(path)) as database:
                tables = ("lobby_openroom", "lobby_journalentry")
                return sum(database.execute(f"SELECT count(*) FROM {table}").fetchone()[0] for table in tables)

        while games < 10_000:
            games += drive(server, "classic", tables=50, pace=0, seconds=900, games=2000).games
            eventually(lambda: not journal_rows(), "the rooms to close")
            memory = psutil.Process(server.pids["server"][0]).memory_info().rss
            row(f"{games:,}", f"{memory / 2**20:.1f}", journal_rows(), f"{path.stat().st_size / 2**20:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["baseline", "worker", "flat-out", "paced", "long-run", "scale"])
    parser.add_argument("--tables", type=int, default=400, help="for the worker's table (default: %(default)s)")
    options = parser.parse_args()
    parts = {
        "baseline": against_the_baseline,
        "worker": partial(worker_against_the_baseline, options.tables),
        "flat-out": flat_out,
        "paced": paced,
        "long-run": long_run,
        "scale": scale.report,
    }
    load.raise_open_file_limit()
    for name, part in parts.items():
        if options.only in (None, name):
            part()


if __name__ == "__main__":
    main()
