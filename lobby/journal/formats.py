"""What is stored for an open room: a snapshot, and the entries made since. Both are JSON."""

from typing import Any, NamedTuple

import msgspec

from game.engine import Game
from game.record import Record, record_of, replay
from game.seal import seal
from lobby.core.answers import Answer
from lobby.core.change import Entry
from lobby.core.facts import Mismatch
from lobby.core.room import Room

FORMAT = 2
"""Of a snapshot and of the entries that follow it."""


class StoredRoom(NamedTuple):
    code: str
    format: int
    snapshot: str
    entries: list[tuple[int, str]]
    """Each with its number, in order."""


class NewerFormat(Exception):
    """Stored by a later release. Nothing is wrong with it, so it must not be set aside."""


def _game_as_record(game: Game) -> Record:
    return record_of(game, [""] * len(game.seats))


def _game_from_record(kind: type, record: Any) -> Game:
    return replay(msgspec.convert(record, Record))


# A snapshot holds a game's deck and moves, not its hands, so it too is loaded through the rules.
_encoder = msgspec.json.Encoder(enc_hook=_game_as_record)
_room_decoder = msgspec.json.Decoder(Room, dec_hook=_game_from_record)
_entry_decoder = msgspec.json.Decoder(Entry)


def dump(value: Room | Entry | Answer) -> str:
    return _encoder.encode(value).decode()


def load_answer(text: str) -> Answer:
    return msgspec.json.decode(text, type=Answer)


def rebuild(stored: StoredRoom) -> Room:
    """Raises `Mismatch`, saying where, if the journal isn't one that the rules could have produced."""
    if stored.format > FORMAT:
        raise NewerFormat(f"room {stored.code} is stored in format {stored.format}, by a later release than this one")
    where = "the snapshot"
    try:
        room = _room_decoder.decode(stored.snapshot)
        if room.code != stored.code:
            raise Mismatch("it is another room's")
        if room.match and room.match.seal != seal(room.match.salt, room.match.game.deck):
            raise Mismatch("the deck doesn't match its seal")
        for number, text in stored.entries:
            where = f"entry {room.entries + 1}"
            if number != room.entries + 1:
                raise Mismatch("it is missing")
            if stored.format == 1 and room.running:
                room.running.game.no_books_is_a_tie = True
            _entry_decoder.decode(text).replay(room)
        if room.running:
            room.running.game.no_books_is_a_tie = False
        where = "its end"
        _check_whole(room)
    except Exception as error:
        raise Mismatch(f"{where}: {error}") from error
    return room


def _check_whole(room: Room) -> None:
    """The rules vouch for a snapshot's game, but not for the room around it."""
    if len({member.name for member in room.members}) < len(room.members):
        raise Mismatch("a name is in the room twice")
    dealt_in = {(member.seat, member.name) for member in room.members if member.seat is not None}
    players = set(zip(room.match.game.seats, room.match.names, strict=True)) if room.match else set()
    if not (dealt_in == players if room.running else dealt_in <= players):
        raise Mismatch("the seats aren't those of the game")
    numbers = [line.event.seq for line in room.history.recent]
    if numbers != list(range(room.history.next - len(numbers), room.history.next)):
        raise Mismatch("the events aren't numbered in order")
