"""A finished game's page and downloads. They read only its record, which holds no chat and exists once it is over."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_list_or_404, get_object_or_404
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header

from game.rules import expand
from lobby.models import Contestant, FinishedGame
from lobby.web.replays import cache

NO_INDEX = {"X-Robots-Tag": "noindex"}


def page(request: HttpRequest, replay: str) -> HttpResponse:
    return render_page(request, *_find(replay))


def as_json(request: HttpRequest, replay: str) -> HttpResponse:
    return record_file(*_find(replay))


def as_text(request: HttpRequest, replay: str) -> HttpResponse:
    return transcript_file(*_find(replay))


def render_page(request: HttpRequest, game: FinishedGame, seated: list[Contestant]) -> HttpResponse:
    record = game.read_record()
    leavers = record.result.leavers if record.result else []
    players = [
        {"name": name, "level": player.level, "won": player.won, "left": player.seat in leavers}
        for player, name in zip(seated, cache.names(seated), strict=True)
    ]
    deck = {"faces": game.faces, "word_deck": game.read_word_deck(), "rules": expand(record.rules)}
    context = {
        "game": game,
        "record": record,
        "played": game.ended_at if game.pk else None,
        "playback": {"players": players, "deck": deck, "ending": game.ending},
        "steps": cache.steps_json(game, [player.level for player in seated]),
    }
    return HttpResponse(render_to_string("replay.html", context, request), headers=NO_INDEX)


def record_file(game: FinishedGame, seated: list[Contestant]) -> HttpResponse:
    return _download(game, "json", "application/json", cache.record_json(game, seated))


def transcript_file(game: FinishedGame, seated: list[Contestant]) -> HttpResponse:
    lines = cache.transcript_lines(game, seated)
    return _download(game, "txt", "text/plain; charset=utf-8", "\n".join(lines))


def _find(replay: str) -> tuple[FinishedGame, list[Contestant]]:
    game = get_object_or_404(FinishedGame, replay=replay)
    return game, get_list_or_404(game.players.all())  # The game may have just been deleted.


def _download(game: FinishedGame, extension: str, content_type: str, text: str) -> HttpResponse:
    name = f"gofish-{game.ended_at:%Y-%m-%d}-{game.room}-{game.number}.{extension}"
    headers = {**NO_INDEX, "Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(text + "\n", content_type, headers=headers)
