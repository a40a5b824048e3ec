"""A server behind an example from deploy/, run by the real program. Only names, ports, paths and a time-out differ."""

import os
import signal
import ssl
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

from tests.support.player import Player
from tests.support.server import ROOT, Server, free_port
from tests.support.services import Program
from tests.support.tools import require
from tests.support.web import Visitor

NGINX_PATIENCE_SECONDS = 25


def example(name, changes):
    text = (ROOT / "deploy" / name).read_text()
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    return text


def nginx(folder, host, port, prefix, upstream):
    changes = {
        "/etc/letsencrypt/live/fish.example.org": str(folder),
        "fish.example.org": host,
        "location / {": f"location {prefix}/ {{",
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


def caddy(folder, host, port, prefix, upstream):
    own_certificate = f"https://{host}:{port} {{\nbind 127.0.0.1\ntls fullchain.pem privkey.pem"
    changes = {"fish.example.org {": own_certificate, "127.0.0.1:9001": upstream}
    site = example("Caddyfile", changes | ({"path /*": f"path {prefix} {prefix}/*"} if prefix else {}))
    (folder / "Caddyfile").write_text("{\nadmin off\nauto_https off\n}\n" + site)
    return [require("caddy"), "run", "--config", "Caddyfile"]


@contextmanager
def behind(proxy, folder, prefix="", host="localhost"):
    request = f"req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN={host}"
    openssl = [require("openssl"), *request.split(), "-addext", f"subjectAltName=DNS:{host}"]
    subprocess.run(openssl, cwd=folder, check=True, capture_output=True)
    port = free_port()
    origin = f"https://{host}:{port}"
    url = origin + prefix
    (folder / "gofish.toml").write_text(example("gofish.toml", {"https://fish.example.org": f"{url}/"}))
    server = Server(folder, program="gofish", config=folder / "gofish.toml")
    command = proxy(folder, host, port, prefix, f"127.0.0.1:{server.port}")
    home = {"HOME": str(folder), "PATH": os.environ["PATH"]}
    with server, Program(command, folder / "proxy.log", port, cwd=folder, env=home) as program:
        certificate = folder / "fullchain.pem"
        tls = ssl.create_default_context(cafile=certificate)

        def player(**options):
            return Player(f"wss://{host}:{port}{prefix}/ws", ssl=tls, origin=origin, **options)

        yield SimpleNamespace(
            server=server,
            url=url,
            prefix=prefix,
            certificate=certificate,
            player=player,
            visitor=lambda: Visitor(url, tls=tls),
        )
        program.stop(signal.SIGTERM)
