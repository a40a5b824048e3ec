"""Warnings about valid but unsafe settings. `gofish check` prints them, and a server logs them as it starts."""

import logging
import sys
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.core import checks
from django.db import connection

from lobby.models import Lease

log = logging.getLogger(__name__)

TAG = "gofish"
SHORTEST_SECRET = 32
_MAKE_ONE = "python3 -c 'import secrets; print(secrets.token_urlsafe(50))'"


@checks.register(TAG)
def check_settings(**_: Any) -> list[checks.CheckMessage]:
    return [checks.Warning(problem, hint, id=f"gofish.{code}") for code, problem, hint in _problems()]


def _problems() -> Iterator[tuple[str, str, str]]:
    config = settings.CONFIG
    if len(settings.SECRET_KEY) < SHORTEST_SECRET:
        yield "W001", "secret_key is short, and whoever guesses it can take any seat.", f"Make one with {_MAKE_ONE}"
    if config.redis_url and connection.vendor != "sqlite" and not config.secret_key:
        yield "W002", "This cluster uses a key generated on this machine.", "Give every machine the same secret_key."
    if any(network.prefixlen == 0 for network in config.trusted_proxies):
        problem = "trusted_proxies takes in every address, so any client can pose as any other."
        yield "W003", problem, "List only your proxies, such as 127.0.0.1."
    if config.public_url and not config.address_limits:
        problem = "address_limits is off on a public server, so room codes can be scanned."
        yield "W004", problem, "Turn it on, and raise max_connections_per_address if you need to."
    if config.sign_up and not config.guests_can_create:
        problem = "guests_can_create is off, but anyone can sign up for an account."
        yield "W006", problem, "Set sign_up = false, and make accounts with gofish createaccount."
    key = config.data_dir / "secret_key"
    if sys.platform != "win32" and key.exists() and key.stat().st_mode & 0o077:
        yield "W005", "Other users of this machine can read the secret key.", f"Run chmod 600 {key}"


def log_problems() -> None:
    for problem in checks.run_checks(tags=[TAG]):
        log.warning(problem.msg, extra={"hint": problem.hint})


def worker_is_on_another_channel() -> bool:
    """The worker stores its channel's name in the lease. The name comes from settings that a cluster must share."""
    return Lease.objects.filter(held=True).exclude(channel=settings.GOFISH_WORKER_CHANNEL).exists()
