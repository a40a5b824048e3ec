"""Browsers that are logged in.

A login ends with its session: by logging out or by age. It also ends when the password is changed, or the user is
deactivated or deleted, wherever that is done.
"""

import logging
from collections.abc import Awaitable, Callable
from typing import TypeAlias, cast

from asgiref.sync import sync_to_async
from django.contrib import auth
from django.contrib.sessions.models import Session
from django.db import Error
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.cache import add_never_cache_headers
from django.utils.decorators import async_only_middleware

from lobby import credentials
from lobby.models import Account, Login
from lobby.store.unstorable import summary

log = logging.getLogger(__name__)

View: TypeAlias = Callable[[HttpRequest], Awaitable[HttpResponseBase]]

MAX_LOGINS = 20
"""Of one account. One more logs out the oldest."""


def begin(request: HttpRequest, account: Account) -> None:
    request.session.flush()  # Whatever this browser was logged in to ends here.
    auth.login(request, account.user, "django.contrib.auth.backends.ModelBackend")
    mark = account.user.get_session_auth_hash()
    account.logins.create(session_id=cast(str, request.session.session_key), password_mark=mark)
    surplus = account.logins.order_by("-session__expire_date").values_list("session", flat=True)[MAX_LOGINS:]
    Session.objects.filter(pk__in=list(surplus)).delete()
    request.session.clear_expired()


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
    return getattr(request, "login", None)


@async_only_middleware
def recognise(get_response: View) -> View:
    """Sets `request.login`. `request.user` is lazy, and an async page's template may not touch the database."""

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        login = await _find(key) if (key := request.session.session_key) else None
        vars(request)["login"] = login
        response = await get_response(request)
        if login and not response.has_header("Cache-Control"):
            add_never_cache_headers(response)  # Or Back would show it to the next person at this computer.
        return response

    return middleware


async def _find(session_key: str) -> Login | None:
    try:
        found = await sync_to_async(in_force)(session=session_key) if session_key.isalnum() else []
    except Error as error:  # The page is served all the same: a tab that has a seat needs only the socket.
        log.error("can't check a login", extra={"reason": summary(error)})
        return None
    return found[0] if found else None
