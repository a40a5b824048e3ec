"""The open rooms by code, and the limits on making and finding them."""

from itertools import islice
from random import Random

from lobby.core import names, seating, showing
from lobby.core.policy import FAILED_JOIN_RATE, MAX_LISTED, Policy
from lobby.core.room import Room
from lobby.core.throttle import Throttle
from lobby.protocol.pictures import Listing
from lobby.protocol.refusals import Refused
from lobby.protocol.settings import Settings
from lobby.protocol.text import read_code


class Directory:
    def __init__(self, policy: Policy) -> None:
        self.rooms: dict[str, Room] = {}
        self.failed_joins = Throttle(FAILED_JOIN_RATE)
        self._policy = policy
        self._by_address: dict[str, list[Room]] = {}

    def open(self, settings: Settings, address: str, now: int, rng: Random) -> Room:
        if len(self.rooms) >= self._policy.max_rooms:
            raise Refused("server_full")
        if self._has_its_share(address):
            raise Refused("too_many_rooms")
        room = Room(names.unused(names.CODE_LETTERS, self.rooms, rng), address, settings, now, now)
        self.add(room)
        return room

    def in_the_way(self, address: str) -> Room | None:
        """The room to close so that this address can open another: a class leaves many behind by closing tabs."""
        if not self._has_its_share(address):
            return None
        forsaken = [room for room in self._by_address[address] if all(member.lapsed for member in room.humans)]
        return min(forsaken, key=lambda room: room.active_at, default=None)

    def add(self, room: Room) -> None:
        self.rooms[room.code] = room
        self._by_address.setdefault(room.address, []).append(room)

    def remove(self, room: Room) -> None:
        del self.rooms[room.code]
        if others := [other for other in self._by_address.pop(room.address) if other.code != room.code]:
            self._by_address[room.address] = others

    def find(self, typed: str, address: str, now: int) -> Room:
        """An address that has guessed too often is refused right codes too, or it could go on guessing."""
        if not self.failed_joins.allows(address, now):
            raise Refused("rate_limited")
        room = self.rooms.get(read_code(typed))
        if room is None:
            if self._policy.address_limits:
                self.failed_joins.spend(address, now)
            raise Refused("room_not_found")
        return room

    def listed(self, *, classic: bool = False) -> list[Listing]:
        """The newest rooms that a stranger could sit down in."""
        rooms = (room for room in reversed(self.rooms.values()) if _welcoming(room))
        playable = (room for room in rooms if not classic or room.rules.book_size == 4)
        return [showing.listing(room) for room in islice(playable, MAX_LISTED)]

    def _has_its_share(self, address: str) -> bool:
        rooms = self._by_address.get(address, ())
        return self._policy.address_limits and len(rooms) >= self._policy.max_rooms_per_address


def _welcoming(room: Room) -> bool:
    open_door = room.settings.listed and not room.settings.locked and not room.running
    return open_door and seating.has_a_seat(room) and any(member.present for member in room.humans)
