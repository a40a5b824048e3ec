"""Starting and stopping real servers."""

import asyncio
import signal
import socket
import sqlite3
import stat
import subprocess
import sys
from contextlib import AsyncExitStack, closing

import psutil
import pytest

from tests.support.player import Classic, Player, RawSocket, soon, start_game
from tests.support.server import PATIENCE_SECONDS, ROOT, Server, environment, eventually, free_port, gofish
from tests.support.services import Program
from tests.support.web import Visitor


@pytest.mark.parametrize(
    ("program", "how", "code"),
    [
        ("gofish", signal.SIGINT, 4000),
        ("daphne", signal.SIGTERM, 4000),
        ("uvicorn", signal.SIGTERM, 1012),
    ],
)
async def test_a_signal_closes_every_socket_with_a_frame_and_the_game_carries_on(tmp_path, program, how, code):
    with Server(tmp_path, program=program) as server:
        async with Player(server.ws) as ana, Player(server.ws, nickname="Ben") as ben:
            await start_game(ana, ben)
            await asyncio.gather(ana.play(to_turn=4), ben.play(to_turn=4))
            raw_sockets = [ana.raw, ben.raw, await Classic(server.ws).open(), await RawSocket(server.ws).open()]

            status = await asyncio.to_thread(server.stop, how)

            assert status in (0, -how)  # uvicorn raises the signal again once it has stopped.
            assert [await raw.closed() for raw in raw_sockets] == [code] * 4
            assert server.log.count('reason="server stopping"') == 4
            assert "Traceback" not in server.log
            server.start()
            results = await asyncio.gather(ana.play(), ben.play())
    assert [result["reason"] for result in results] == ["all_books"] * 2


@pytest.mark.parametrize(("program", "code"), [("daphne", 4000), ("uvicorn", 1012)])
async def test_stopping_makes_nobody_a_winner_even_with_a_telnet_player_to_disconnect(tmp_path, program, code):
    port = free_port()
    with Server(tmp_path, program=program, telnet_address=f"127.0.0.1:{port}") as server:
        async with Classic(server.ws) as first, Classic(server.ws) as second:
            await second.join(await first.create())
            await first.send("StartGame")
            held = (await first.expect("GameSnapshot"))["hand_state"]["hand"]["books"]
            await first.send({"Hook": {"target_name": second.name, "rank": held[0]["rank"]}})
            await first.expect("GameSnapshot")
            reader, writer = await asyncio.open_connection("127.0.0.1", port)
            writer.write(b"Tel\r\ncreate\r\n")
            await soon(lambda: server.log.count("event=connected") == 3)
            await asyncio.to_thread(server.stop)
            assert [await raw.closed() for raw in (first, second)] == [code] * 2
            assert b"The server is stopping" in await reader.read()
            writer.close()
        server.start()
        await soon(lambda: Visitor(server.url).get("/readyz").status == 200)
    with closing(sqlite3.connect(tmp_path / "data/gofish.sqlite3")) as database:
        assert database.execute("SELECT ending FROM lobby_finishedgame").fetchall() == [("abandoned",)]


async def test_a_returning_player_gets_a_long_chat_whole(server):
    async with AsyncExitStack() as stack:
        ana, *others = players = [await stack.enter_async_context(Player(server.ws)) for _ in range(5)]
        await ana.do("CreateLobby")
        for player in others:
            await player.do({"JoinLobby": ana.room["code"]})
        for player in players:
            await player.do(*[{"Say": {"text": "👩‍👩‍👧‍👦" * 80}}] * 8)
        async with RawSocket(server.ws) as reloaded:
            await reloaded.send({"Hello": {"version": 1, "token": ana.token}})
            events = (await reloaded.expect("Update"))["events"]
    assert sum(len(event.get("text", "").encode()) for event in events) == 80_000


async def test_connects_and_disconnects_are_logged_with_their_reasons(server):
    before = len(server.log)
    async with Classic(server.ws), Classic(server.ws) as vanishing, Classic(server.ws) as oversized:
        vanishing.socket.transport.abort()
        await oversized.socket.send("x" * 20_000)
        await oversized.closed()

    for reason in ("closed by the client (1000)", "connection lost", "frame too large"):
        await soon(lambda reason=reason: f'reason="{reason}"' in server.log[before:])
    assert server.log[before:].count("event=connected") == 3


async def test_the_log_holds_no_token_hand_or_chat(server):
    async with Player(server.ws) as ana:
        await ana.do({"PlayComputer": {}}, {"Say": {"text": "meet me at the pond"}})
        hand = ana.game["hand"]
        await ana.play()
    assert not [secret for secret in (ana.token, "the pond", *(f'"{card}' for card in hand)) if secret in server.log]


@pytest.mark.parametrize(
    "request_bytes",
    [
        b"",
        b"\x16\x03\x01\x02\x00\x01\x00\r\n\r\n",
        b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: webs",
        b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n\r\n",
        b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n",
    ],
    ids=["nothing", "tls", "cut short", "no key", "gone before the answer"],
)
async def test_a_failed_handshake_does_not_stop_the_server(server, request_bytes):
    async with Classic(server.ws) as bystander:
        with socket.create_connection(("127.0.0.1", server.port)) as raw:
            raw.sendall(request_bytes)
        async with Classic(server.ws) as newcomer:
            await newcomer.join(await bystander.create())


def test_only_the_owner_can_read_the_data_folder(tmp_path):
    with Server(tmp_path, data_dir=(folder := tmp_path / "made by the server")):
        modes = {path.name: stat.S_IMODE(path.stat().st_mode) for path in folder.iterdir()}

    assert stat.S_IMODE(folder.stat().st_mode) == 0o700
    assert {"secret_key", "gofish.sqlite3", "gofish.sqlite3-wal"} <= set(modes)
    assert set(modes.values()) == {0o600}


def test_a_database_that_a_command_makes_is_private_too(tmp_path):
    tmp_path.chmod(0o755)
    assert gofish("showmigrations", data_dir=tmp_path).returncode == 0
    assert stat.S_IMODE((tmp_path / "gofish.sqlite3").stat().st_mode) == 0o600


@pytest.mark.parametrize("program", ["gofish", "daphne", "uvicorn"])
def test_a_second_server_on_the_same_data_folder_refuses_to_start(daphne, program):
    port = str(free_port())
    arguments = (
        ["manage.py"] if program == "gofish" else ["-m", program, "--port", port, "gofish_site.asgi:application"]
    )
    second = subprocess.run(
        [sys.executable, *arguments],
        cwd=ROOT,
        env=environment(**daphne.settings | {"address": f"127.0.0.1:{port}"}),
        capture_output=True,
        text=True,
        timeout=PATIENCE_SECONDS,
        check=False,
    )

    assert second.returncode == 1
    [line] = second.stderr.splitlines()
    assert f"another server is already using the data folder {daphne.settings['data_dir']}" in line
    assert Visitor(daphne.url).get("/readyz").status == 200


def test_a_port_in_use_gets_one_line(daphne, tmp_path):
    done = gofish(data_dir=tmp_path, address=f"127.0.0.1:{daphne.port}")

    assert done.returncode == 1
    advice = f"stop what is there, or set GOFISH_ADDRESS=127.0.0.1:{daphne.port + 1}"
    assert done.stderr.splitlines() == [f"gofish: 127.0.0.1:{daphne.port} is already in use: {advice}"]


@pytest.mark.parametrize(
    ("settings", "line"),
    [
        ({"lobby_max_players": 9}, "gofish: bad setting lobby_max_players: "),
        ({"data_dir": ROOT / "manage.py"}, "gofish: can't use data_dir "),
        ({"database_url": f"sqlite:///{ROOT}/manage.py/db"}, "gofish: can't make the database "),
    ],
    ids=["out of range", "folder is a file", "database under a file"],
)
def test_a_bad_setting_gets_one_line(tmp_path, settings, line):
    done = gofish(**{"data_dir": tmp_path, "address": "127.0.0.1:0"} | settings)

    assert done.returncode == 1
    [said] = done.stderr.splitlines()
    assert said.startswith(line)


@pytest.mark.parametrize(("options", "host"), [([], "127.0.0.1"), (["--lan"], "0.0.0.0")])
async def test_the_rust_servers_file_works_and_only_lan_opens_it_to_the_network(tmp_path, options, host):
    port = free_port()
    (tmp_path / "config.toml").write_text(f'address = "127.0.0.1:{port}"\nlobby_max_players = 3\n')
    command = [sys.executable, "manage.py", "--config", tmp_path / "config.toml", *options]
    # The encoding of a pipe on Windows, which has no characters for the QR code.
    variables = environment(data_dir=tmp_path / "data") | {"PYTHONIOENCODING": "cp1252"}
    with Program(command, tmp_path / "log", port, cwd=ROOT, env=variables) as server:
        eventually(lambda: "Ctrl-C" in server.log)
        listening = [each.laddr for each in psutil.Process(server.process.pid).net_connections() if not each.raddr]
        async with Classic(f"ws://127.0.0.1:{port}") as client:
            await client.send("CreateLobby")
            assert (await client.expect("LobbyJoined"))["max_players"] == 3

    assert listening == [(host, port)]
    assert f":{port}\n" in server.log
    assert ("█" in server.log) == bool(options)
