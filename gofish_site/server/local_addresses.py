"""This machine's names and addresses, as they are now: a laptop's change when it joins another network."""

import re
import socket
import time
from collections.abc import Iterator
from functools import lru_cache
from ipaddress import ip_address

import psutil

from gofish_site.config import Endpoint

EVERYWHERE = ("0.0.0.0", "::")
# The names of adapters that lead to containers, virtual machines or a VPN, on Linux, macOS and Windows.
_VIRTUAL = re.compile(
    r"^(docker|podman|br-|cni|lx[cd]br|incusbr|veth(?!ernet)|virbr|vboxnet|vnic|bridge|feth|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|vmnet|virtual|vpn|tailscale|zerotier|wireguard|hamachi|nordlynx|warp|\((wsl|default switch|docker|nat)",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"wl|wi-?fi|wireless", re.IGNORECASE)


class AllowedHosts(list[str]):
    """For Django's ALLOWED_HOSTS, which must be a list: the hosts given, and then this machine's current ones."""

    def __iter__(self) -> Iterator[str]:
        yield from super().__iter__()
        yield from _own_hosts(_this_second())


def reachable_url(listening: Endpoint) -> str:
    """Where to find a server that listens there: for one that listens everywhere, from another device."""
    host = _lan_address(_this_second()) if listening.host in EVERYWHERE else listening.host
    return f"http://{Endpoint(host, listening.port)}"


def _this_second() -> int:
    """The key of the caches below. Listing the adapters is too slow to do for every request."""
    return int(time.monotonic())


@lru_cache(maxsize=1)
def _own_hosts(_second: int) -> list[str]:
    """As they appear in a Host header."""
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    addresses = [
        each.address if each.family == socket.AF_INET else f"[{each.address.partition('%')[0]}]"
        for interface in psutil.net_if_addrs().values()
        for each in interface
        if each.family in (socket.AF_INET, socket.AF_INET6)
    ]
    return [name, short, f"{short}.local", *addresses]


@lru_cache(maxsize=1)
def _lan_address(_second: int) -> str:
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    candidates = [
        (_reasons_to_avoid(name, each.address), each.address)
        for name, interface in psutil.net_if_addrs().items()
        for each in interface
        if name in up and each.family == socket.AF_INET
        if not (ip_address(each.address).is_loopback or ip_address(each.address).is_link_local)
    ]
    return min(candidates)[-1] if candidates else "127.0.0.1"


def _reasons_to_avoid(adapter: str, address: str) -> tuple[bool, ...]:
    """The reasons, strongest first, to doubt that a phone in the same room can reach this address."""
    return (
        bool(_VIRTUAL.search(adapter)),
        # On a real network that is the router. Windows gives some virtual adapters a plain name, such as "Ethernet 2".
        address.endswith(".1"),
        not _WIRELESS.match(adapter),
        not address.startswith("192.168."),
    )
