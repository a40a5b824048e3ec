"""The stored form of an aggregate: a snapshot, and the entries made since. Both are JSON."""

from typing import Any, NamedTuple

import msgspec

from game.engine import Game
from game.record import Record, record_of, replay
from lobby.core.messages import Aggregate, JournalEntry
from lobby.core.mismatch import Mismatch
from lobby.core.replies import Reply
from lobby.core.room.state import Room
from lobby.core.room.transaction import RoomEntry
from lobby.core.tournament.facts import TournamentEntry
from lobby.storage.journal.upgrade import OldJournal

FORMAT = 3
"""The version of a snapshot, and of the entries that follow it."""


class Stored(NamedTuple):
    code: str
    format: int
    snapshot: str
    entries: list[tuple[int, str]]
    """Each with its number, in order."""


class NewerFormat(Exception):
    """Stored by a later release. Nothing is wrong with it, so it must not be quarantined."""


# A snapshot holds a game's deck and moves, not its hands, so loading one checks it against the rules.
def _game_as_record(game: Game) -> Record:
    return record_of(game, [""] * len(game.seats))


def _game_from_record(kind: type, record: Any) -> Game:
    return replay(msgspec.convert(record, Record))


_encoder = msgspec.json.Encoder(enc_hook=_game_as_record)
_decode_snapshot = msgspec.json.Decoder(Aggregate, dec_hook=_game_from_record).decode
_decode_room_entry = msgspec.json.Decoder(RoomEntry).decode
_decode_tournament_entry = msgspec.json.Decoder(TournamentEntry).decode


def dump(value: Aggregate | JournalEntry | list[Reply]) -> str:
    return _encoder.encode(value).decode()


load_replies = msgspec.json.Decoder(list[Reply]).decode


def rebuild(stored: Stored) -> Aggregate:
    """Raises `Mismatch`, saying where, if the journal isn't one that the rules could have produced."""
    if stored.format > FORMAT:
        raise NewerFormat(f"room {stored.code} is stored in format {stored.format}, by a later release than this one")
    where = "the snapshot"
    try:
        old = OldJournal(stored.format, stored.snapshot, _decode_snapshot) if stored.format < FORMAT else None
        aggregate: Aggregate = old.aggregate if old else _decode_snapshot(stored.snapshot)
        if aggregate.code != stored.code:
            raise Mismatch("it is another room's")
        aggregate.verify()
        for number, text in stored.entries:
            where = f"entry {aggregate.entries + 1}"
            if number != aggregate.entries + 1:
                raise Mismatch("it is missing")
            if old:
                old.replay(text)
            elif isinstance(aggregate, Room):
                _decode_room_entry(text).replay(aggregate)
            else:
                _decode_tournament_entry(text).replay(aggregate)
        where = "its end"
        aggregate = old.converted() if old else aggregate
        aggregate.verify()
    except Exception as error:
        raise Mismatch(f"{where}: {error}") from error
    return aggregate
