"""The site's Django middleware: the redirect to https, the Content-Security-Policy, visitors and database failures."""

import logging
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import TypeAlias
from urllib.parse import urlsplit

from django.conf import settings
from django.db import InterfaceError, InternalError, OperationalError
from django.http import HttpRequest, HttpResponseBase, HttpResponsePermanentRedirect, JsonResponse
from django.middleware.gzip import GZipMiddleware
from django.shortcuts import render
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.utils.decorators import async_only_middleware
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext

from lobby.people import devices, visitors
from lobby.protocol.text import read_code
from lobby.storage.journal.batch import StoreFailed
from lobby.storage.sql.database_thread import summary

log = logging.getLogger(__name__)

View: TypeAlias = Callable[[HttpRequest], Awaitable[HttpResponseBase]]

RETRY_SECONDS = 5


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
def content_security_policy(get_response: View) -> View:
    """Keeps users' text from ever running as code."""
    fixed = (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "media-src 'self' blob:; font-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; "
        "frame-ancestors 'none'"
    )

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        policy = f"{fixed}; connect-src 'self' {' '.join(_socket_origins(request.get_host()))}"
        response = await get_response(request)
        response.setdefault("Content-Security-Policy", policy)
        return response

    return middleware


def _socket_origins(host: str) -> list[str]:
    """Older Safari doesn't count a WebSocket as 'self', so ours are named."""
    url = urlsplit(settings.GOFISH_PUBLIC_URL or "")
    public = [f"{url.scheme.replace('http', 'ws')}://{url.netloc}"] if url.netloc else []
    return [f"ws://{host}", f"wss://{host}", *public]


class CompressText(GZipMiddleware):
    """Pictures, sounds and deck files are compressed already, and a range of a sound must be sent as it is."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        compressed = response.get("Content-Type") in ("image/webp", "audio/mpeg", "application/octet-stream")
        return response if compressed else super().process_response(request, response)


class _UncheckedLogin:
    """Replaces a login that couldn't be read. It is false, and records whether a view or a template tested it."""

    tested = False

    def __bool__(self) -> bool:
        self.tested = True
        return False


@async_only_middleware
def attach_visitor(get_response: View) -> View:
    """Sets `request.visitor` and `request.login`, since an async page's template may not touch the database."""

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        visitor = vars(request)["visitor"] = visitors.unread(request)
        try:
            await visitors.read(visitor, request.session.session_key)
        except StoreFailed as error:
            log.error("can't check a login", extra={"reason": str(error)})
            return await _respond_unchecked(request, get_response)
        vars(request)["login"] = visitor.login
        response = await get_response(request)
        # Another site's POST comes without the cookie, and mustn't replace it.
        if visitor.wants_cookie and (visitor.has_cookie or request.method == "GET"):
            devices.set_cookie(response, visitor.device)
        if visitor.acted_as:
            response[visitors.PERSON_HEADER] = visitor.acted_as.id
        if (visitor.people or visitor.wants_cookie) and not response.has_header("Cache-Control"):
            if visitor.people:
                add_never_cache_headers(response)  # Or Back would show it to the next person at this computer.
            else:
                patch_cache_control(response, private=True)
        return response

    return middleware


async def _respond_unchecked(request: HttpRequest, get_response: View) -> HttpResponseBase:
    """Serve a response that doesn't depend on the login. Replace one that treated the visitor as a guest."""
    login = vars(request)["login"] = _UncheckedLogin()
    response = await get_response(request)
    if not login.tested and response.status_code != HTTPStatus.INTERNAL_SERVER_ERROR:
        return response
    if (route := request.resolver_match) and route.url_name == "room":  # A tab with a seat needs only the socket.
        return _unavailable(request, "room.html", code=read_code(route.kwargs["code"]), unchecked=True)
    return _unavailable(request, "accounts/unchecked.html")


class DatabaseFailures(MiddlewareMixin):
    """Answers for any view when the database is full, locked, read-only or down. Its other errors are bugs."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponseBase | None:
        if not isinstance(error, OperationalError | InterfaceError | InternalError):
            return None
        log.error("a page can't use the database", extra={"reason": summary(error)})
        return _unavailable(request, "database_failed.html")


def _unavailable(request: HttpRequest, template: str, **context: object) -> HttpResponseBase:
    """The page, or for the API an error in its own form."""
    reason = {"error": gettext("The server's database is full or isn't answering. Try again later.")}
    is_api = request.path.startswith(f"{settings.GOFISH_PATH_PREFIX}/api/")
    response = JsonResponse(reason) if is_api else render(request, template, reason | context)
    response.status_code = HTTPStatus.SERVICE_UNAVAILABLE
    response["Retry-After"] = RETRY_SECONDS
    add_never_cache_headers(response)
    return response
