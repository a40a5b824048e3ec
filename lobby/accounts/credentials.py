"""Who a client is: its token, and its address."""

import secrets
from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network

from django.core import signing
from django.utils.crypto import salted_hmac

_SALT = "gofish.player"


def token_for(claim: str) -> str:
    """A token is a signed claim, so none is ever stored."""
    return signing.Signer(salt=_SALT).sign(claim)


def claim_in(token: str | None) -> str | None:
    """None if this server didn't make the token."""
    try:
        return signing.Signer(salt=_SALT).unsign(token or "")
    except signing.BadSignature:
        return None


def new_player() -> str:
    return secrets.token_hex(12)


def client_network(host: str) -> str:
    """The address that stands for all of one subscriber's, or "" if this is no address."""
    try:
        address = ip_address(host)
    except ValueError:  # A Unix socket has none.
        return ""
    if isinstance(address, IPv6Address):  # One household has a whole /64.
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False).network_address)
    return host


@lru_cache(maxsize=1024)
def address_key(host: str) -> str:
    """What per-address limits count by. It is a keyed digest because it is stored with a room."""
    return salted_hmac("gofish.address", client_network(host), algorithm="sha256").hexdigest()[:16]
