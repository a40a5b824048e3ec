"""Stores finished games, as `FinishedGame` and `Contestant` rows."""

from collections.abc import Container
from datetime import UTC, datetime
from typing import NamedTuple, get_args

import msgspec

from game.bots import Level
from game.record import record_of, result_of
from lobby.core.messages import Finished
from lobby.core.room.state import Match
from lobby.models import Account, FinishedGame
from lobby.store.bulk_insert import bulk_insert

OPPOSITIONS = (*get_args(Level), "people")
"""In rising order. A player's game is counted against the highest of these among their opponents."""


class _Player(NamedTuple):
    """The columns of a `Contestant`."""

    game_id: int
    seat: int
    name: str
    level: str
    program: bool
    books: str
    won: bool
    account_id: int | None
    guest: str
    against: str


def record(games: list[Finished]) -> None:
    """Runs in the transaction that ends the games, so each is recorded exactly once."""
    if not games:
        return
    rows = FinishedGame.objects.bulk_create(map(_game, games))
    dealt_in = {who.account for game in games for who in game.match.contestants if who.account is not None}
    # Locked, so that none is deleted before the commit.
    undeleted = Account.objects.select_for_update().in_bulk(dealt_in).keys() if dealt_in else ()
    players = [each for row, game in zip(rows, games, strict=True) for each in _players(row.pk, game.match, undeleted)]
    bulk_insert(f"lobby_contestant ({', '.join(_Player._fields)})", players)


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


def _players(game_id: int, match: Match, undeleted: Container[int | None]) -> list[_Player]:
    result = result_of(match.game)
    return [
        _Player(
            game_id=game_id,
            seat=seat,
            name=who.name,
            level=who.level or "",
            program=who.program,
            books=result.books[seat],
            won=seat in result.winners,
            account_id=who.account if who.account in undeleted else None,
            guest=who.player if who.account is None else "",
            against=_opposition(match, seat),
        )
        for seat, who in enumerate(match.contestants)
    ]


def _opposition(match: Match, own: int) -> str:
    others = (who.level or "people" for seat, who in enumerate(match.contestants) if seat != own)
    return max(others, key=OPPOSITIONS.index)
