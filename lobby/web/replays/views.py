"""A finished game's page and downloads. They read only its record, which holds no chat and exists once it is over."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_list_or_404, get_object_or_404
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header

from game.rules import expand
from lobby.classes import real_names
from lobby.models import Contestant, FinishedGame
from lobby.people import visitors
from lobby.web.replays import cache

NO_INDEX = {"X-Robots-Tag": "noindex"}


def page(request: HttpRequest, replay: str) -> HttpResponse:
    return render_page(request, *_find(request, replay))


def as_json(request: HttpRequest, replay: str) -> HttpResponse:
    return record_file(*_find(request, replay))


def as_text(request: HttpRequest, replay: str) -> HttpResponse:
    return transcript_file(*_find(request, replay))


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


def _find(request: HttpRequest, replay: str) -> tuple[FinishedGame, list[Contestant]]:
    """With the names that this visitor may see. The rows are never saved."""
    game = get_object_or_404(FinishedGame, replay=replay)
    seated = get_list_or_404(game.players.all())  # The game may have just been deleted.
    real = real_names.of_players(visitors.of(request), [each.player for each in seated])
    for each in seated:
        each.name = real.get(each.player, each.name)
    return game, seated


def _download(game: FinishedGame, extension: str, content_type: str, text: str) -> HttpResponse:
    name = f"gofish-{game.ended_at:%Y-%m-%d}-{game.room}-{game.number}.{extension}"
    headers = {**NO_INDEX, "Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(text + "\n", content_type, headers=headers)
