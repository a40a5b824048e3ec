"""Links that work on another device, and their QR codes.

Nothing here looks a code up, so nothing here can tell a guesser whether a room exists.
"""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from lobby.clients.transport import is_this_machine

_SECRET = re.compile(r"[\w-]{1,128}", re.ASCII)
# Drawing a code is milliseconds of pure Python. More threads would draw no faster, and would take the interpreter's
# lock from the event loop more often.
_QR_THREAD = ThreadPoolExecutor(1, "qr")


def origin(request: HttpRequest) -> str:
    """Where other people should be sent, without a path."""
    if settings.GOFISH_PUBLIC_URL:
        return urlsplit(settings.GOFISH_PUBLIC_URL)._replace(path="").geturl()
    # Behind a proxy that ends TLS only the browser knows the scheme, and it says so in Origin.
    claimed = request.headers.get("Origin")
    scheme = "https" if claimed == f"https://{request.get_host()}" else request.scheme
    own = f"{scheme}://{request.get_host()}"
    return str((is_this_machine(own) and settings.GOFISH_LAN_URL) or own)


@csrf_exempt  # It changes nothing. It is a POST so that a key is in no URL, and so in no log.
@require_POST
async def link(request: HttpRequest, code: str) -> HttpResponse:
    """The invite; or, given a key, the organiser's link, or with `screen` that of a lesson's big screen."""
    if (key := request.POST.get("key")) is None:
        return await shareable(request, reverse("room", args=[code]))
    if not _SECRET.fullmatch(key):
        return HttpResponseBadRequest("not a key", content_type="text/plain")
    page = "big_screen" if "screen" in request.POST else "organise"
    return await shareable(request, reverse(page, args=[code]), f"key={key}")


async def shareable(request: HttpRequest, path: str, secret: str = "") -> HttpResponse:
    """What js/shared/share-link.jsx draws. A secret goes in the link's fragment, which no server sees."""
    url = origin(request) + path + (f"#{secret}" if secret else "")
    qr = await asyncio.get_running_loop().run_in_executor(_QR_THREAD, _qr if secret else _cached_qr, url)
    return JsonResponse({"url": url, "qr": qr, "loopback": is_this_machine(url)})


def _qr(url: str) -> str:
    return segno.make_qr(url, error="m").svg_data_uri(border=3, dark="#10323c", light="#fff", omitsize=True)


_cached_qr = lru_cache(maxsize=1024)(_qr)
"""For invites, which everyone in a room asks for. A secret is never kept."""
