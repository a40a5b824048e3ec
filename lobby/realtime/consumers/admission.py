"""Whether a new connection is accepted: the check of its origin, and the limits on how many are open."""

from django.conf import settings
from django.http.request import split_domain_port, validate_host

from lobby.realtime.bus.gateway import Gateway


def origin_allowed(origin: str | None, host: str) -> bool:
    """Channels' own validator ignores the port, and refuses clients that send no Origin, such as bots."""
    if origin is None:
        return True
    origin, host = origin.lower(), host.lower()
    # The host is checked too, or a foreign name pointed at this machine (DNS rebinding) would pass.
    ours = origin in (f"http://{host}", f"https://{host}") and validate_host(
        split_domain_port(host)[0], settings.ALLOWED_HOSTS
    )
    return ours or origin in settings.GOFISH_ORIGINS


def server_is_full(gateway: Gateway, pending: int = 0) -> bool:
    """`pending` counts connections that the gateway doesn't know of yet."""
    return len(gateway.clients) + pending >= settings.GOFISH_MAX_SOCKETS


def address_is_full(gateway: Gateway, address: str, pending: int = 0) -> bool:
    config = settings.CONFIG
    return config.address_limits and gateway.by_address[address] + pending >= config.max_connections_per_address
