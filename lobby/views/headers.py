"""The headers that keep users' text from ever running as code."""

from base64 import b64encode
from collections.abc import Awaitable, Callable
from hashlib import sha256
from typing import TypeAlias
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.decorators import async_only_middleware

from lobby.views import assets

View: TypeAlias = Callable[[HttpRequest], Awaitable[HttpResponseBase]]


@async_only_middleware
def security_headers(get_response: View) -> View:
    import_map = b64encode(sha256(assets.import_map().encode()).digest()).decode()
    fixed = (
        f"default-src 'none'; script-src 'self' 'sha256-{import_map}'; style-src 'self'; img-src 'self' data:; "
        "font-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    )

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        policy = f"{fixed}; connect-src 'self' {' '.join(_sockets(request.get_host()))}"
        response = await get_response(request)
        response.setdefault("Content-Security-Policy", policy)
        return response

    return middleware


def _sockets(host: str) -> list[str]:
    """Older Safari doesn't count a WebSocket as 'self', so ours are named."""
    url = urlsplit(settings.GOFISH_PUBLIC_URL or "")
    public = [f"{url.scheme.replace('http', 'ws')}://{url.netloc}"] if url.netloc else []
    return [f"ws://{host}", f"wss://{host}", *public]
