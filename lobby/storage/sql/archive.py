"""Stores finished games, as `FinishedGame` and `Contestant` rows.

The ORM would add a tenth to the worker's CPU a move. It would also write the deck into a statement's text, which
PostgreSQL logs if it fails, and a game whose end isn't stored is still running.
"""

from collections.abc import Container
from typing import get_args

import msgspec
from django.db import connection

from game.bots import Level
from game.record import record_of, result_of
from lobby.core.messages import Finished, Label
from lobby.core.room.state import Match
from lobby.models import Account, FinishedGame
from lobby.storage.sql.script import Script, Subquery, timestamp

OPPOSITIONS = (*get_args(Level), "people")
"""In rising order. A player's game is counted against the highest of these among their opponents."""


def record(script: Script, games: list[Finished]) -> None:
    """Runs in the transaction that ends the games, so each is recorded exactly once."""
    dealt_in = {who.account for game in games for who in game.match.contestants if who.account is not None}
    # Locked, so that none is deleted before the commit.
    undeleted = Account.objects.select_for_update().in_bulk(dealt_in).keys() if dealt_in else ()
    script.insert("lobby_finishedgame", [_game(game) for game in games])
    for game in games:
        its_id = Subquery("SELECT id FROM lobby_finishedgame WHERE replay = %s", game.match.replay)
        script.insert("lobby_contestant", _players(game.match, undeleted), game_id=its_id)


def relabel(labels: list[Label]) -> None:
    """Pages name a game's players from these rows. Its record is far larger, so it isn't written again."""
    if labels:
        with connection.cursor() as cursor:
            cursor.executemany(
                "UPDATE lobby_contestant SET name = %s"
                " WHERE seat = %s AND game_id = (SELECT id FROM lobby_finishedgame WHERE replay = %s)",
                [(each.name, each.seat, each.replay) for each in labels],
            )


def _game(finished: Finished) -> dict[str, object]:
    match, settings = finished.match, finished.settings
    written = record_of(match.game, [who.stored_as or who.name for who in match.contestants], match.salt)
    return {
        "replay": match.replay,
        "room": finished.code,
        "number": match.number,
        "rules": written.rules if isinstance(written.rules, str) else FinishedGame.Preset.HOUSE.value,
        "ending": str(match.game.ending),
        "started_at": timestamp(match.started_at),
        "ended_at": timestamp(finished.at),
        "record": _json(written),
        "automatic": match.automatic,
        "faces": settings.faces,
        "word_deck": _json(match.word_deck.on_the_wire(compact=True)) if match.word_deck else "",
        "restored": match.restored,
    }


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _players(match: Match, undeleted: Container[int | None]) -> list[dict[str, object]]:
    result = result_of(match.game)
    return [
        {
            "seat": seat,
            "name": who.stored_as or who.name,
            "level": who.level or "",
            "program": who.program,
            "books": result.books[seat],
            "won": seat in result.winners,
            "account_id": who.account if who.account in undeleted else None,
            "player": who.player,
            "against": _opposition(match, seat),
        }
        for seat, who in enumerate(match.contestants)
    ]


def _opposition(match: Match, own: int) -> str:
    others = (who.level or "people" for seat, who in enumerate(match.contestants) if seat != own)
    return max(others, key=OPPOSITIONS.index)
