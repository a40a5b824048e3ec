"""A site with one page, the replay of a record from a file, for `gofish replay --open`. It uses no database."""

from collections.abc import Callable

import msgspec
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.handlers.wsgi import WSGIHandler
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotFound, HttpResponseRedirect
from django.urls import Resolver404, resolve, reverse
from django.utils import timezone, translation

from game.record import Record, replay
from lobby.models import Contestant, FinishedGame
from lobby.web.replays import views as replays

_SLUG = "record"
_WORK_WITHOUT_A_SERVER = ("catalogue", "set_language")


def application(record: Record) -> WSGIHandler:
    return StaticFilesHandler(_Viewer(record))


def page_path() -> str:
    return reverse("replay", args=[_SLUG])


class _Viewer(WSGIHandler):
    """Skips the middleware, which would look up the cookies of a real server on the same host."""

    def __init__(self, record: Record) -> None:
        super().__init__()
        winners, text = replay(record).winners(), msgspec.json.encode(record).decode()
        game = FinishedGame(replay=_SLUG, room="file", number=1, ended_at=timezone.now(), record=text, faces="cards")
        game.automatic, game.word_deck = [], ""
        seated = [Contestant(seat=seat, name=name, won=seat in winners) for seat, name in enumerate(record.players)]
        self._views: dict[str | None, Callable[[HttpRequest], HttpResponse]] = {
            "replay": lambda request: replays.render_page(request, game, seated),
            "replay_json": lambda request: replays.record_file(game, seated),
            "replay_text": lambda request: replays.transcript_file(game, seated),
            "manifest": lambda request: HttpResponse("{}"),  # There is nothing here to install.
        }

    def get_response(self, request: HttpRequest) -> HttpResponseBase:
        try:
            route = resolve(request.path_info)
        except Resolver404:
            return HttpResponseNotFound()
        view = route.func if route.url_name in _WORK_WITHOUT_A_SERVER else self._views.get(route.url_name)
        with translation.override(translation.get_language_from_request(request)):
            return view(request) if view else HttpResponseRedirect(page_path())
