"""`gofish` with no command: daphne, set up for this server."""

import errno
import logging
import socket

import segno
from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server  # This installs the reactor, so it must come before the application is imported.
from django.conf import settings

from gofish_site.config import Endpoint, StartupError
from gofish_site.server import local_addresses

BACKLOG = 1024


def serve() -> None:
    where = _check_free(settings.CONFIG.address)
    from gofish_site.asgi import application
    from gofish_site.server.lifecycle import after_start

    after_start.append(lambda: _announce(where))
    logging.getLogger("daphne.server").setLevel(logging.WARNING)
    server = Server(
        application,
        endpoints=[f"{each}:backlog={BACKLOG}" for each in build_endpoint_description_strings(*where)],
        websocket_timeout=-1,
        ping_interval=15,
        ping_timeout=15,
    )
    server.run()
    if server.abort_start:
        raise StartupError(f"can't listen on address {where}")


def _check_free(address: Endpoint) -> Endpoint:
    """daphne would log a failure to listen and exit with status 0. Port 0 comes back as a free one."""
    family = socket.AF_INET6 if ":" in address.host else socket.AF_INET
    try:
        with socket.create_server(address, family=family) as trial:
            return Endpoint(*trial.getsockname()[:2])
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            other = address._replace(port=address.port + 1)
            raise StartupError(
                f"{address} is already in use: stop what is there, or set GOFISH_ADDRESS={other}"
            ) from None
        raise StartupError(f"can't listen on address {address}: {error.strerror}") from None


def _announce(listening: Endpoint) -> None:
    url = settings.CONFIG.public_url or local_addresses.reachable_url(listening)
    print(f"\nGo Fish is at {url}", flush=True)
    if settings.CONFIG.public_url:
        print(f"It is listening on {listening}.")
    if listening.host in local_addresses.EVERYWHERE:
        segno.make(url, micro=False).terminal(compact=True)
    elif not settings.CONFIG.public_url:
        print("To let phones on this network in, start it with --lan (make lan).")
    print("Press Ctrl-C to stop.\n", flush=True)
