"""Limits wrong pupils' codes, in each web process.

A school is one address, so that limit is wide, and a child who types nonsense runs into their device's own long before.
"""

from threading import Lock

from django.conf import settings

from lobby import clock
from lobby.core.rate_limit import Rate, RateLimiter

DEVICE_RATE = Rate(burst=15, per_second=0.1)
ADDRESS_RATE = Rate(burst=300, per_second=1)

_by_device, _by_address = RateLimiter(DEVICE_RATE), RateLimiter(ADDRESS_RATE)
_lock = Lock()


def allowed(device: str, address: str) -> bool:
    """Past a limit a right code is refused too, or a guesser could still tell it from the others."""
    with _lock:
        return _by_device.allows(device, clock.now()) and _by_address.allows(address, clock.now())


def count_wrong(device: str, address: str) -> None:
    with _lock:
        _by_device.spend(device, clock.now())
        if settings.GOFISH_POLICY.address_limits:
            _by_address.spend(address, clock.now())
