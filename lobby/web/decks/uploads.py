"""Takes pictures, sounds and deck files. `gofish_site.server.uploads` lets only these views have a large body."""

from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

from django.http import HttpRequest
from django.urls import reverse
from django.views.decorators.http import require_POST

from lobby.core.rate_limit import Rate
from lobby.decks.media import store, wording
from lobby.decks.media.deck_files import DeckFile
from lobby.decks.media.limits import Reason, Refused
from lobby.people import visitors
from lobby.web.decks.json_views import Failure, JsonViews

WORK_RATE = Rate(burst=3_600_000, per_second=250)
"""A photo takes up to a second or two, and a class may be making decks together."""
_STATUSES: dict[Reason, HTTPStatus] = {
    "picture_too_large": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    "sound_too_large": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    "deck_file_too_large": HTTPStatus.REQUEST_ENTITY_TOO_LARGE,
    "removed": HTTPStatus.FORBIDDEN,
    "uploads_off": HTTPStatus.FORBIDDEN,
    "account_needed": HTTPStatus.FORBIDDEN,
    "person_full": HTTPStatus.TOO_MANY_REQUESTS,
    "address_full": HTTPStatus.TOO_MANY_REQUESTS,
    "server_full": HTTPStatus.TOO_MANY_REQUESTS,
}
_json = JsonViews(WORK_RATE)


@require_POST
@_json
def media(request: HttpRequest) -> object:
    with _refusals():
        added = store.add(_file(request), _uploader(request))
    return {"id": added.id, "url": reverse("media", args=[added.id])}


@require_POST
@_json
def deck_file(request: HttpRequest) -> object:
    """Stores its pictures and sounds, and answers with the deck, which is not yet saved."""
    with _refusals():
        uploader = _uploader(request)
        return DeckFile(_file(request)).store_media(uploader)


def _file(request: HttpRequest) -> bytes:
    if not (file := request.FILES.get("file")):
        raise Refused("no_file")
    return bytes(file.read())


def _uploader(request: HttpRequest) -> store.Uploader:
    """A newcomer who drops many files sends them at once, and must become one person, not one for each."""
    if not visitors.can_create(request):
        raise Refused("account_needed")
    if visitors.person_of(request) or not visitors.of(request).has_cookie:
        return store.Uploader(visitors.person_who_saves(request), visitors.address_of(request))
    with visitors.device_locked(request):
        return store.Uploader(visitors.person_who_saves(request), visitors.address_of(request))


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        status = _STATUSES.get(refusal.reason, HTTPStatus.BAD_REQUEST)
        raise Failure(status, wording.of_refusal(refusal.reason), code=refusal.reason) from None
