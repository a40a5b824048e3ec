"""Turns a finished game into rows."""

from datetime import UTC, datetime

import msgspec

from game.record import record_of, result_of
from lobby.core.messages import Finished
from lobby.models import Contestant, FinishedGame


def record(games: list[Finished]) -> None:
    """Part of the commit that ended them, which is why each is recorded exactly once."""
    rows = FinishedGame.objects.bulk_create(map(_game, games))
    Contestant.objects.bulk_create(
        player for row, game in zip(rows, games, strict=True) for player in _players(row, game)
    )


def _game(finished: Finished) -> FinishedGame:
    match, settings = finished.match, finished.settings
    written = record_of(match.game, match.names, match.salt)
    return FinishedGame(
        replay=match.replay,
        room=finished.code,
        number=match.number,
        rules=written.rules if isinstance(written.rules, str) else FinishedGame.Preset.HOUSE,
        ending=str(match.game.ending),
        started_at=datetime.fromtimestamp(match.started_at / 1000, UTC),
        ended_at=datetime.fromtimestamp(finished.at / 1000, UTC),
        record=msgspec.json.encode(written).decode(),
        automatic=match.automatic,
        faces=settings.faces,
        words=settings.words if settings.faces == "words" else [],
    )


def _players(row: FinishedGame, finished: Finished) -> list[Contestant]:
    result = result_of(finished.match.game)
    return [
        Contestant(
            game=row,
            seat=seat,
            name=who.name,
            level=who.level or "",
            program=who.program,
            books=result.books[seat],
            won=seat in result.winners,
        )
        for seat, who in enumerate(finished.match.contestants)
    ]
