"""`make bench`: measures throughput, latency and memory for docs/performance.md. Run it on an idle machine."""

import argparse
import asyncio
import json
import resource
import sqlite3
import subprocess
import sys
from contextlib import AbstractContextManager, closing
from pathlib import Path
from statistics import median
from typing import Any

import psutil

from benchmarks import deployments, load
from benchmarks.deployments import Deployment
from benchmarks.load import ClassicTable, ResumableTable
from benchmarks.markdown import heading, row
from tests.support.server import eventually

DIALECTS = {"classic": ClassicTable, "resumable": ResumableTable}


def drive(server: Deployment, dialect: str, **shape: Any) -> load.Measurements:
    return asyncio.run(load.play(server.ports, server.pids, DIALECTS[dialect], **shape))


def against_the_floor(tools: Path) -> None:
    def cpu(deployment: AbstractContextManager[Deployment]) -> float:
        with deployment as server:
            urls = [f"ws://127.0.0.1:{port}/" for port in server.ports]
            pids = [f"--pid={pid}" for role in server.pids.values() for pid in role]
            printed = subprocess.check_output([sys.executable, "-B", tools / "load.py", *urls, *pids])
        return float(json.loads(printed)["server_cpu_us_per_move"])

    heading("50 tables flat out, by the outside driver; median of three", "Server", "CPU a move, µs", "To the floor")
    rounds = [
        (cpu(deployments.floor(tools)), cpu(deployments.embedded()), cpu(deployments.cluster())) for _ in range(3)
    ]
    costs = [median(each) for each in zip(*rounds, strict=True)]
    for name, cost in zip(("The floor", "Embedded", "Cluster, all processes"), costs, strict=True):
        row(name, cost, f"{cost / costs[0]:.1f}")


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
    for tables, pace in ((100, 0.2), (1000, 2), (2500, 4)):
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
    parts = {"flat-out": flat_out, "paced": paced, "long-run": long_run}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tools", type=Path, help="a folder with the outside load.py and floor.py")
    parser.add_argument("--only", choices=["floor", *parts])
    options = parser.parse_args()
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 12_000), most_files))
    if options.tools and options.only in (None, "floor"):
        against_the_floor(options.tools.resolve())
    for name, part in parts.items():
        if options.only in (None, name):
            part()


if __name__ == "__main__":
    main()
