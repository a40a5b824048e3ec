"""Telnet players on a real server."""

import asyncio
import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest

from lobby.agent import play
from lobby.clients.telnet.commands import REGISTRY
from tests.support.player import Classic, Player, soon
from tests.support.server import PATIENCE_SECONDS, ROOT, environment, free_port, gofish
from tests.support.tools import require

IN_ROOM = r"in room (\w+),"


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield
        finally:
            process.terminate()


async def test_telnet_a_resumable_client_a_classic_one_an_agent_and_a_bot_finish_a_game(server, telnet_client):
    mary = await telnet_client(server, "Mary Ann")
    code = (await mary.ask("create", IN_ROOM))[1]
    async with Player(server.ws) as ana, Classic(server.ws) as terminal:
        await ana.do({"JoinLobby": code})
        await terminal.join(code)
        agent = asyncio.create_task(play(server.url, "medium", join=code, games=1))
        await mary.until("medium joined")
        mary.type("BOT easy", "start")
        last_line, result, classic, (outcome,) = await asyncio.gather(mary.play(), ana.play(), terminal.play(), agent)
    assert len(outcome.books) == 5
    assert result["winners"] == classic["winners"] == list(outcome.winners)
    assert all(name.replace("Mary Ann", "You") in last_line for name in outcome.winners)
    assert ana.room["seats"][-1]["level"] == "easy"
    assert re.fullmatch(rb"([ -~]*\r\n)*", mary.received), "nothing but lines of plain text"


@pytest.mark.parametrize(
    "settings",
    [
        ["rules little", "faces pictures"],
        ["ranks 6", "refill 5", "next asked", "ends first", "lucky off"],
        ["words ice cream, 🐟, café, 7, the sun, 日本", "book pairs"],
    ],
    ids=" ".join,
)
async def test_two_games_and_a_watcher_under_house_rules(server, telnet_client, settings):
    ana, ben, cy = [await telnet_client(server, name) for name in ("Ana", "Ana", "Cy")]
    code = (await ana.ask("new", IN_ROOM))[1]
    for setting in settings:
        await ana.ask(f"set {setting}", "settings changed")
    await ben.ask(f"join {' '.join(code.upper())}", "You are Ana 2,")
    await cy.ask(f"watch {server.url}/r/{code}", "You are watching")
    ana.type("start")
    await asyncio.gather(ana.play(), ben.play())
    await ana.ask("start", "Not everyone is ready. Type again")
    await ana.ask("again", "Waiting for everyone")
    ben.type("ready")
    await asyncio.gather(ana.play(), ben.play(), cy.until("Game 2 started"))
    assert b"You hold" not in cy.received
    await cy.until("The game is over")
    await cy.ask("sit", "You took a seat")
    await ana.ask("kick cy", "Cy had to leave")
    await cy.until("no longer in a room")


async def test_the_leader_can_pause_and_ban(server, telnet_client):
    ana, ben = await telnet_client(server, "Ana"), await telnet_client(server, "Ben")
    code = (await ana.ask("create", IN_ROOM))[1]
    await ben.ask(f"join {code}", IN_ROOM)
    await ana.ask("set rules classic", "settings changed")
    await ana.ask("start", "^Your turn")
    await ana.ask("pause", "The game is paused")
    await ana.ask("ask 2", "The game is paused")
    await ana.ask("resume", "^Your turn")
    await ana.ask("ban ben", "Ben had to leave")
    await ben.ask(f"join {code}", "has banned you")
    ana.type("unban ben")
    await ana.ask("unban ben", "You have banned nobody")
    await ben.ask(f"join {code}", IN_ROOM)


async def test_a_listed_room_is_found_and_its_phrases_are_offered(server, telnet_client):
    ana, ben = await telnet_client(server, "Ana"), await telnet_client(server, "Ben")
    code = (await ana.ask("create", IN_ROOM))[1]
    await ana.ask("set listed on", "listed for anyone")
    await ben.ask("list", f"Room {code}, led by Ana: 1 of 6 seats taken")
    await ben.ask("who", "You aren't in a room. Type play")
    ben.type(f"join {code}")
    await ben.ask("say anything", "only fixed phrases. They are: Hello, Good luck")
    ben.type("say good luck", "wait")
    await ana.until("^Ben said: Good luck!$")
    await ana.until("Ben is not ready")
    await ana.ask("helper ben", "helper is on for Ben")
    await ana.ask("set seats 9", "can't have that value")
    await ben.ask("bot", "Only the room's leader")


async def test_other_peoples_text_carries_no_escape(server, telnet_client):
    ana = await telnet_client(server, "Ana")
    code = (await ana.ask("create", IN_ROOM))[1]
    async with Player(server.ws, nickname="\x1b[2JBen\x07") as ben:
        await ben.do({"JoinLobby": code}, {"Say": {"text": "a\x1b]0;b\x07\x9b1m\r\nYour turn.\u202e ÿ"}})
        await ana.until(re.escape("[2JBen said: a]0;b1m Your turn. ÿ"))
    assert not re.search(rb"[\x00-\x09\x0b\x0c\x0e-\x1f\xff]", ana.received)


@pytest.mark.parametrize("goodbye", [b"quit\n", b"\xff\xf4", b"\x04", None], ids=["quit", "Ctrl-C", "Ctrl-D", "cut"])
async def test_every_way_of_leaving_frees_the_seat_at_once(server, telnet_client, goodbye):
    async with Player(server.ws) as ana:
        await ana.do("CreateLobby")
        ben = await telnet_client(server, "Ben")
        await ben.ask(f"join {ana.room['code']}", IN_ROOM)
        ben.writer.write(goodbye) if goodbye else ben.writer.transport.abort()
        await ana.until(lambda: len(ana.events) == 3)
        assert (ana.events[-1]["type"], ana.events[-1]["why"]) == ("left", "left")


@pytest.mark.parametrize("program", ["nc", "telnet"])
async def test_the_real_programs_work(server, program):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), asyncio.subprocess.PIPE)
    client = await asyncio.create_subprocess_exec(require(program), "127.0.0.1", str(server.telnet_port), **pipes)
    client.stdin.write("José\nplay\n".encode())
    try:
        received = await asyncio.wait_for(client.stdout.readuntil(b"Your turn"), PATIENCE_SECONDS)
    finally:
        client.kill()
        await client.wait()
    assert "You are José, in room" in received.decode()


async def test_the_help_names_every_command_and_is_the_one_in_the_docs(server, telnet_client):
    ana = await telnet_client(server, "Ana")
    ana.received = b""
    await ana.ask("HELP", "can be shortened")
    printed = ana.received.decode().replace("\r\n", "\n")
    assert [re.match(r"\w+", line)[0] for line in printed.splitlines()[:-1]] == [each.name for each in REGISTRY]
    assert printed in (ROOT / "docs/telnet.md").read_text()
    await ana.ask("? bye", "^quit: .* Also exit or bye")


async def test_clients_count_against_their_address_and_are_told_of_a_stop(tmp_path, telnet_server, telnet_client):
    with telnet_server(tmp_path, max_connections_per_address=3, public_url="https://fish.example") as server:
        ana, silent = await telnet_client(server, "Ana"), await telnet_client(server)
        await silent.until("your name")
        await ana.ask("create", r"https://fish\.example/r/\w{5}$")
        async with Player(server.ws):
            assert b"too many connections" in await (await telnet_client(server)).rest()
        await soon(lambda: "event=disconnected" in server.log)
        late = await telnet_client(server)
        await late.until("your name")
        async with Player(server.ws), Player(server.ws):
            await late.ask("Late", "Sorry, the server turned us away: too many connections from this address")
        assert await asyncio.to_thread(server.stop, signal.SIGTERM) == 0
        for client in (ana, silent):
            assert (await client.rest()).endswith(b"The server is stopping. Goodbye.\r\n")
        assert "level=error" not in server.log


def test_a_port_in_use_stops_the_server_with_one_line(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        address = f"127.0.0.1:{taken.getsockname()[1]}"
        done = gofish(data_dir=tmp_path, address=f"127.0.0.1:{free_port()}", telnet_address=address)
    assert done.returncode == 1
    (line,) = [line for line in done.stderr.splitlines() if "level=info" not in line]
    assert f"telnet_address {address} is already in use" in line


async def test_in_a_cluster_a_new_worker_costs_no_seat(tmp_path, telnet_server, telnet_client):
    port = free_port()
    redis = [require("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    worker = [sys.executable, str(ROOT / "manage.py"), "worker"]
    with (
        running(redis, cwd=tmp_path),
        telnet_server(tmp_path, redis_url=f"redis://127.0.0.1:{port}") as server,
    ):
        with running(worker, env=environment(**server.settings)):
            ana = await telnet_client(server, "Ana")
            await ana.ask("create", IN_ROOM)
        ana.type("bot")
        with running(worker, env=environment(**server.settings)):
            await ana.until("Connected again")
            await ana.until("joined, as a bot")
            ana.type("start")
            await ana.play()
        assert ana.received.count(b"joined, as a bot") == 1
