"""What Django's and ServeStatic's settings can't quite say."""

from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, HttpResponsePermanentRedirect
from django.utils.decorators import async_only_middleware

from lobby.views import assets
from lobby.views.headers import View


@async_only_middleware
def redirect_to_https(get_response: View) -> View:
    """Only for the public name, and only when a proxy says that the visitor came by http.

    Django's own redirect would also catch loopback health checks and players on the local network, and would loop
    behind a proxy that isn't in `trusted_proxies`.
    """
    public = urlsplit(settings.GOFISH_PUBLIC_URL or "")

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        plain = public.scheme == "https" and request.headers.get("X-Forwarded-Proto") == "http"
        if plain and urlsplit(f"//{request.get_host()}").hostname == public.hostname:
            return HttpResponsePermanentRedirect(f"https://{public.netloc}{request.get_full_path()}")
        return await get_response(request)

    return middleware


@async_only_middleware
def keep_versioned_files(get_response: View) -> View:
    """A static file asked for under this release's version never changes. Any other is checked at every use."""

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        response = await get_response(request)
        ours = request.path.startswith(settings.STATIC_URL) and request.GET.get("v") == assets.version()
        if ours and response.status_code in (200, 304):
            response["Cache-Control"] = "public, max-age=31536000, immutable"
        return response

    return middleware
