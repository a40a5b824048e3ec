"""The server's status: /healthz, /readyz and /metrics for operators, and /socket-check for browsers."""

import logging

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

from lobby import checks
from lobby.core import messages
from lobby.realtime import metrics
from lobby.realtime.bus.gateway import Gateway, Unavailable
from lobby.realtime.consumers import admission
from lobby.storage.journal.batch import StoreFailed
from lobby.storage.sql.database_thread import DatabaseThread
from lobby.web import assets

log = logging.getLogger(__name__)

_database = DatabaseThread()
"""Health checks are never limited, so they must not open a connection each."""


@never_cache
async def healthz(request: HttpRequest) -> HttpResponse:
    """This process is alive. Restarting it would cure nothing else, so nothing else is looked at."""
    return _plain("ok")


@never_cache
async def readyz(request: HttpRequest) -> HttpResponse:
    """A move made now would be answered. The call to the worker waits behind any commit that can't be stored."""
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
    """Needs the token even on loopback, because behind a proxy every client can seem to come from there."""
    token = settings.CONFIG.metrics_token
    if not token:
        raise Http404
    scheme, _, offered = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not constant_time_compare(offered.strip(), token):
        return HttpResponse(status=401, headers={"WWW-Authenticate": "Bearer"})
    try:
        worker_metrics = await Gateway.current.call(messages.GetMetrics(), str)
    except Unavailable:
        worker_metrics = ""
    metrics.WORKER_UP.set(bool(worker_metrics))
    metrics.SOCKETS.set(len(Gateway.current.clients))
    return HttpResponse(generate_latest(metrics.WEB).decode() + worker_metrics, CONTENT_TYPE_PLAIN_0_0_4)


@csrf_exempt  # It changes nothing. It is a POST because browsers send Origin with one, as they do for a socket.
@require_POST
async def socket_check(request: HttpRequest) -> HttpResponse:
    """A browser isn't told why its socket was refused, so it asks here."""
    obstacle = None
    if not admission.origin_allowed(request.headers.get("Origin"), request.get_host()):
        obstacle = "origin"
    elif admission.server_is_full(Gateway.current):
        obstacle = "full"
    return JsonResponse({"obstacle": obstacle, "version": assets.version()})


def _plain(text: str, status: int = 200) -> HttpResponse:
    return HttpResponse(f"{text}\n", "text/plain", status)
