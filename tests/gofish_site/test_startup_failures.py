"""Starting a server when something fails, or on a system that is not like Linux."""

import signal
import socket
import sys
from contextlib import ExitStack

import psutil
import pytest

from tests.support.player import Player, soon
from tests.support.server import PATIENCE_SECONDS, ROOT, Server, environment, eventually, free_port, gofish
from tests.support.services import Program, Redis, Worker
from tests.support.web import Visitor

BROKEN_START = """
import resource
resource.getrlimit = lambda _: 1 / 0
"""
FILE_LIMIT_AS_ON_MACOS = """
import resource
allow = resource.setrlimit
allow(resource.RLIMIT_NOFILE, (256, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))

def setrlimit(which, limits):
    if limits[0] > {most}:
        raise ValueError("current limit exceeds maximum limit")
    allow(which, limits)

resource.setrlimit = setrlimit
"""
EVENT_LOOP_AS_ON_WINDOWS = """
import asyncio, select, selectors

def limited_select(readers, writers, *others):
    if max(len(readers), len(writers)) > 512:
        raise ValueError("too many file descriptors in select()")
    return select.select(readers, writers, *others)

selectors.SelectSelector._select = staticmethod(limited_select)
selectors.DefaultSelector = selectors.SelectSelector
asyncio.SelectorEventLoop.add_signal_handler = asyncio.AbstractEventLoop.add_signal_handler
"""


@pytest.mark.parametrize("program", ["gofish", "daphne", "uvicorn"])
def test_an_exception_at_start_up_ends_the_process(tmp_path, in_every_process, program):
    in_every_process(BROKEN_START)
    done = Server(tmp_path, program=program).run_to_end()

    assert done.returncode > 0
    [line] = [line for line in done.stderr.splitlines() if "level=critical" in line]
    assert 'event="can\'t start" reason="division by zero"' in line
    assert "Go Fish is at" not in done.stdout


def test_a_telnet_port_in_use_gets_one_line_and_no_invitation(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        done = Server(tmp_path, program="gofish", telnet_address=address).run_to_end()

    assert (done.returncode, done.stdout) == (1, "")
    [line] = done.stderr.splitlines()
    assert f"telnet_address {address} is already in use" in line
    assert "Traceback" not in line


@pytest.mark.parametrize(("most", "least"), [(1000, 500), (0, 256)])
def test_a_refused_file_limit_is_raised_as_far_as_it_can_be(tmp_path, in_every_process, most, least):
    in_every_process(FILE_LIMIT_AS_ON_MACOS.format(most=most))
    with Server(tmp_path) as server:
        assert Visitor(server.url).get("/readyz").status == 200
        assert psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_NOFILE)[0] >= least


@pytest.mark.parametrize("telnet", [False, True])
async def test_more_connections_than_select_can_watch_do_not_stop_a_game(tmp_path, in_every_process, telnet):
    in_every_process(EVENT_LOOP_AS_ON_WINDOWS)
    telnet_port = free_port()
    settings = {"telnet_address": f"127.0.0.1:{telnet_port}"} if telnet else {}
    with Server(tmp_path, program="gofish", address_limits=False, **settings) as server, ExitStack() as crowd:
        async with Player(server.ws) as ana:
            await ana.do("PlayComputer")
            for port in [server.port, telnet_port] if telnet else [server.port]:
                for _ in range(520):
                    connection = crowd.enter_context(socket.create_connection(("127.0.0.1", port), PATIENCE_SECONDS))
                    if port == telnet_port:
                        connection.recv(1)  # A greeting or a refusal.
                if port == server.port:
                    assert connection.recv(1) == b""
            assert (await ana.play())["winners"]
        crowd.close()
        await soon(lambda: psutil.Process(server.process.pid).num_fds() < 100)
        assert Visitor(server.url).get("/readyz").status == 200
    assert "select()" not in server.log


def test_a_worker_starts_and_stops_without_the_event_loops_signal_handlers(tmp_path, in_every_process):
    in_every_process(EVENT_LOOP_AS_ON_WINDOWS)
    with Redis(tmp_path) as redis, Worker(tmp_path, data_dir=tmp_path / "data", redis_url=redis.url) as worker:
        eventually(lambda: worker.role or worker.process.poll() is not None)
        assert worker.stop(signal.SIGTERM) == 0, worker.log


def test_a_command_prints_any_text_to_a_cp1252_stream(tmp_path):
    (tmp_path / "魚.py").write_text("def choose(view):\n    return view.legal_asks()[0]\n")
    arguments = ["arena", f"{tmp_path}/魚.py:choose", "easy", "--games=1"]
    done = gofish(*arguments, data_dir=tmp_path, extra_environment={"PYTHONIOENCODING": "cp1252"})

    assert (done.returncode, done.stderr) == (0, "")
    assert "魚.py:choose" in done.stdout


@pytest.mark.parametrize("arguments", ["{port}", "--noreload localhost:{port}"])
async def test_runserver_is_the_real_server_on_the_port_given(tmp_path, arguments):
    port = free_port()
    command = [sys.executable, "manage.py", "runserver", *arguments.format(port=port).split()]
    with Program(command, tmp_path / "log", port, cwd=ROOT, env=environment(data_dir=tmp_path / "data")):
        async with Player(f"ws://127.0.0.1:{port}/ws") as ana:
            await ana.do("CreateLobby")
            assert ana.room["phase"] == "waiting"


@pytest.mark.parametrize(("argument", "message"), [("--nostatic", "--nostatic"), ("eighty", "bad setting address")])
def test_runserver_refuses_what_it_cannot_do(tmp_path, argument, message):
    done = gofish("runserver", argument, data_dir=tmp_path)

    assert done.returncode > 0
    assert message in done.stderr.splitlines()[-1]
