"""Serves a picture or a sound, to this site's own pages only."""

import re
from functools import partial
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from lobby.decks.media import store
from lobby.storage.journal.batch import StoreFailed
from lobby.storage.sql.database_thread import DatabaseThread

_HEADERS = {
    # Private, so that no shared cache goes on serving a removed file, or serves one to another site's pages.
    "Cache-Control": "private, max-age=31536000, immutable",
    "Accept-Ranges": "bytes",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Content-Security-Policy": "default-src 'none'; img-src 'self'; media-src 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
}
_RANGE = re.compile(r"bytes=([0-9]{0,18})-([0-9]{0,18})")
_database = DatabaseThread()
"""A class fetches hundreds at once, and a connection for each would cost more than the reading."""


@require_safe
async def serve(request: HttpRequest, media_id: str) -> HttpResponse:
    if request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site"):
        return _refusal(HTTPStatus.FORBIDDEN)
    try:
        data = await _database.read(partial(store.read, media_id))
    except StoreFailed:
        return _refusal(HTTPStatus.SERVICE_UNAVAILABLE)
    if data is None:
        return _refusal(HTTPStatus.NOT_FOUND)
    response = HttpResponse(content_type="image/webp" if media_id.endswith(".webp") else "audio/mpeg", headers=_HEADERS)
    if (wanted := _range(request.headers.get("Range", ""), len(data))) is not None:
        if not wanted:
            return _refusal(HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE, {"Content-Range": f"bytes */{len(data)}"})
        response.status_code = HTTPStatus.PARTIAL_CONTENT
        response["Content-Range"] = f"bytes {wanted[0]}-{wanted[-1]}/{len(data)}"
        data = data[wanted.start : wanted.stop]
    response.content, response["Content-Length"] = data, len(data)
    return response


def _range(header: str, size: int) -> range | None:
    """Safari plays no sound from a server that ignores this. None for the whole file, as for several ranges."""
    if not (found := _RANGE.fullmatch(header)) or not any(found.groups()):
        return None
    first, last = found.groups()
    if not first:
        return range(max(0, size - int(last)), size)
    return range(int(first), min(size, int(last or size) + 1))


def _refusal(status: HTTPStatus, headers: dict[str, str] | None = None) -> HttpResponse:
    return HttpResponse(status.phrase, "text/plain", status, headers={"Cache-Control": "no-store", **(headers or {})})
