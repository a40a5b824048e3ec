"""Each use of a server's private parts has a test on the real library, which fails if the library changes.

Those that a test of a limit or of shutdown already covers are not repeated here:

    refuse, transport_of          test_request_checks.py    test_sockets_are_only_at_their_paths
    record                        test_request_checks.py    test_by_default_nobody_is_believed_and_metrics_are_off
    BoundedRequest                test_request_checks.py    test_a_large_body_is_refused_before_it_ends
    unsent_bytes, abort_soon      test_socket_limits.py     test_a_client_that_does_not_read_is_dropped...
    BoundedSocket, for pings      test_socket_limits.py     test_pings_count_as_frames_under_daphne
    BoundedSocket, for output     test_lifecycle.py         test_a_returning_player_gets_a_long_chat_whole
    connectionLost, process       test_garbage_collection.py
    is_shutdown, before_shutdown  test_lifecycle.py         test_a_signal_closes_every_socket_with_a_frame...
    build_unless_full             test_startup_failures.py  test_more_connections_than_select_can_watch...
"""

import asyncio
import re
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from unittest.mock import Mock

import pytest
from twisted.internet import tcp
from uvicorn import Config
from uvicorn import Server as UvicornServer
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode

from gofish_site.server import daphne_internals
from gofish_site.server.uvicorn_internals import UvicornTransport
from lobby.protocol.refusals import Close
from lobby.realtime.consumers.limits import FRAME_RATE, MAX_FRAME_BYTES, MAX_UNSENT_BYTES
from tests.support.player import Classic, RawSocket, soon
from tests.support.server import PATIENCE_SECONDS, ROOT, Server, WrappedServer, environment
from tests.support.web import Visitor

NO_CLOSE_FRAME, TOO_BIG = 1006, 1009
FAIL_IN_THE_REACTOR = """
import signal, sys
signal.signal(signal.SIGUSR1, lambda *_: sys.modules["twisted.internet.reactor"].callFromThread(divmod, 1, 0))
"""
LIFESPAN_OF_ANOTHER_SERVER = """
import asyncio
from gofish_site.asgi import application

async def receive():
    return {"type": "lifespan.startup"}

async def send(message):
    print(message["type"])

asyncio.run(application({"type": "lifespan"}, receive, send))
"""


def python(code, folder):
    options = {"capture_output": True, "text": True, "timeout": PATIENCE_SECONDS, "check": True}
    return subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=environment(data_dir=folder), **options).stdout


def test_no_other_module_imports_a_server():
    imports = re.compile(r"^\s*(from|import) (daphne|twisted|autobahn|uvicorn)\b", re.MULTILINE)
    sources = [path for package in ("game", "lobby", "gofish_site") for path in (ROOT / package).rglob("*.py")]
    assert [path.name for path in sources if imports.search(path.read_text())] == ["daphne_internals.py"]


def test_importing_the_application_imports_no_daphne_reactor_or_postgresql_driver(tmp_path):
    code = "import sys, gofish_site.asgi; print({'daphne', 'twisted.internet.reactor', 'psycopg'} & set(sys.modules))"
    assert python(code, tmp_path) == "set()\n"


def test_daphne_reports_that_it_could_not_listen(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        call = f"run_daphne(object, '127.0.0.1', {taken.getsockname()[1]})"
        code = f"from gofish_site.server.daphne_internals import run_daphne; print({call})"
        assert python(code, tmp_path) == "False\n"


def test_start_up_fails_under_an_unknown_server(tmp_path):
    assert python(LIFESPAN_OF_ANOTHER_SERVER, tmp_path) == "lifespan.startup.failed\n"


@pytest.mark.parametrize(
    ("program", "application", "options"),
    [("daphne", "with_a_new_scope", ()), ("uvicorn", "application", ("--lifespan=off",))],
)
async def test_nothing_is_served_on_a_connection_whose_limits_cannot_work(
    tmp_path, monkeypatch, program, application, options
):
    monkeypatch.setattr(WrappedServer, "application", f"tests.support.wrapped:{application}")
    with WrappedServer(tmp_path, program=program, options=options) as server:
        with pytest.raises(InvalidStatus, match="500"):
            await RawSocket(server.ws).__aenter__()
        assert Visitor(server.url).get("/healthz").status == 500
        assert "the limits on this connection can't be enforced" in server.log


async def test_an_error_in_one_of_the_reactors_callbacks_is_logged(tmp_path, in_every_process):
    in_every_process(FAIL_IN_THE_REACTOR)
    with Server(tmp_path, program="daphne") as server:
        async with Classic(server.ws):
            server.process.send_signal(signal.SIGUSR1)
            await soon(lambda: re.search(r'event="error in the server".*ZeroDivisionError', server.log))


def test_a_write_to_twisted_is_sent_at_once_and_polls_only_for_what_does_not_fit():
    ours, theirs = socket.socketpair()
    with ours, theirs:
        reactor = Mock()
        connection = tcp.Connection(ours, Mock(), reactor)
        connection.connected = True

        daphne_internals._write_at_once(connection, b"one")
        assert (theirs.recv(100, socket.MSG_DONTWAIT), daphne_internals._buffered(connection)) == (b"one", 0)
        reactor.addWriter.assert_not_called()

        daphne_internals._write_at_once(connection, b"x" * MAX_UNSENT_BYTES)
        sent = theirs.recv(MAX_UNSENT_BYTES, socket.MSG_DONTWAIT)
        assert 0 < daphne_internals._buffered(connection) == MAX_UNSENT_BYTES - len(sent)
        reactor.addWriter.assert_called_once_with(connection)

        daphne_internals._write_at_once(connection, b"last")  # There is room for it now, but it mustn't overtake.
        while connection.doWrite() is None and len(sent) < MAX_UNSENT_BYTES + 4:
            sent += theirs.recv(MAX_UNSENT_BYTES)
        assert sent == b"x" * MAX_UNSENT_BYTES + b"last"


@pytest.mark.parametrize("size", [0, 125, 126, 65_535, 65_536])
def test_a_frame_is_the_same_as_a_librarys(size):
    assert daphne_internals._text_frame(b"x" * size) == Frame(Opcode.TEXT, b"x" * size).serialize(mask=False)


async def test_daphne_pings_a_quiet_socket_and_drops_one_that_does_not_answer(tmp_path):
    with Server(tmp_path, program="daphne", options=("--ping-interval=0", "--ping-timeout=4")) as server:
        async with Classic(server.ws) as answering, Classic(server.ws) as silent:
            silent.socket.transport.pause_reading()
            await soon(lambda: 'reason="connection lost"' in server.log)
            assert await answering.create()
            silent.socket.transport.abort()


async def test_daphne_drops_a_far_too_large_frame_before_the_consumer_gets_it(daphne):
    async with Classic(daphne.ws) as client:
        with suppress(ConnectionClosed):
            await client.socket.send("x" * (4 * MAX_FRAME_BYTES + 1))
        assert await client.closed() in (NO_CLOSE_FRAME, TOO_BIG)


async def test_fragments_count_as_frames_under_daphne(daphne):
    async with Classic(daphne.ws) as flooder:
        with suppress(ConnectionClosed):
            await flooder.socket.send([" "] * 5 * FRAME_RATE.burst)
        assert await flooder.closed() == Close.FLOODING


async def test_uvicorn_drops_a_connection_whose_buffer_is_full_instead_of_waiting_for_it():
    stopped_reading, outcome = asyncio.Event(), asyncio.Future()

    async def application(scope, receive, send):
        transport = UvicornTransport(scope, send, send.__self__)
        await receive()
        await send({"type": "websocket.accept"})
        await stopped_reading.wait()
        transport.write([b"x" * MAX_UNSENT_BYTES] * 32)
        await transport.drain()
        outcome.set_result((await receive())["type"])

    server = UvicornServer(Config(application, lifespan="off", log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listening:
        url = f"ws://127.0.0.1:{listening.getsockname()[1]}"
        serving = asyncio.create_task(server.serve([listening]))
        try:
            async with RawSocket(url, compression=None) as client:
                client.socket.transport.pause_reading()
                stopped_reading.set()
                assert await asyncio.wait_for(outcome, PATIENCE_SECONDS) == "websocket.disconnect"
        finally:
            server.should_exit = server.force_exit = True
            await serving
