"""What the views of the deck API share: answers and errors in JSON, and a limit on the time that an address takes."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from http import HTTPStatus
from threading import Lock
from typing import Concatenate, ParamSpec

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from lobby import clock
from lobby.core.rate_limit import Rate, RateLimiter
from lobby.people import visitors
from lobby.storage.sql.limits import LimitReached

P = ParamSpec("P")

LEAST_WORK = 20
"""The milliseconds that any POST counts as, since it may wait for the disk."""


class Failure(Exception):
    def __init__(self, status: HTTPStatus, text: str, **more: object) -> None:
        self.status, self.body = status, {"error": text, **more}


class JsonViews:
    """A decorator. It sends what a view returns, or the error that it raises.

    One file can take a thousand times as long as another, so an address is limited by time and not by requests:
    `work` is in the milliseconds that its POSTs to these views take.
    """

    def __init__(self, work: Rate) -> None:
        self._work, self._lock = RateLimiter(work), Lock()

    def __call__(
        self, view: Callable[Concatenate[HttpRequest, P], object]
    ) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
        @wraps(view)
        def respond(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
            try:
                with self._metered(request):
                    status, body = HTTPStatus.OK, view(request, *args, **kwargs)
            except Failure as failure:
                status, body = failure.status, failure.body
            except LimitReached as limit:
                status, body = HTTPStatus.TOO_MANY_REQUESTS, {"error": str(limit)}
            response = HttpResponse(msgspec.json.encode(body), content_type="application/json", status=status)
            add_never_cache_headers(response)
            return response

        return respond

    @contextmanager
    def _metered(self, request: HttpRequest) -> Iterator[None]:
        if request.method != "POST" or not settings.GOFISH_POLICY.address_limits:
            yield
            return
        address, began = visitors.address_of(request), clock.now()
        with self._lock:
            if not self._work.allows(address, began):
                text = _("Too many requests came from your network. Try again in a few seconds.")
                raise Failure(HTTPStatus.TOO_MANY_REQUESTS, text)
        try:
            yield
        finally:
            with self._lock:
                self._work.spend(address, now := clock.now(), max(LEAST_WORK, now - began))
