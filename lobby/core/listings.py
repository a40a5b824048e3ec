"""The rooms that a stranger could sit down in, kept in order so that the home page needn't look at every room."""

from bisect import bisect_left
from itertools import count, islice
from typing import NamedTuple

from game.rules import Rules
from lobby.core.limits import MAX_LISTED
from lobby.core.room import projection, seating
from lobby.core.room.state import Person, Room
from lobby.protocol.views import Listing


class _Row(NamedTuple):
    place: int
    listing: Listing
    rules: Rules


class Listings:
    def __init__(self) -> None:
        self._places: dict[str, int] = {}
        """Each awake room's place in the order in which they opened or woke. It keeps that while it is full."""
        self._numbers = count()
        self._rows: list[_Row] = []

    def update(self, room: Room) -> None:
        """For a room that is awake."""
        place = self._places.setdefault(room.code, next(self._numbers))
        index = self._unlist(place)
        if is_listable(room):
            self._rows.insert(index, _Row(place, projection.listing(room), room.rules))

    def remove(self, code: str) -> None:
        if code in self._places:
            self._unlist(self._places[code])
            del self._places[code]

    def newest(self, viewer: Person | None = None) -> list[Listing]:
        playable = (row.listing for row in reversed(self._rows) if viewer is None or not viewer.unsupported(row.rules))
        return list(islice(playable, MAX_LISTED))

    def _unlist(self, place: int) -> int:
        """Returns where its row belongs."""
        index = bisect_left(self._rows, place, key=lambda row: row.place)
        if index < len(self._rows) and self._rows[index].place == place:
            del self._rows[index]
        return index


def is_listable(room: Room) -> bool:
    accepting = room.settings.listed and not room.settings.locked and not room.running
    return accepting and seating.has_a_seat(room) and any(member.present for member in room.humans)
