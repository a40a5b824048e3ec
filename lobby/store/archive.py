"""Stores finished games, as `FinishedGame` and `Contestant` rows."""

from datetime import UTC, datetime
from typing import get_args

import msgspec

from game.bots import Level
from game.record import record_of, result_of
from lobby.core.messages import Finished
from lobby.core.room.state import Match
from lobby.models import Account, Contestant, FinishedGame

OPPOSITIONS = (*get_args(Level), "people")
"""In rising order. A player's game is counted against the highest of these among their opponents."""


def record(games: list[Finished]) -> None:
    """Runs in the transaction that ends the games, so each is recorded exactly once."""
    if not games:
        return
    rows = FinishedGame.objects.bulk_create(map(_game, games))
    dealt_in = {who.account for game in games for who in game.match.contestants if who.account is not None}
    undeleted = Account.objects.select_for_update().in_bulk(dealt_in)  # So that none is deleted before the commit.
    Contestant.objects.bulk_create(
        player for row, game in zip(rows, games, strict=True) for player in _players(row, game.match, undeleted)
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
        word_deck=msgspec.json.encode(match.word_deck).decode() if match.word_deck else "",
        restored=match.restored,
    )


def _players(row: FinishedGame, match: Match, undeleted: dict[int | None, Account]) -> list[Contestant]:
    result = result_of(match.game)
    return [
        Contestant(
            game=row,
            seat=seat,
            name=who.name,
            level=who.level or "",
            program=who.program,
            books=result.books[seat],
            won=seat in result.winners,
            account=undeleted.get(who.account),
            guest=who.player if who.account is None else "",
            against=_opposition(match, seat),
        )
        for seat, who in enumerate(match.contestants)
    ]


def _opposition(match: Match, own: int) -> str:
    others = (who.level or "people" for seat, who in enumerate(match.contestants) if seat != own)
    return max(others, key=OPPOSITIONS.index)
