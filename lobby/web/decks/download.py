"""A deck as one file, with its pictures and sounds."""

from http import HTTPStatus
from threading import Lock

from django.conf import settings
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from lobby import clock
from lobby.core.rate_limit import Rate, RateLimiter
from lobby.decks import saved
from lobby.decks.media import deck_files, in_decks
from lobby.decks.media.limits import MIB
from lobby.models import Media
from lobby.people import visitors
from lobby.web import downloads

ADDRESS_RATE = Rate(burst=200 * MIB, per_second=MIB / 2)
PROCESS_RATE = Rate(burst=300 * MIB, per_second=2 * MIB)
"""Bytes. A file is in memory until its client has read it, or has been dropped for reading nothing."""
RETRY_SECONDS = 60
_by_address, _by_process, _lock = RateLimiter(ADDRESS_RATE), RateLimiter(PROCESS_RATE), Lock()


@require_safe
def deck_file(request: HttpRequest, deck_id: str) -> HttpResponse:
    if (deck := saved.find(deck_id)) is None:
        return render(request, "decks/not_found.html", {"deck_id": deck_id.lower()}, status=HTTPStatus.NOT_FOUND)
    size = Media.objects.filter(pk__in=in_decks.ids(deck)).aggregate(bytes=Sum("size", default=0))["bytes"]
    if not _may_send(size, visitors.address_of(request)):
        text = _("Too many decks are being downloaded. Try again in a minute.")
        headers = {"Retry-After": RETRY_SECONDS}
        return HttpResponse(text, "text/plain; charset=utf-8", HTTPStatus.TOO_MANY_REQUESTS, headers=headers)
    return downloads.file(deck.name, deck_files.EXTENSION, "application/octet-stream", deck_files.write(deck))


def _may_send(size: int, address: str) -> bool:
    limits = [(_by_process, ""), *([(_by_address, address)] if settings.GOFISH_POLICY.address_limits else [])]
    with _lock:
        now = clock.now()
        if allowed := all(limiter.allows(key, now) for limiter, key in limits):
            for limiter, key in limits:
                limiter.spend(key, now, size)
    return allowed
