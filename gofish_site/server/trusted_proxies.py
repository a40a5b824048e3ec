"""ASGI middleware that takes the client's address and scheme from the forwarding headers of a trusted proxy.

Each proxy appends to X-Forwarded-For the address that it was reached from. The client is therefore the last address in
the list that isn't in the `trusted_proxies` setting. Anything before it was written by that client, and may be forged.
"""

import logging
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import Any, TypeAlias

from django.conf import settings

from gofish_site.server import ASGIApp
from gofish_site.server.connection import connection_of

log = logging.getLogger(__name__)

Client: TypeAlias = tuple[str, int] | None
_SCHEMES = {"http": ("http", "https"), "websocket": ("ws", "wss")}


class TrustedProxies:
    def __init__(self, inner: ASGIApp) -> None:
        self._inner = inner

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        connection = connection_of(scope)
        client, secure = forwarded(scope, connection.peer, secure=connection.secure)
        # daphne takes the root path from any client's Daphne-Root-Path header, and links are built on it.
        scope.update(client=client, scheme=_SCHEMES[scope["type"]][secure], root_path="")
        await self._inner(scope, receive, send)


def forwarded(scope: Any, client: Client, *, secure: bool) -> tuple[Client, bool]:
    """Given the connection's own peer and whether it has TLS, returns the same of the real client."""
    if hops := _values(scope, b"x-forwarded-for"):
        peer = _address(client[0] if client else "127.0.0.1")  # Only this machine can reach a Unix socket.
        if peer and _is_trusted(peer):
            client = (_last_untrusted(peer, hops), 0)
            if schemes := _values(scope, b"x-forwarded-proto"):
                secure = schemes[-1].lower() in ("https", "wss")
        elif peer and peer.is_private:
            _warn_once_of_an_unlisted_proxy()
    return client, secure


def _is_trusted(address: IPv4Address | IPv6Address) -> bool:
    return any(address in network for network in settings.CONFIG.trusted_proxies)


def _last_untrusted(nearest: IPv4Address | IPv6Address, hops: list[str]) -> str:
    for hop in map(_address, reversed(hops)):
        if hop is None or not _is_trusted(nearest):
            break
        nearest = hop
    return str(nearest)


def _values(scope: Any, header: bytes) -> list[str]:
    lines = (value.decode("latin-1") for name, value in scope["headers"] if name == header)
    return [value.strip() for line in lines for value in line.split(",")]


def _address(text: str) -> IPv4Address | IPv6Address | None:
    """None if the text is no address. It may have a port, which some proxies add."""
    host = text[1:].partition("]")[0] if text.startswith("[") else text
    try:
        address = ip_address(host.partition(":")[0] if host.count(":") == 1 else host)
    except ValueError:
        return None
    return address.ipv4_mapped or address if isinstance(address, IPv6Address) else address


@cache
def _warn_once_of_an_unlisted_proxy() -> None:
    hint = "add your proxy to trusted_proxies, or all its players share one address's limits"
    log.warning("ignoring X-Forwarded-For", extra={"hint": hint})
