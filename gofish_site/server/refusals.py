"""What a request is told when its address or the server is over a limit."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from io import BytesIO
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from django.utils import translation
from django.utils.translation import gettext

from lobby.people.client_address import address_key

RETRY_AFTER = (b"retry-after", b"5")


def address_of(scope: Any) -> str:
    return address_key(scope["client"][0] if scope.get("client") else "")


@contextmanager
def in_language_of(scope: Any) -> Iterator[None]:
    with translation.override(translation.get_language_from_request(ASGIRequest(scope, BytesIO()))):
        yield


def text(status: HTTPStatus) -> str:
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        return gettext("Too many requests came from your network. Try again in a few seconds.")
    return gettext("The server is too busy. Try again in a few seconds.")
