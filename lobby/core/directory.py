"""The open rooms and tournaments by code, and the limits on making and finding them.

A room is awake or asleep. It sleeps while it is kept for people who are all gone. Sleeping rooms have limits of their
own, so they never stop a room from opening, and nothing that runs often looks at them. A tournament's table is
neither: it is bounded by the limits on tournaments.
"""

from random import Random

from lobby.core.alarms import Alarms
from lobby.core.limits import FAILED_JOIN_RATE, Policy
from lobby.core.listings import Listings
from lobby.core.rate_limit import RateLimiter
from lobby.core.room import names
from lobby.core.room.state import PlayerId, Room
from lobby.core.tournament.state import Tournament
from lobby.protocol.refusals import Refused
from lobby.protocol.settings import Settings
from lobby.protocol.text import folded, read_code

_KEPT, _PLAYED_IN = 2**61, 2**60
"""What these add to a room's worth. Each outweighs any time."""


class _Index:
    """Rooms by code, and by any number of other keys each."""

    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self.by_key: dict[str, dict[str, Room]] = {}
        self._keys: dict[str, list[str]] = {}

    def add(self, room: Room, keys: list[str]) -> None:
        self.rooms[room.code], self._keys[room.code] = room, keys
        for key in keys:
            self.by_key.setdefault(key, {})[room.code] = room

    def discard(self, room: Room) -> None:
        self.rooms.pop(room.code, None)
        for key in self._keys.pop(room.code, ()):
            del self.by_key[key][room.code]
            if not self.by_key[key]:
                del self.by_key[key]

    def under(self, key: str) -> list[Room]:
        return list(self.by_key.get(key, {}).values())


class Directory:
    def __init__(self, policy: Policy) -> None:
        self.rooms: dict[str, Room] = {}
        self.awake, self.asleep = _Index(), _Index()
        """Each by its creator's address."""
        self.tournaments: dict[str, Tournament] = {}
        self.tables = _Index()
        """By their tournament's code."""
        self.listings = Listings()
        self.failed_joins = RateLimiter(FAILED_JOIN_RATE)
        self._policy = policy
        self._by_former_player = _Index()
        self._names: dict[str, str] = {}
        """Those in each room, folded, one to a line."""
        self._addresses_to_check: list[str] = []
        self._sleepers_by_worth = Alarms()
        """Used as a plain priority queue, since a full server closes a sleeping room for each that falls asleep."""

    def open(self, settings: Settings, address: str, now: int, rng: Random) -> Room:
        if len(self.awake.rooms) >= self._policy.max_rooms:
            raise Refused("server_full")
        if self._at_its_limit(address):
            raise Refused("too_many_rooms")
        room = Room(self.unused_code(rng), address, settings, now, now)
        self.update(room)
        return room

    def open_table(self, settings: Settings, tournament: Tournament, now: int, rng: Random) -> Room:
        room = Room(self.unused_code(rng), tournament.address, settings, now, now, tournament=tournament.code)
        self.update(room)
        return room

    def unused_code(self, rng: Random) -> str:
        while (code := names.unused(names.CODE_LETTERS, self.rooms, rng)) in self.tournaments:
            pass
        return code

    def update(self, room: Room) -> None:
        """Add, refile or remove a room, according to its state."""
        index, other = (self.asleep, self.awake) if room.asleep else (self.awake, self.asleep)
        index = self.tables if room.tournament else index
        other.discard(room)
        self._sleepers_by_worth.clear(room.code)
        self._by_former_player.discard(room)
        self.listings.update(room, awake=index is self.awake and not room.closed)
        if room.closed:
            index.discard(room)
            del self.rooms[room.code], self._names[room.code]
            return
        self.rooms[room.code] = room
        self._names[room.code] = "\n".join(map(folded, room.names_in_use()))
        if index is self.asleep:
            self._sleepers_by_worth.set(room.code, _worth(room))
        if room.code not in index.rooms:
            index.add(room, [room.tournament or room.address])
            if room.asleep and self._policy.address_limits:
                self._addresses_to_check.append(room.address)
        if expected := room.expected_back:
            self._by_former_player.add(room, expected)

    def expecting(self, player: PlayerId) -> list[Room]:
        """The rooms in which this player has a seat to take back, or a score that is kept."""
        return self._by_former_player.under(player)

    def room_to_evict(self, address: str) -> Room | None:
        """A room to close so that this address can open another. A class that closes its tabs leaves many unused."""
        if not self._at_its_limit(address):
            return None
        deserted = [room for room in self.awake.under(address) if all(member.lapsed for member in room.humans)]
        return min(deserted, key=lambda room: room.active_at, default=None)

    def sleeper_to_evict(self) -> Room | None:
        """A room to close because too many are asleep. An address over its own share loses one of its own."""
        while self._addresses_to_check:
            if len(own := self.asleep.under(self._addresses_to_check[-1])) > self._policy.max_rooms_per_address:
                return min(own, key=_worth)
            self._addresses_to_check.pop()
        if len(self.asleep.rooms) <= self._policy.max_sleeping_rooms:
            return None
        return self.rooms[self._sleepers_by_worth.pop_due(_KEPT * 2, most=1)[0]]

    def find(self, typed: str, address: str, now: int) -> Room | Tournament:
        """An address with too many wrong codes is refused right ones too, or it could tell the two apart."""
        if not self.failed_joins.allows(address, now):
            raise Refused("rate_limited")
        room = self.rooms.get(code := read_code(typed)) or self.tournaments.get(code)
        if room is None:
            if self._policy.address_limits:
                self.failed_joins.spend(address, now)
            raise Refused("room_not_found")
        return room

    def with_names(self, words: list[str]) -> list[str]:
        """The codes of the rooms in which each of these words is part of someone's name."""
        found = self._names
        for word in map(folded, words):
            found = {code: names for code, names in found.items() if word in names}
        return list(found)

    def _at_its_limit(self, address: str) -> bool:
        return self._policy.address_limits and len(self.awake.under(address)) >= self._policy.max_rooms_per_address


def _worth(room: Room) -> int:
    """A waiting game goes before a kept room, and a kept room that nobody has played in before one with a history."""
    return room.settings.kept * _KEPT + (room.match is not None) * _PLAYED_IN + room.active_at
