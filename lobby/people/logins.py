"""Browsers that are logged in.

A login ends with its session: by logging out or by age. It also ends when the password is changed, or the user is
deactivated or deleted, wherever that is done.
"""

from typing import cast

from django.contrib import auth
from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db.models.signals import pre_save
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from lobby.models import Account, Login
from lobby.people import devices

MAX_LOGINS = 20
"""For each account. One more logs out the oldest."""


def log_in(request: HttpRequest, account: Account) -> None:
    request.session.flush()  # Whatever this browser was logged in to ends here.
    auth.login(request, account.user, "django.contrib.auth.backends.ModelBackend")
    auth_hash = account.user.get_session_auth_hash()
    device = devices.stored(request) if devices.id_in(request) else None
    account.logins.create(session_id=cast(str, request.session.session_key), password_mark=auth_hash, device=device)
    surplus = account.logins.order_by("-session__expire_date").values_list("session", flat=True)[MAX_LOGINS:]
    Session.objects.filter(pk__in=list(surplus)).delete()


@receiver(pre_save, sender=User)
def _end_logins_before_reactivating(instance: User, **_: object) -> None:
    """An inactive user's logins are only refused, so they would be valid again with the user."""
    if instance.pk:
        Session.objects.filter(login__account__user=instance, login__account__user__is_active=False).delete()


def valid(**which: object) -> list[Login]:
    logins = Login.objects.filter(account__user__is_active=True, session__expire_date__gt=timezone.now(), **which)
    return [
        login
        for login in logins.select_related("account__user", "account__person")
        if login.password_mark == login.account.user.get_session_auth_hash()
    ]


def of(request: HttpRequest) -> Login | None:
    """What `gofish_site.middleware.attach_visitor` found."""
    return getattr(request, "login", None) or None
