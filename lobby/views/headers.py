"""The headers that keep users' text from ever running as code."""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

from django.http import HttpRequest, HttpResponseBase
from django.utils.decorators import async_only_middleware

View: TypeAlias = Callable[[HttpRequest], Awaitable[HttpResponseBase]]


@async_only_middleware
def security_headers(get_response: View) -> View:
    async def middleware(request: HttpRequest) -> HttpResponseBase:
        response = await get_response(request)
        response.setdefault("Content-Security-Policy", "default-src 'self'; base-uri 'none'; object-src 'none'")
        return response

    return middleware
