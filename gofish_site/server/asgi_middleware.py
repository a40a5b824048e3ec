"""ASGI middleware in front of pages and sockets alike: who the client really is, and how much it may send."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from functools import cache
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address
from typing import Any, TypeAlias

from lobby.consumers.limits import MAX_BODY_BYTES

log = logging.getLogger(__name__)

Application: TypeAlias = Callable[[Any, Any, Any], Awaitable[None]]
Address: TypeAlias = IPv4Address | IPv6Address

_SCHEMES = {"http": ("http", "https"), "websocket": ("ws", "wss")}


class TrustedProxies:
    """Sets the scope's client and scheme from the forwarding headers, if a trusted proxy sent them."""

    def __init__(self, application: Application, proxies: Sequence[IPv4Network | IPv6Network]) -> None:
        self._application = application
        self._proxies = proxies

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        client, secure = _connection(scope, send)
        if hops := _values(scope, b"x-forwarded-for"):
            peer = _address(client[0] if client else "127.0.0.1")  # Only this machine can reach a Unix socket.
            if peer and self._trusts(peer):
                client = (str(self._first_stranger(peer, hops)), 0)
                if schemes := _values(scope, b"x-forwarded-proto"):
                    secure = schemes[-1].lower() in ("https", "wss")
            elif peer and peer.is_private:
                _warn_once_of_an_unlisted_proxy()
        # daphne takes the root path from any client's Daphne-Root-Path header, and links are built on it.
        scope.update(client=client, scheme=_SCHEMES[scope["type"]][secure], root_path="")
        await self._application(scope, receive, send)

    def _trusts(self, address: Address) -> bool:
        return any(address in network for network in self._proxies)

    def _first_stranger(self, nearest: Address, hops: list[str]) -> Address:
        """Each proxy appends the address that it saw, so all before the last stranger is that stranger's own word."""
        for hop in map(_address, reversed(hops)):
            if hop is None or not self._trusts(nearest):
                break
            nearest = hop
        return nearest


def _connection(scope: Any, send: Any) -> tuple[Any, bool]:
    """The peer, and whether it speaks TLS. uvicorn has already believed a loopback peer, so its socket is asked."""
    if wire := getattr(getattr(send, "__self__", None), "transport", None):
        peer = wire.get_extra_info("peername")
        return peer[:2] if isinstance(peer, tuple) else None, bool(wire.get_extra_info("sslcontext"))
    return scope.get("client"), scope.get("scheme") in ("https", "wss")


def _values(scope: Any, header: bytes) -> list[str]:
    lines = (value.decode("latin-1") for name, value in scope["headers"] if name == header)
    return [value.strip() for line in lines for value in line.split(",")]


def _address(text: str) -> Address | None:
    """Some proxies add the port."""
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


class BoundedBodies:
    """Django spools a body of any size to disk before it looks at the request."""

    def __init__(self, application: Application) -> None:
        self._application = application

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        size = 0

        async def counted() -> Any:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size <= MAX_BODY_BYTES:
                return message
            await send({"type": "http.response.start", "status": 413, "headers": [(b"connection", b"close")]})
            await send({"type": "http.response.body"})
            return {"type": "http.disconnect"}

        await self._application(scope, counted, send)
