"""Redis, PostgreSQL, PgBouncer and workers of a test's own, on loopback."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import psycopg

from tests.support.server import PATIENCE_SECONDS, ROOT, environment, eventually, free_port
from tests.support.tools import require


class Program:
    """A process that can be stopped and started again, with its output in one file."""

    last_signal = signal.SIGKILL

    def __init__(self, command, log, port=None, **options):
        self.port = port
        self.process = None
        self._command, self._log, self._options = [str(part) for part in command], log, options

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop(self.last_signal)

    @property
    def log(self):
        return self._log.read_text()

    def start(self):
        with self._log.open("a") as log:
            self.process = subprocess.Popen(self._command, stdout=log, stderr=log, **self._options)
        eventually(self._started, f"{self._command[0]} to start")
        return self

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(PATIENCE_SECONDS)

    def ready(self):
        with socket.socket() as trial:
            return self.port is None or trial.connect_ex(("127.0.0.1", self.port)) == 0

    def _started(self):
        assert self.process.poll() is None, self.log
        return self.ready()


class Redis(Program):
    def __init__(self, folder):
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}"
        command = [require("redis-server"), "--bind", "127.0.0.1", "--port", port, "--save", ""]
        super().__init__(command, folder / "redis.log", port, cwd=folder)


class PostgreSQL(Program):
    last_signal = signal.SIGQUIT

    def __init__(self, folder, *, fsync=False):
        debian = os.pathsep.join(map(str, Path("/usr/lib/postgresql").glob("*/bin")))
        programs = Path(require("initdb", path=debian)).resolve().parent
        # It refuses to run as root, and another user can't enter pytest's folders.
        user = "nobody" if os.geteuid() == 0 else None
        self._data = tempfile.mkdtemp(prefix="gofish-postgresql-")
        if user:
            shutil.chown(self._data, user)
        initdb = [programs / "initdb", "--no-sync", "--auth=trust", "--username=gofish", "--encoding=UTF8", self._data]
        subprocess.run(initdb, user=user, cwd=self._data, check=True, capture_output=True)
        port = free_port()
        command = [programs / "postgres", "-D", self._data, f"--fsync={fsync}", "-h", "127.0.0.1", "-p", port, "-k", ""]
        super().__init__(command, folder / "postgresql.log", port, user=user, cwd=self._data)

    def __exit__(self, *error):
        super().__exit__(*error)
        shutil.rmtree(self._data)

    def ready(self):
        try:
            psycopg.connect(self._url("postgres")).close()
        except psycopg.OperationalError:
            return False
        return True

    def new_database(self, encoding="UTF8"):
        name = f"gofish_{secrets.token_hex(4)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            options = "" if encoding == "UTF8" else f"ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0"
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self._url(name)

    def _url(self, name):
        return f"postgres://gofish@127.0.0.1:{self.port}/{name}"


class PgBouncer(Program):
    def __init__(self, folder, postgresql, **settings):
        port, self._behind = free_port(), postgresql.port
        settings |= {"listen_addr": "127.0.0.1", "listen_port": port, "unix_socket_dir": "", "auth_type": "any"}
        lines = ["[databases]", f"* = host=127.0.0.1 port={postgresql.port} user=gofish", "[pgbouncer]"]
        file = folder / "pgbouncer.ini"
        file.write_text("\n".join([*lines, *(f"{name} = {value}" for name, value in settings.items()), ""]))
        user = ["--user=nobody"] if os.geteuid() == 0 else []  # It refuses to run as root.
        super().__init__([require("pgbouncer", path="/usr/sbin"), *user, file], folder / "pgbouncer.log", port)

    def url_of(self, direct):
        return direct.replace(f":{self._behind}/", f":{self.port}/")


class Worker(Program):
    def __init__(self, folder, **settings):
        log = folder / f"worker-{secrets.token_hex(4)}.log"
        super().__init__([sys.executable, "manage.py", "worker"], log, cwd=ROOT, env=environment(**settings))

    @property
    def role(self):
        """The later of "recovered" and "standing by" in its log, or None."""
        at, role = max((self.log.rfind(role), role) for role in ("recovered", "standing by"))
        return role if at >= 0 else None
