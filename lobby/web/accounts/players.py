"""What a page's script asks about its own player, as JSON.

A guest's queries change nothing, so they need no CSRF token. They are POSTs so that tokens are in no URL, and so in no
log.
"""

import asyncio
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from lobby.people import guests, logins
from lobby.people.identity import guest_player
from lobby.realtime.bus.gateway import Unavailable
from lobby.web.rooms import seats

MAX_SEATS = 24
"""As many as js/shared/storage.js keeps."""


@never_cache
async def current_account(request: HttpRequest) -> HttpResponse:
    return JsonResponse(await seats.of_login(request), safe=False)


@csrf_exempt
@require_POST
async def guest_seats(request: HttpRequest) -> HttpResponse:
    tokens = request.POST.get("tokens", "").split()[:MAX_SEATS]
    players = {token: player for token in tokens if (player := guest_player(token))}
    try:
        found = await asyncio.gather(*map(seats.of_player, players.values()))
    except Unavailable:
        return HttpResponse(status=HTTPStatus.SERVICE_UNAVAILABLE)
    return JsonResponse(dict(zip(players, found, strict=True)))


@csrf_exempt
@require_POST
def guest_games(request: HttpRequest) -> HttpResponse:
    login = logins.of(request)
    return JsonResponse(guests.record(request.POST.get("tokens", ""), login.account if login else None))
