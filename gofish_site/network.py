"""This machine's names and addresses."""

import socket
from ipaddress import ip_address

import psutil

from gofish_site.config import Endpoint

EVERYWHERE = ("0.0.0.0", "::")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "tailscale", "wg")


def own_hosts() -> list[str]:
    """As they appear in a Host header."""
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    addresses = [
        each.address if each.family == socket.AF_INET else f"[{each.address.partition('%')[0]}]"
        for interface in psutil.net_if_addrs().values()
        for each in interface
        if each.family in (socket.AF_INET, socket.AF_INET6)
    ]
    return [".localhost", "127.0.0.1", "[::1]", name, short, f"{short}.local", *addresses]


def reachable_url(listening: Endpoint) -> str:
    """Where to find a server that listens there: for one that listens everywhere, from another device."""
    host = _lan_address() if listening.host in EVERYWHERE else listening.host
    return f"http://{Endpoint(host, listening.port)}"


def _lan_address() -> str:
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    candidates = [
        (name.startswith(_VIRTUAL), not each.address.startswith("192.168."), each.address)
        for name, interface in psutil.net_if_addrs().items()
        for each in interface
        if name in up and each.family == socket.AF_INET
        if not (ip_address(each.address).is_loopback or ip_address(each.address).is_link_local)
    ]
    return min(candidates)[-1] if candidates else "127.0.0.1"
