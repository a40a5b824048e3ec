"""Browsers that are logged in.

A login ends with its session: by logging out or by age. It also ends when the password is changed, or the user is
deactivated or deleted, wherever that is done.
"""

from functools import partial
from typing import cast

from django.contrib import auth
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db.models.signals import pre_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from lobby.models import Account, Login
from lobby.storage.sql.database_thread import DatabaseThread

MAX_LOGINS = 20
"""For each account. One more logs out the oldest."""
EXPIRED_AT_ONCE = 100
"""How many expired sessions each login deletes. On SQLite, moves wait while they are deleted."""

_database = DatabaseThread()
"""A page that opened a connection of its own would keep it for as long as it waited for the worker."""


def log_in(request: HttpRequest, account: Account) -> None:
    request.session.flush()  # Whatever this browser was logged in to ends here.
    auth.login(request, account.user, "django.contrib.auth.backends.ModelBackend")
    auth_hash = account.user.get_session_auth_hash()
    account.logins.create(session_id=cast(str, request.session.session_key), password_mark=auth_hash)
    surplus = account.logins.order_by("-session__expire_date").values_list("session", flat=True)[MAX_LOGINS:]
    expired = Session.objects.filter(expire_date__lt=timezone.now()).values_list("pk", flat=True)[:EXPIRED_AT_ONCE]
    Session.objects.filter(pk__in=[*surplus, *expired]).delete()


@receiver(pre_save, sender=User)
def _end_logins_before_reactivating(instance: User, **_: object) -> None:
    """An inactive user's logins are only refused, so they would be valid again with the user."""
    if instance.pk:
        Session.objects.filter(login__account__user=instance, login__account__user__is_active=False).delete()


def valid(**which: object) -> list[Login]:
    logins = Login.objects.filter(account__user__is_active=True, session__expire_date__gt=timezone.now(), **which)
    return [
        login
        for login in logins.select_related("account__user")
        if login.password_mark == login.account.user.get_session_auth_hash()
    ]


async def for_session(key: str | None) -> Login | None:
    """Raises `StoreFailed` if the database doesn't answer."""
    found = await _database.read(partial(valid, session=key)) if key and key.isalnum() else []
    return found[0] if found else None


def of(request: HttpRequest) -> Login | None:
    """What `gofish_site.middleware.attach_login` found."""
    return getattr(request, "login", None) or None
