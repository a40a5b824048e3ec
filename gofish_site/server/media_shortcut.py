"""ASGI middleware that hands a request for a picture or a sound straight to its view.

Django's middleware would cost many times what the view does, and a class that starts a game fetches a thousand files.
The view needs none of it: it is the same for every visitor, and sets its own security headers.
"""

from io import BytesIO
from typing import Any

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest

from gofish_site.server import ASGIApp
from lobby.decks.media.in_decks import ID
from lobby.web.decks import media


def media_id(path: str) -> str | None:
    folder, _, name = path.rpartition("/")
    return name if folder == f"{settings.GOFISH_PATH_PREFIX}/media" and ID.fullmatch(name) else None


class MediaShortcut:
    def __init__(self, inner: ASGIApp) -> None:
        self._inner = inner

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["method"] != "GET" or not (wanted := media_id(scope["path"])):
            await self._inner(scope, receive, send)
            return
        response = await media.serve(ASGIRequest(scope, BytesIO()), wanted)
        headers = [(name.encode(), value.encode()) for name, value in response.items()]
        await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
        await send({"type": "http.response.body", "body": response.content})
