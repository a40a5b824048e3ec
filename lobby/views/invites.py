"""Links that work on another device, and their QR codes.

Nothing here looks a code up, so nothing here can tell a guesser whether a room exists.
"""

import re
from ipaddress import ip_address
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, JsonResponse
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

_SECRET = re.compile(r"[\w-]{1,128}", re.ASCII)


def origin(request: HttpRequest) -> str:
    """Where other people should be sent."""
    # Behind a proxy that ends TLS only the browser knows the scheme, and it says so in Origin.
    claimed = request.headers.get("Origin")
    scheme = "https" if claimed == f"https://{request.get_host()}" else request.scheme
    own = f"{scheme}://{request.get_host()}"
    return settings.GOFISH_PUBLIC_URL or (_is_loopback(own) and settings.GOFISH_LAN_URL) or own


@csrf_exempt  # It changes nothing. It is a POST so that a seat's secret is in no URL, and so in no log.
@require_POST
async def link(request: HttpRequest, code: str) -> HttpResponse:
    """The room's invite or, given a handover's secret, the link that moves a seat."""
    secret = request.POST.get("secret")
    if secret is not None and not _SECRET.fullmatch(secret):
        return HttpResponseBadRequest("not a seat's secret", content_type="text/plain")
    url = origin(request) + reverse("room", args=[code]) + (f"#seat={secret}" if secret else "")
    qr = segno.make_qr(url, error="m").svg_data_uri(border=3, dark="#10323c", light="#fff", omitsize=True)
    return JsonResponse({"url": url, "qr": qr, "loopback": _is_loopback(url)})


def _is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost" or host.endswith(".localhost")
