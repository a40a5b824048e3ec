"""The open rooms by code, and the limits on making and finding them."""

from itertools import islice
from random import Random

from lobby.core.limits import FAILED_JOIN_RATE, MAX_LISTED, Policy
from lobby.core.rate_limit import RateLimiter
from lobby.core.room import names, projection, seating
from lobby.core.room.state import Person, Room
from lobby.protocol.refusals import Refused
from lobby.protocol.settings import Settings
from lobby.protocol.text import read_code
from lobby.protocol.views import Listing


class Directory:
    def __init__(self, policy: Policy) -> None:
        self.rooms: dict[str, Room] = {}
        self.failed_joins = RateLimiter(FAILED_JOIN_RATE)
        self._policy = policy
        self._by_address: dict[str, list[Room]] = {}

    def open(self, settings: Settings, address: str, now: int, rng: Random) -> Room:
        if len(self.rooms) >= self._policy.max_rooms:
            raise Refused("server_full")
        if self._at_its_limit(address):
            raise Refused("too_many_rooms")
        room = Room(names.unused(names.CODE_LETTERS, self.rooms, rng), address, settings, now, now)
        self.add(room)
        return room

    def room_to_evict(self, address: str) -> Room | None:
        """A room to close so that this address can open another. A class that closes its tabs leaves many unused."""
        if not self._at_its_limit(address):
            return None
        deserted = [room for room in self._by_address[address] if all(member.lapsed for member in room.humans)]
        return min(deserted, key=lambda room: room.active_at, default=None)

    def add(self, room: Room) -> None:
        self.rooms[room.code] = room
        self._by_address.setdefault(room.address, []).append(room)

    def remove(self, room: Room) -> None:
        del self.rooms[room.code]
        if others := [other for other in self._by_address.pop(room.address) if other.code != room.code]:
            self._by_address[room.address] = others

    def find(self, typed: str, address: str, now: int) -> Room:
        """An address with too many wrong codes is refused right ones too, or it could tell the two apart."""
        if not self.failed_joins.allows(address, now):
            raise Refused("rate_limited")
        room = self.rooms.get(read_code(typed))
        if room is None:
            if self._policy.address_limits:
                self.failed_joins.spend(address, now)
            raise Refused("room_not_found")
        return room

    def listed(self, viewer: Person | None = None) -> list[Listing]:
        """The newest rooms that a stranger could sit down in."""
        rooms = (room for room in reversed(self.rooms.values()) if _is_listable(room))
        playable = (room for room in rooms if viewer is None or viewer.supports(room.rules))
        return [projection.listing(room) for room in islice(playable, MAX_LISTED)]

    def _at_its_limit(self, address: str) -> bool:
        rooms = self._by_address.get(address, ())
        return self._policy.address_limits and len(rooms) >= self._policy.max_rooms_per_address


def _is_listable(room: Room) -> bool:
    accepting = room.settings.listed and not room.settings.locked and not room.running
    return accepting and seating.has_a_seat(room) and any(member.present for member in room.humans)
