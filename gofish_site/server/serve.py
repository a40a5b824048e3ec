"""`gofish` with no command: runs the application on daphne, and prints its address."""

import errno
import socket

import segno
from django.conf import settings

from gofish_site.config import Endpoint, StartupError
from gofish_site.server import local_addresses
from gofish_site.server.daphne_internals import run_daphne


def serve() -> None:
    address = _check_free(settings.CONFIG.address)
    from gofish_site import asgi  # Importing it locks and migrates the database.

    asgi.lifecycle.after_start = lambda: _announce(address)
    if not run_daphne(asgi.application, *address):
        raise StartupError(f"can't listen on address {address}")


def _check_free(address: Endpoint) -> Endpoint:
    """daphne would log a failure to listen and exit with status 0. Port 0 is replaced by a free port."""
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
