"""The examples in deploy/, run by the real programs. Only names, ports, paths and one time-out are changed."""

import asyncio
import os
import signal
import ssl
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from tests.support.player import Player, start_game
from tests.support.server import ROOT, Server, free_port
from tests.support.services import Program
from tests.support.tools import require
from tests.support.web import Visitor, forwarded, make_admin

NGINX_PATIENCE_SECONDS = 25


def example(name, changes):
    text = (ROOT / "deploy" / name).read_text()
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    return text


def nginx(folder, port, upstream):
    changes = {
        "/etc/letsencrypt/live/fish.example.org": str(folder),
        "fish.example.org": "localhost",
        "127.0.0.1:9001": upstream,
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "listen 443": f"listen 127.0.0.1:{port}",
        "timeout 60s": f"timeout {NGINX_PATIENCE_SECONDS}s",
    }
    scratch = "".join(f"{use}_temp_path {use}; " for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    site = example("nginx.conf", changes)
    main = f"daemon off; master_process off; pid nginx.pid; events {{}} http {{ access_log off; {scratch}\n{site} }}"
    (folder / "nginx.conf").write_text(main)
    return [require("nginx", path="/usr/sbin"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]


def caddy(folder, port, upstream):
    own_certificate = f"https://localhost:{port} {{\nbind 127.0.0.1\ntls fullchain.pem privkey.pem"
    site = example("Caddyfile", {"fish.example.org {": own_certificate, "127.0.0.1:9001": upstream})
    (folder / "Caddyfile").write_text("{\nadmin off\nauto_https off\n}\n" + site)
    return [require("caddy"), "run", "--config", "Caddyfile"]


@contextmanager
def behind(proxy, folder):
    request = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=localhost"
    openssl = [require("openssl"), *request.split(), "-addext", "subjectAltName=DNS:localhost"]
    subprocess.run(openssl, cwd=folder, check=True, capture_output=True)
    port = free_port()
    url = f"https://localhost:{port}"
    (folder / "gofish.toml").write_text(example("gofish.toml", {"https://fish.example.org": url}))
    server = Server(folder, program="gofish", config=folder / "gofish.toml")
    command = proxy(folder, port, f"127.0.0.1:{server.port}")
    home = {"HOME": str(folder), "PATH": os.environ["PATH"]}
    with server, Program(command, folder / "proxy.log", port, cwd=folder, env=home) as program:
        tls = ssl.create_default_context(cafile=folder / "fullchain.pem")

        def player(**options):
            return Player(f"wss://localhost:{port}/ws", ssl=tls, origin=url, **options)

        yield SimpleNamespace(server=server, player=player, visitor=Visitor(url, tls=tls))
        program.stop(signal.SIGTERM)


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    with behind(nginx, tmp_path_factory.mktemp("nginx")) as one, behind(caddy, tmp_path_factory.mktemp("caddy")) as two:
        yield {"nginx": one, "caddy": two}


async def test_a_game_outlasts_a_silence_longer_than_the_proxys_time_out(sites):
    async def play(site):
        async with site.player() as ana, site.player(nickname="Ben") as ben:
            await start_game(ana, ben)
            await asyncio.sleep(NGINX_PATIENCE_SECONDS + 2)
            results = await asyncio.gather(ana.play(), ben.play())
        assert [result["reason"] for result in results] == ["all_books"] * 2
        assert (ana.connections, ben.connections) == (1, 1)

    await asyncio.gather(*map(play, sites.values()))


@pytest.mark.parametrize("proxy", ["nginx", "caddy"])
async def test_a_player_is_known_by_their_own_address_whatever_they_claim(sites, proxy):
    site = sites[proxy]
    async with site.player(local_addr=("127.0.0.7", 0), additional_headers=forwarded("192.0.2.66")):
        assert "peer=127.0.0.7" in site.server.log


@pytest.mark.parametrize("proxy", ["nginx", "caddy"])
def test_admin_logs_in_over_https(sites, proxy):
    site = sites[proxy]
    make_admin(site.server)

    assert site.visitor.log_in().headers["Location"] == "/admin/"
    page = site.visitor.get("/admin/")
    assert "Live rooms" in page.text
    assert "max-age" in page.headers["Strict-Transport-Security"]
    assert {cookie.name: cookie.secure for cookie in site.visitor.cookies} == {"csrftoken": True, "sessionid": True}
    assert site.visitor.get("/metrics").status == 404
    assert Visitor(site.server.url).get("/readyz").status == 200
