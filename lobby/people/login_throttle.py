"""Limits wrong passwords, with django-axes.

A name is locked only for the address that guessed at it, so neither a classmate's typos nor an attacker elsewhere
can lock anyone out. An address is locked too, much later, so that one password can't be tried on every name.
"""

import unicodedata
from typing import Any

from axes.attempts import get_cool_off_threshold
from axes.handlers.database import AxesDatabaseHandler
from axes.models import AccessAttempt
from django.conf import settings
from django.db.models import Sum
from django.http import HttpRequest

from lobby.people.client_address import client_network

FAILURES_PER_ADDRESS = 350
"""A class of 35 can each use up all their own tries."""


class LoginThrottle(AxesDatabaseHandler):
    def is_locked(self, request: HttpRequest, credentials: dict[str, Any] | None = None) -> bool:
        if super().is_locked(request, credentials):
            return True
        recent = AccessAttempt.objects.filter(
            ip_address=address(request), attempt_time__gte=get_cool_off_threshold(request)
        )
        failures: int = recent.aggregate(sum=Sum("failures_since_start", default=0))["sum"]
        return settings.GOFISH_POLICY.address_limits and failures >= FAILURES_PER_ADDRESS


def address(request: HttpRequest) -> str:
    return client_network(request.META.get("REMOTE_ADDR", "")) or "127.0.0.1"


def username(request: HttpRequest, offered: dict[str, Any] | None) -> str:
    return _normalised(str((offered or request.POST).get("username") or ""))


def unlock(name: str) -> None:
    AccessAttempt.objects.filter(username=_normalised(name)).delete()


def _normalised(name: str) -> str:
    """Every way of writing a name shares one count of failures."""
    return unicodedata.normalize("NFKC", name).strip().casefold().replace("\0", "")
