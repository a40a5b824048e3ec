"""API keys. Each is 256 random bits, so a plain digest is as safe to store as a slow one."""

import secrets
from hashlib import sha256

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext

from lobby.models import Account, ApiKey

MAX_KEYS = 10
"""For each account."""
PREFIX = "gofish_"
"""Lets a leaked key be recognised, and keeps one from beginning with a dash on a command line."""


def create(account: Account, label: str) -> str:
    """Returns the key. Only its digest is stored, so it can never be read again."""
    secret = PREFIX + secrets.token_hex(32)
    with transaction.atomic():
        list(Account.objects.select_for_update().filter(pk=account.pk))  # Serialises concurrent requests.
        if account.keys.count() >= MAX_KEYS:
            raise ValidationError(gettext("You have as many keys as an account can. Revoke one first."))
        # This also stops a reload of the page that shows a new key from making another.
        if account.keys.filter(label=label).exists():
            raise ValidationError(gettext("You already have a key with that label."))
        account.keys.create(label=label, digest=_digest(secret))
    return secret


def id_of(secret: str) -> int | None:
    return ApiKey.objects.filter(digest=_digest(secret)).values_list("pk", flat=True).first()


def valid(**which: object) -> QuerySet[ApiKey]:
    return ApiKey.objects.filter(account__user__is_active=True, **which)


def _digest(secret: str) -> str:
    return sha256(secret.strip().encode(errors="replace")).hexdigest()
