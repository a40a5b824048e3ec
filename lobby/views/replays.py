"""A finished game's page and downloads. They read only its record, which holds no chat and exists once it is over."""

from typing import Any, cast

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header

from game import engine
from game.bots import Level
from game.playback import stills
from game.record import Record
from game.review import review
from game.transcript import transcript
from lobby.models import FinishedGame

UNLISTED = {"X-Robots-Tag": "noindex"}


def page(request: HttpRequest, replay: str) -> HttpResponse:
    game = get_object_or_404(FinishedGame, replay=replay)
    record = game.read_record()
    context = {"game": game, "record": record, "playback": msgspec.to_builtins(_playback(game, record))}
    return HttpResponse(render_to_string("replay.html", context, request), headers=UNLISTED)


def as_json(request: HttpRequest, replay: str) -> HttpResponse:
    game = get_object_or_404(FinishedGame, replay=replay)
    return _download(game, "json", "application/json", game.record)


def as_text(request: HttpRequest, replay: str) -> HttpResponse:
    game = get_object_or_404(FinishedGame, replay=replay)
    return _download(game, "txt", "text/plain; charset=utf-8", "\n".join(transcript(game.read_record(), game.words)))


def _download(game: FinishedGame, extension: str, content_type: str, text: str) -> HttpResponse:
    name = f"gofish-{game.ended_at:%Y-%m-%d}-{game.room}-{game.number}.{extension}"
    headers = {**UNLISTED, "Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(text + "\n", content_type, headers=headers)


def _playback(game: FinishedGame, record: Record) -> dict[str, Any]:
    players = list(game.players.all())
    levels = [cast(Level, player.level) if player.level else None for player in players]
    automatic = set(game.automatic)
    reviews = review(record, levels, automatic=automatic, medium=settings.GOFISH_POLICY.simple_bot)
    steps: list[dict[str, Any]] = [
        {
            "events": [_event(event, record.players) for event in still.happened],
            "hands": still.hands,
            "books": still.books,
            "pond": still.pond,
        }
        for still in stills(record)
    ]
    for number, (move, step, verdict) in enumerate(zip(record.moves, steps[1:], reviews, strict=True)):
        # The hard bot passes over sure catches on purpose, and nobody can say why a person asked.
        by_computer = levels[move.asker] or number in automatic
        step |= {"reason": verdict.reason} if by_computer else {"missed": verdict.missed}
    return {
        "players": [{"name": player.name, "level": player.level, "won": player.won} for player in players],
        "deck": {"faces": game.faces, "words": game.words},
        "ending": game.ending,
        "steps": steps,
    }


def _event(event: engine.Event, names: list[str]) -> dict[str, Any]:
    """In the protocol's shape, so that the page tells it in the same words as the table did."""
    match event:
        case engine.Asked(asker, target, rank, cards):
            return {"type": "asked", "asker": names[asker], "target": names[target], "rank": rank, "caught": len(cards)}
        case engine.Drew(seat, cards, why):
            return {"type": "drew", "name": names[seat], "count": len(cards), "why": why}
        case engine.Booked(seat, cards):
            return {"type": "booked", "name": names[seat], "rank": cards[0][0]}
