"""Servers to measure, each fresh, on loopback, and writing every move to a real disk."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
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


@contextmanager
def _folder() -> Iterator[Path]:
    # Not the system's temporary folder, which may be in memory.
    with tempfile.TemporaryDirectory(dir=ROOT / ".venv") as folder:
        yield Path(folder)


@contextmanager
def embedded(program: str = "gofish", **settings: object) -> Iterator[Deployment]:
    with _folder() as folder, Server(folder, program=program, **(NO_LIMITS | settings)) as server:
        eventually(lambda: Visitor(server.url).get("/readyz").status == 200)
        yield Deployment([server.port], {"server": [server.process.pid]}, folder)


@contextmanager
def cluster() -> Iterator[Deployment]:
    """Two web processes, a worker, Redis and PostgreSQL."""
    with _folder() as folder, ExitStack() as stack:
        redis, postgresql = stack.enter_context(Redis(folder)), stack.enter_context(PostgreSQL(folder, fsync=True))
        settings = {"data_dir": folder / "data", "redis_url": redis.url, "database_url": postgresql.new_database()}
        worker = stack.enter_context(Worker(folder, **settings, **NO_LIMITS))
        webs = [stack.enter_context(Server(folder, program="gofish", **settings, **NO_LIMITS)) for _ in range(2)]
        eventually(lambda: all(Visitor(web.url).get("/readyz").status == 200 for web in webs))
        roles = {"web": webs, "worker": [worker], "Redis": [redis], "PostgreSQL": [postgresql]}
        pids = {role: [each.process.pid for each in programs] for role, programs in roles.items()}
        yield Deployment([web.port for web in webs], pids, folder)


@contextmanager
def floor(tools: Path) -> Iterator[Deployment]:
    """The baseline: an ASGI application that only sends ready-made frames, and so shows what daphne itself costs."""
    port = free_port()
    command = [sys.executable, "-B", "-m", "daphne", "-v0", "-p", port, "floor:application"]
    with _folder() as folder, Program(command, folder / "floor.log", port, cwd=tools) as program:
        yield Deployment([port], {"server": [program.process.pid]}, folder)
