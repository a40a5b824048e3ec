"""A browser isn't told why its socket was refused, so it asks here."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from lobby.bus.gateway import Gateway
from lobby.consumers import origins
from lobby.views import assets


@csrf_exempt  # It changes nothing. It is a POST because browsers send Origin with one, as they do for a socket.
@require_POST
async def check(request: HttpRequest) -> HttpResponse:
    obstacle = None
    if not origins.allowed(request.headers.get("Origin"), request.get_host()):
        obstacle = "origin"
    elif len(Gateway.current.clients) >= settings.GOFISH_SOCKETS.in_all:
        obstacle = "full"
    return JsonResponse({"obstacle": obstacle, "version": assets.version()})
