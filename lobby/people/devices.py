"""A browser's cookie, and its holds on guests and pupils. It is a signed id, so renewing it needs no database."""

import secrets
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.db import DatabaseError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.crypto import salted_hmac

from lobby.models import Device, Hold, Person

KEPT_UNSEEN = timedelta(days=400)
"""The longest that browsers keep a cookie."""
MAX_GUESTS = 100
"""On one device. One more ends its hold on whoever played least recently."""
COOKIE = f"gofish-{salted_hmac('gofish.cookie', '', algorithm='sha256').hexdigest()[:8]}{settings.GOFISH_COOKIE_SUFFIX}"
"""Cookies ignore ports, so two servers on one machine need names of their own."""
# In the order in which they are looked for, since most browsers also claim to be those that follow them.
_BROWSERS = {
    "Edg": "Edge",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Mac": "Mac",
    "Linux": "Linux",
}

_signer = signing.Signer(salt="gofish.device")


def new_id() -> str:
    return secrets.token_hex(12)


def id_in(request: HttpRequest) -> str:
    try:
        return _signer.unsign(request.COOKIES.get(COOKIE, ""))
    except signing.BadSignature:
        return ""


def set_cookie(response: HttpResponseBase, device: str) -> None:
    path, secure = settings.SESSION_COOKIE_PATH, settings.SESSION_COOKIE_SECURE
    response.set_cookie(
        COOKIE, _signer.sign(device), KEPT_UNSEEN, path=path, secure=secure, httponly=True, samesite="Lax"
    )


def stored(request: HttpRequest) -> Device:
    """For a request that has the cookie."""
    agent = request.headers.get("User-Agent", "")
    parts = (next((name for mark, name in names.items() if mark in agent), "") for names in (_BROWSERS, _SYSTEMS))
    defaults = {"label": ", ".join(filter(None, parts)), "seen_on": timezone.localdate()}
    return Device.objects.get_or_create(pk=id_in(request), defaults=defaults)[0]


def note_seen(device: str) -> None:
    stale = Device.objects.filter(pk=device, seen_on__lt=timezone.localdate())
    if stale.exists():
        with suppress(DatabaseError):  # A full disk mustn't stop a page. The next visit is noted instead.
            stale.update(seen_on=timezone.localdate())


def holds_of(device: str) -> QuerySet[Hold]:
    """Whoever played most recently first."""
    held = Hold.objects.filter(device=device, person__isnull=False)
    return held.select_related("person__pupil").order_by("-used_at")


def hold(device: Device, person: Person, hold_id: int | None = None) -> Hold:
    made, _ = Hold.objects.get_or_create(device=device, person=person, defaults={"id": hold_id} if hold_id else {})
    if surplus := list(holds_of(device.id).values_list("pk", flat=True)[MAX_GUESTS:]):
        end(Hold.objects.filter(pk__in=surplus))
    return made


def end(holds: QuerySet[Hold]) -> None:
    holds.update(person=None, device=None)
