"""Which pages may open a socket.

Channels' own validator refuses clients that send no Origin, as terminals and bots do, and ignores the port.
"""

from django.conf import settings
from django.http.request import split_domain_port, validate_host


def allowed(origin: str | None, host: str) -> bool:
    if origin is None:
        return True
    origin, host = origin.lower(), host.lower()
    # The host is checked too, or a stranger's name pointed at this machine would pass as the same origin.
    ours = origin in (f"http://{host}", f"https://{host}") and validate_host(
        split_domain_port(host)[0], settings.ALLOWED_HOSTS
    )
    return ours or origin in settings.GOFISH_ORIGINS
