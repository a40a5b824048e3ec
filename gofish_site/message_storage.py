"""Django's default storage for messages, with its cookie named and scoped like the session's. No setting does that."""

from django.conf import settings
from django.contrib.messages.storage.base import Message
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.messages.storage.fallback import FallbackStorage
from django.contrib.messages.storage.session import SessionStorage
from django.http import HttpResponseBase


class _Cookie(CookieStorage):
    cookie_name = f"messages{settings.GOFISH_COOKIE_SUFFIX}"


class MessageStorage(FallbackStorage):
    storage_classes = (_Cookie, SessionStorage)

    def update(self, response: HttpResponseBase) -> list[Message] | None:
        unstored = super().update(response)
        if _Cookie.cookie_name in response.cookies:
            response.cookies[_Cookie.cookie_name]["path"] = settings.SESSION_COOKIE_PATH
        return unstored
