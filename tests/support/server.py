"""A real server in a process of its own, on loopback."""

import os
import resource
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from functools import cache
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[2]
PATIENCE_SECONDS = 60
"""Only ever used up by a failing test."""
QUICK_BOTS = {"bots__thinking_time_min_ms": 0, "bots__thinking_time_max_ms": 0}


# Below the ports that the system gives to outgoing connections, and a thousand for each pytest worker, so that
# nothing takes one between a test choosing it and its server listening, or while that server is being restarted.
_FIRST_PORT = 12_000 + 1000 * int(os.environ.get("PYTEST_XDIST_WORKER", "gw9").removeprefix("gw"))
_ports = (_FIRST_PORT + number % 1000 for number in count(os.getpid() * 37))


def free_port():
    for port in islice(_ports, 1000):
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise AssertionError("no free port")


def eventually(check, what="the condition"):
    """Poll until `check` returns something true, and return that."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := check()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return result


def environment(**settings):
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("GOFISH_", "DJANGO_"))}
    return inherited | {f"GOFISH_{name.upper()}": str(value) for name, value in settings.items()}


def gofish(*arguments, stdin=None, extra_environment=(), **settings):
    """Run a command to its end."""
    return subprocess.run(
        [sys.executable, str(ROOT / "manage.py"), *map(str, arguments)],
        env=environment(**settings) | dict(extra_environment),
        input=stdin,
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
        check=False,
    )


@cache
def _migrated_database():
    with TemporaryDirectory() as folder:
        done = gofish("migrate", data_dir=folder)
        assert done.returncode == 0, done.stderr
        with closing(sqlite3.connect(Path(folder, "gofish.sqlite3"))) as database:
            return database.serialize()


class Server:
    """`with Server(tmp_path, grace_seconds=1) as server:`. It can be killed, and started again on the same port."""

    application = "gofish_site.asgi:application"
    source = ROOT

    def __init__(self, folder, *, program="daphne", options=(), **settings):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.ws = f"ws://127.0.0.1:{self.port}/ws"
        self.settings = {"data_dir": folder / "data", "address": f"127.0.0.1:{self.port}", **QUICK_BOTS, **settings}
        self.process = None
        self._log = folder / f"server-{self.port}.log"
        self._arguments = {
            "gofish": ["manage.py"],
            "daphne": ["-m", "daphne", "-p", str(self.port), self.application],
            "uvicorn": ["-m", "uvicorn", "--port", str(self.port), self.application],
        }[program] + list(options)

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop(signal.SIGKILL)

    @property
    def log(self):
        return self._log.read_text()

    def start(self):
        self._copy_a_database()
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, *self._arguments],
                cwd=self.source,
                env=environment(**self.settings),
                stdout=log,
                stderr=log,
            )
        eventually(self._listening, "the server to listen")
        return self

    def run_to_end(self):
        """For a server that is expected not to start."""
        options = {"capture_output": True, "text": True, "timeout": PATIENCE_SECONDS, "check": False}
        return subprocess.run([sys.executable, *self._arguments], cwd=ROOT, env=environment(**self.settings), **options)

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(PATIENCE_SECONDS)

    @contextmanager
    def full_disk(self):
        """Every write that the server makes to a file fails, its log's too."""
        usual = resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
        try:
            yield
        finally:
            resource.prlimit(self.process.pid, resource.RLIMIT_FSIZE, usual)

    def _copy_a_database(self):
        """Migrating a new one takes a second. A server that is given a data folder or a database makes its own."""
        data = self._log.with_name("data")
        usual = self.source == ROOT and self.settings.get("data_dir") == data and "database_url" not in self.settings
        if usual and not data.exists():
            data.mkdir(0o700, parents=True)
            (data / "gofish.sqlite3").touch(0o600)
            (data / "gofish.sqlite3").write_bytes(_migrated_database())

    def _listening(self):
        assert self.process.poll() is None, self.log
        with socket.socket() as trial:
            return trial.connect_ex(("127.0.0.1", self.port)) == 0


class WrappedServer(Server):
    application = "tests.support.wrapped:application"


class FixedDealServer(Server):
    application = "tests.support.fixed_deals:application"
