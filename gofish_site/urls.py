"""The root URLs. Every page is under the path of `public_url`, if it has one."""

import re

from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import URLPattern, URLResolver, include, path, re_path

from lobby.web import status

_PREFIX = settings.GOFISH_PATH_PREFIX
_STATUS = [
    path("healthz", status.healthz),
    path("readyz", status.readyz),
    path("metrics", status.scrape),
]
_SITE: list[URLPattern | URLResolver] = [
    path("admin/", admin.site.urls),
    *_STATUS,
    path("", include("lobby.web.urls")),
]


async def _redirect_to_prefix(request: HttpRequest) -> HttpResponse:
    return HttpResponseRedirect(_PREFIX + request.get_full_path())


admin.site.site_url = f"{_PREFIX}/"
urlpatterns: list[URLPattern | URLResolver] = [path(f"{_PREFIX}/".removeprefix("/"), include(_SITE))]
if _PREFIX:
    # Health checks, and people on the machine or its network, reach the server without the proxy and know of no path.
    urlpatterns += [*_STATUS, re_path(rf"^(?!{re.escape(_PREFIX[1:])}(?:/|$))", _redirect_to_prefix)]
