"""Starts the server installed in a virtual environment, in an empty folder, and uses each way in to it."""

import argparse
import asyncio
import re
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

from tests.support.player import Player
from tests.support.server import PATIENCE_SECONDS, QUICK_BOTS, environment, eventually, free_port
from tests.support.services import PostgreSQL, Program, Redis

METRICS_TOKEN = "a-token-for-the-metrics"


def fetch(url, language="en"):
    headers = {"Accept-Language": language, "Authorization": f"Bearer {METRICS_TOKEN}"}
    with build_opener(ProxyHandler({})).open(Request(url, headers=headers), timeout=PATIENCE_SECONDS) as response:
        return response.read().decode(errors="replace")


async def play_as_a_browser(address):
    async with Player(f"ws://{address}/ws") as player:
        await player.do("PlayComputer")
        paths = ("/", f"/r/{player.room['code']}", "/admin/login/")
        pages = [fetch(f"http://{address}{path}") for path in paths]
        files = {path for page in pages for path in re.findall(r'"(/static/[^"]+\.\w+)"', page)}
        assert any(path.endswith(".js") for path in files)
        assert all(fetch(f"http://{address}{path}") for path in files)
        home = fetch(f"http://{address}/", "es")
        assert "¿Tienes sietes?" in home
        (catalogue,) = re.findall(r'src="([^"]+-es)"', home)
        assert "Jugar contra la" in fetch(f"http://{address}{catalogue}", "es")
        assert (await player.play())["winners"]


async def host_an_agent_by_telnet(port, agent, options):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    async with asyncio.timeout(PATIENCE_SECONDS):
        writer.write(b"\xff\xfd\x01Tel\r\ncreate\r\n")  # First, as a real client does, an option: DO ECHO.
        await reader.readuntil(b"\xff\xfc\x01")
        await reader.readuntil(b"/r/")
        code = (await reader.readexactly(5)).decode()
        guest = await asyncio.create_subprocess_exec(*agent, "--join", code, "--name", "Robo", **options)
        await reader.readuntil(b"Robo")
        writer.write(b"quit\r\n")
        assert b"Goodbye" in await reader.read()
        assert await guest.wait() == 0
    writer.close()


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("venv", type=Path)
parser.add_argument("--cluster", action="store_true", help="under uvicorn, with a worker, Redis and PostgreSQL")
arguments = parser.parse_args()
gofish = arguments.venv / "bin/gofish"

with ExitStack() as stack:
    folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
    port, telnet_port = free_port(), free_port()
    address = f"127.0.0.1:{port}"
    settings = {"data_dir": folder / "data", "address": address, "public_url": f"http://{address}", **QUICK_BOTS}
    settings |= {"telnet_address": f"127.0.0.1:{telnet_port}", "metrics_token": METRICS_TOKEN}
    command = [gofish]
    if arguments.cluster:
        settings["redis_url"] = stack.enter_context(Redis(folder)).url
        settings["database_url"] = stack.enter_context(PostgreSQL(folder)).new_database()
        command = [gofish.with_name("uvicorn"), "--port", port, "gofish_site.asgi:application"]
    options = {"cwd": folder, "env": environment(**settings)}
    programs = []
    if arguments.cluster:
        programs.append(worker := stack.enter_context(Program([gofish, "worker"], folder / "worker.log", **options)))
        eventually(lambda: "recovered" in worker.log or worker.process.poll() is not None, "the worker")
    programs.append(stack.enter_context(Program(command, folder / "server.log", port, **options)))
    try:
        asyncio.run(play_as_a_browser(address))
        quietly = options | {"stdout": subprocess.DEVNULL}
        asyncio.run(host_an_agent_by_telnet(telnet_port, [gofish, "agent", address], quietly))
        metrics = fetch(f"http://{address}/metrics")
        assert "gofish_worker_up 1" in metrics
        assert 'gofish_commands_total{command="Hook"}' in metrics
        assert not [program for program in programs if "Traceback" in program.log]
    except BaseException:
        print(*(program.log for program in programs), sep="\n")
        raise
print(f"the installed {'cluster' if arguments.cluster else 'server'} is playable")
