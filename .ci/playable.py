"""Starts the given `gofish` in an empty folder, fetches its pages and their files, and plays a game."""

import asyncio
import re
import subprocess
import sys
import tempfile
from urllib.request import ProxyHandler, Request, build_opener

from tests.support.player import Player
from tests.support.server import QUICK_BOTS, environment, free_port


def fetch(url, language="en"):
    with build_opener(ProxyHandler({})).open(Request(url, headers={"Accept-Language": language})) as response:
        return response.read().decode(errors="replace")


async def play(address):
    async with Player(f"ws://{address}/ws") as player:
        await player.do("PlayComputer")
        pages = [fetch(f"http://{address}{path}") for path in ("/", f"/r/{player.room['code']}", "/admin/login/")]
        files = {path for page in pages for path in re.findall(r'"(/static/[^"]+\.\w+)"', page)}
        assert any(path.endswith(".js") for path in files)
        assert all(fetch(f"http://{address}{path}") for path in files)
        assert "Jugar contra la máquina" in fetch(f"http://{address}/", "es")
        assert (await player.play())["winners"]


with tempfile.TemporaryDirectory() as folder:
    address = f"127.0.0.1:{free_port()}"
    settings = environment(data_dir=folder, address=address, **QUICK_BOTS)
    with subprocess.Popen(sys.argv[1], cwd=folder, env=settings, stdout=subprocess.DEVNULL) as server:
        try:
            asyncio.run(play(address))
        finally:
            server.terminate()
print("the installed gofish serves a playable game")
