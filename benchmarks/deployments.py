"""Servers to measure, each fresh, on loopback, and writing every move to a real disk."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.support.server import ROOT, Server, eventually, free_port
from tests.support.services import PostgreSQL, Program, Redis, Worker
from tests.support.web import Visitor

NO_LIMITS = {"address_limits": "false", "max_client_connections": 11_000}


@dataclass(frozen=True)
class Deployment:
    ports: list[int]
    pids: dict[str, list[int]]
    """By role."""
    folder: Path


@dataclass(frozen=True)
class Services:
    """The Redis and PostgreSQL of a cluster."""

    settings: dict[str, object]
    pids: dict[str, list[int]]
    folder: Path


class SwitchableServer(Server):
    application = "benchmarks.switchable:application"


@contextmanager
def _folder() -> Iterator[Path]:
    # Not the system's temporary folder, which may be in memory.
    with tempfile.TemporaryDirectory(dir=ROOT / ".venv") as folder:
        yield Path(folder)


@contextmanager
def embedded(program: str = "gofish", kind: type[Server] = Server, **settings: object) -> Iterator[Deployment]:
    with _folder() as folder, kind(folder, program=program, **(NO_LIMITS | settings)) as server:
        eventually(lambda: Visitor(server.url).get("/readyz").status == 200)
        yield Deployment([server.port], {"server": [server.process.pid]}, folder)


def switchable(**settings: object) -> AbstractContextManager[Deployment]:
    options = ("--verbosity=0", "--ping-interval=15", "--ping-timeout=15")  # As `gofish` runs daphne.
    return embedded("daphne", SwitchableServer, options=options, **settings)


@contextmanager
def services() -> Iterator[Services]:
    with _folder() as folder, Redis(folder) as redis, PostgreSQL(folder, fsync=True) as postgresql:
        settings = {"data_dir": folder / "data", "redis_url": redis.url, "database_url": postgresql.new_database()}
        yield Services(settings, {"Redis": [redis.process.pid], "PostgreSQL": [postgresql.process.pid]}, folder)


@contextmanager
def cluster() -> Iterator[Deployment]:
    """Two web processes, a worker, Redis and PostgreSQL."""
    with services() as shared, ExitStack() as stack:
        folder, settings = shared.folder, shared.settings | NO_LIMITS
        worker = stack.enter_context(Worker(folder, **settings))
        webs = [stack.enter_context(Server(folder, program="gofish", **settings)) for _ in range(2)]
        eventually(lambda: all(Visitor(web.url).get("/readyz").status == 200 for web in webs))
        pids = {"web": [web.process.pid for web in webs], "worker": [worker.process.pid], **shared.pids}
        yield Deployment([web.port for web in webs], pids, folder)


@contextmanager
def baseline() -> Iterator[Deployment]:
    port = free_port()
    command = [sys.executable, "-m", "daphne", "-v0", "-p", port, "benchmarks.baseline:application"]
    with _folder() as folder, Program(command, folder / "baseline.log", port, cwd=ROOT) as program:
        yield Deployment([port], {"server": [program.process.pid]}, folder)
