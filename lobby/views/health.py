"""/healthz, /readyz and /metrics."""

import logging

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from lobby import checks
from lobby.bus.gateway import Gateway, Unavailable
from lobby.core import messages
from lobby.journal.batch import StoreFailed
from lobby.operations import metrics
from lobby.store.database_thread import DatabaseThread

log = logging.getLogger(__name__)

_database = DatabaseThread()
"""Health checks are never limited, so they must not open a connection each."""


@never_cache
async def healthz(request: HttpRequest) -> HttpResponse:
    """This process is alive. Restarting it would cure nothing else, so nothing else is looked at."""
    return _plain("ok")


@never_cache
async def readyz(request: HttpRequest) -> HttpResponse:
    """A move made now would be answered. The question waits behind any commit that can't be stored."""
    try:
        if await _database.read(checks.worker_is_on_another_channel):
            return _plain("the worker has another secret_key or Redis database", 503)
        await Gateway.current.call(messages.GetStats(), messages.Stats)
    except StoreFailed as error:
        log.warning("not ready", extra={"reason": str(error)})
        return _plain("the database doesn't answer", 503)
    except Unavailable:
        return _plain("the worker doesn't answer", 503)
    return _plain("ok")


@never_cache
async def scrape(request: HttpRequest) -> HttpResponse:
    """By token and never by address: behind a proxy, the whole world can seem to come from loopback."""
    token = settings.GOFISH_METRICS_TOKEN
    if not token:
        raise Http404
    scheme, _, offered = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(offered.strip(), token):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    try:
        of_the_worker = await Gateway.current.call(messages.GetMetrics(), str)
    except Unavailable:
        of_the_worker = ""
    metrics.WORKER_UP.set(bool(of_the_worker))
    metrics.SOCKETS.set(len(Gateway.current.clients))
    return HttpResponse(generate_latest(metrics.WEB).decode() + of_the_worker, CONTENT_TYPE_PLAIN_0_0_4)


def _plain(text: str, status: int = 200) -> HttpResponse:
    return HttpResponse(f"{text}\n", "text/plain", status)
