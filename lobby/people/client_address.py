"""Groups clients' IP addresses for the limits that apply to each address."""

from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network

from django.utils.crypto import salted_hmac


def client_network(host: str) -> str:
    """An IPv4 address as it is, an IPv6 address's /64, or "" if the host is no IP address."""
    try:
        address = ip_address(host)
    except ValueError:  # A Unix socket has none.
        return ""
    if isinstance(address, IPv6Address):  # A provider gives each subscriber a whole /64.
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False).network_address)
    return host


@lru_cache(maxsize=1024)
def address_key(host: str) -> str:
    """What per-address limits count by. It is a keyed digest because it is stored with a room."""
    return salted_hmac("gofish.address", client_network(host), algorithm="sha256").hexdigest()[:16]
