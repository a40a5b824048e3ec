"""The stored form of an aggregate: a snapshot, and the entries made since. Both are JSON."""

from typing import Any, NamedTuple

import msgspec

from game.engine import Game
from game.record import Record, record_of, replay
from lobby.core.aggregate import Aggregate, JournalEntry, Mismatch
from lobby.core.replies import Reply
from lobby.core.room.state import Room
from lobby.core.room.transaction import Entry
from lobby.core.tournament.facts import TournamentEntry
from lobby.core.tournament.state import Tournament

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
_decode_snapshot = msgspec.json.Decoder(Room | Tournament, dec_hook=_game_from_record).decode
_decode_untagged_room = msgspec.json.Decoder(Room, dec_hook=_game_from_record).decode
_ENTRY_DECODERS: dict[type, msgspec.json.Decoder[JournalEntry]] = {
    Room: msgspec.json.Decoder(Entry),
    Tournament: msgspec.json.Decoder(TournamentEntry),
}


def dump(value: Aggregate | JournalEntry | list[Reply]) -> str:
    return _encoder.encode(value).decode()


load_replies = msgspec.json.Decoder(list[Reply]).decode


def rebuild(stored: Stored) -> Aggregate:
    """Raises `Mismatch`, saying where, if the journal isn't one that the rules could have produced."""
    if stored.format > FORMAT:
        raise NewerFormat(f"room {stored.code} is stored in format {stored.format}, by a later release than this one")
    where = "the snapshot"
    try:
        aggregate = _snapshot_in(stored)
        entries = _ENTRY_DECODERS[type(aggregate)]
        if aggregate.code != stored.code:
            raise Mismatch("it is another room's")
        aggregate.verify()
        for number, text in stored.entries:
            where = f"entry {aggregate.entries + 1}"
            if number != aggregate.entries + 1:
                raise Mismatch("it is missing")
            if stored.format < FORMAT:
                _score_as_in(stored.format, aggregate)
            entries.decode(text).replay(aggregate)
        _score_as_in(FORMAT, aggregate)
        where = "its end"
        aggregate.verify()
    except Exception as error:
        raise Mismatch(f"{where}: {error}") from error
    return aggregate


def _snapshot_in(stored: Stored) -> Aggregate:
    if stored.format < 1:
        raise Mismatch("there is no such format")
    decode = _decode_untagged_room if stored.format == 1 else _decode_snapshot  # Format 1 had only rooms.
    aggregate: Aggregate = decode(stored.snapshot)
    if stored.format < 3 and isinstance(aggregate, Room):  # These weren't stored, so they are worked out.
        match = aggregate.match
        aggregate.played_in = match is not None and (match.number > 1 or match.a_person_asked)
        for member in aggregate.members:
            member.kicked = not (member.person or member.level or member.owner or aggregate.tournament)
    return aggregate


def _score_as_in(stored_format: int, aggregate: Aggregate) -> None:
    """Entries must replay to the results that were shown, whatever the rules for a result have since become."""
    if isinstance(aggregate, Room) and aggregate.running:
        aggregate.running.game.no_books_is_a_tie = stored_format < 2
        aggregate.running.game.leavers_can_win = stored_format < 3
