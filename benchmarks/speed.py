"""`make bench`: measures throughput, latency and memory for docs/performance.md. Run it on an idle machine."""

import argparse
import asyncio
import json
import resource
import sqlite3
import subprocess
import sys
from contextlib import AbstractContextManager, closing
from functools import partial
from pathlib import Path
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


def drive_from_outside(tools: Path, deployment: AbstractContextManager[Deployment], *options: str) -> Any:
    with deployment as server:
        urls = [f"ws://127.0.0.1:{port}/" for port in server.ports]
        pids = [f"--pid={pid}" for role in server.pids.values() for pid in role]
        return json.loads(subprocess.check_output([sys.executable, "-B", tools / "load.py", *urls, *pids, *options]))


def cpu_from_outside(tools: Path, deployment: AbstractContextManager[Deployment]) -> float:
    return float(drive_from_outside(tools, deployment)["server_cpu_us_per_move"])


def against_the_floor(tools: Path) -> None:
    heading("By the outside driver", "Server", "CPU a move, µs", "To the floor", "p99, ms")
    servers = (partial(deployments.floor, tools), deployments.embedded)
    rounds = [[cpu_from_outside(tools, server()) for server in servers] for _ in range(3)]
    floor, embedded = (median(each) for each in zip(*rounds, strict=True))
    row("The floor, 50 tables flat out, median of three", floor, "1.0", "")
    row("Embedded, the same", embedded, f"{embedded / floor:.2f}", "")
    slow = drive_from_outside(tools, deployments.embedded(), "--tables=2500", "--pace=4", "--seconds=30")
    cost = slow["server_cpu_us_per_move"]
    row("Embedded, 2,500 tables with a move every 4 s", cost, f"{cost / floor:.2f}", slow["p99_ms"])


def worker_against_the_floor(tools: Path, tables: int) -> None:
    title = f"A cluster's worker alone, with {tables:,} resumable tables flat out on real sockets"
    heading(title, "Run", "The floor's CPU a move, µs", "The worker's", "To the floor", "Moves a second")
    for run in range(1, 4):
        floor = cpu_from_outside(tools, deployments.floor(tools))
        with deployments.cluster() as server:
            measured = drive(server, "resumable", tables=tables, pace=0, seconds=10)
        row(run, floor, measured.cpu_us["worker"], f"{measured.cpu_us['worker'] / floor:.2f}", measured.moves_per_s)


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
    parser.add_argument("--tools", type=Path, help="a folder with the outside load.py and floor.py")
    parser.add_argument("--only", choices=["floor", "worker", "flat-out", "paced", "long-run", "scale"])
    parser.add_argument("--tables", type=int, default=400, help="for the worker's table (default: %(default)s)")
    options = parser.parse_args()
    parts = {"flat-out": flat_out, "paced": paced, "long-run": long_run, "scale": scale.report}
    if tools := options.tools and options.tools.resolve():
        worker = partial(worker_against_the_floor, tools, options.tables)
        parts = {"floor": partial(against_the_floor, tools), "worker": worker} | parts
    if options.only and options.only not in parts:
        parser.error(f"--only {options.only} needs --tools")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 12_000), most_files))
    for name, part in parts.items():
        if options.only in (None, name):
            part()


if __name__ == "__main__":
    main()
