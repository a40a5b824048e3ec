"""Browsers that are logged in.

A login ends with its session: by logging out or by age. It also ends when the password is changed, or the user is
deactivated or deleted, wherever that is done.
"""

import logging
from collections.abc import Awaitable, Callable
from functools import partial
from http import HTTPStatus
from typing import TypeAlias, cast

from django.contrib import auth
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.decorators import async_only_middleware

from lobby.accounts import credentials
from lobby.journal.batch import StoreFailed
from lobby.models import Account, Login
from lobby.protocol.text import read_code
from lobby.store.database_thread import DatabaseThread

log = logging.getLogger(__name__)

View: TypeAlias = Callable[[HttpRequest], Awaitable[HttpResponseBase]]

MAX_LOGINS = 20
"""Of one account. One more logs out the oldest."""
EXPIRED_AT_ONCE = 100
"""Sessions that each login clears away. On SQLite, moves wait while they are deleted."""
RETRY_SECONDS = 5

_database = DatabaseThread()
"""A page that opened a connection of its own would keep it for as long as it waited for the worker."""


def begin(request: HttpRequest, account: Account) -> None:
    request.session.flush()  # Whatever this browser was logged in to ends here.
    auth.login(request, account.user, "django.contrib.auth.backends.ModelBackend")
    mark = account.user.get_session_auth_hash()
    account.logins.create(session_id=cast(str, request.session.session_key), password_mark=mark)
    surplus = account.logins.order_by("-session__expire_date").values_list("session", flat=True)[MAX_LOGINS:]
    expired = Session.objects.filter(expire_date__lt=timezone.now()).values_list("pk", flat=True)[:EXPIRED_AT_ONCE]
    Session.objects.filter(pk__in=[*surplus, *expired]).delete()


def in_force(**which: object) -> list[Login]:
    logins = Login.objects.filter(account__user__is_active=True, session__expire_date__gt=timezone.now(), **which)
    return [
        login
        for login in logins.select_related("account__user")
        if login.password_mark == login.account.user.get_session_auth_hash()
    ]


def token(login: Login) -> str:
    """What a tab says in Hello to be the account."""
    return credentials.token_for(f"login.{login.id}")


def of(request: HttpRequest) -> Login | None:
    return getattr(request, "login", None) or None


class _Unchecked:
    """Stands for a login that couldn't be checked, and notes whether a view or a template asked about it."""

    asked = False

    def __bool__(self) -> bool:
        self.asked = True
        return False


@async_only_middleware
def recognise(get_response: View) -> View:
    """Sets `request.login`. `request.user` is lazy, and an async page's template may not touch the database."""

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        try:
            login = await _find(key) if (key := request.session.session_key) else None
        except StoreFailed as error:
            log.error("can't check a login", extra={"reason": str(error)})
            return await _respond_unchecked(request, get_response)
        vars(request)["login"] = login
        response = await get_response(request)
        if login and not response.has_header("Cache-Control"):
            add_never_cache_headers(response)  # Or Back would show it to the next person at this computer.
        return response

    return middleware


async def _find(session_key: str) -> Login | None:
    found = await _database.read(partial(in_force, session=session_key)) if session_key.isalnum() else []
    return found[0] if found else None


async def _respond_unchecked(request: HttpRequest, get_response: View) -> HttpResponseBase:
    """A response that is the same for everyone is served. One that took the visitor for a guest is replaced."""
    login = vars(request)["login"] = _Unchecked()
    response = await get_response(request)
    if not login.asked and response.status_code != HTTPStatus.INTERNAL_SERVER_ERROR:
        return response
    template, context = "accounts/unchecked.html", {}
    if (route := request.resolver_match) and route.url_name == "room":  # A tab with a seat needs only the socket.
        template, context = "accounts/unchecked_room.html", {"code": read_code(route.kwargs["code"])}
    response = render(request, template, context, status=HTTPStatus.SERVICE_UNAVAILABLE)
    response["Retry-After"] = RETRY_SECONDS
    add_never_cache_headers(response)
    return response
