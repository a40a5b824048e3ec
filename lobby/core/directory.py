"""The open rooms and tournaments by code, and the limits on making, keeping and finding them.

A room sleeps while it is kept for people who are all gone. It then doesn't count as open, and nothing that runs often
looks at it. A room that has been promised a long life is never closed to make space. Instead each kind of promise has
an allowance, past which no more are made. A tournament's table is bounded by the limits on tournaments.
Pupils' rooms of practice are counted apart from all others, and each pupil has one at most.
"""

from collections import ChainMap
from collections.abc import Iterable
from random import Random
from typing import Any, get_args

from lobby.core.limits import FAILED_JOIN_RATE, Policy
from lobby.core.listings import Listings
from lobby.core.rate_limit import RateLimiter
from lobby.core.room import names
from lobby.core.room.state import PlayerId, Promise, Room
from lobby.core.tournament.state import Tournament
from lobby.protocol.refusals import Refused
from lobby.protocol.text import folded, read_code


class _Index:
    """Rooms by code, and by any number of other keys each."""

    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self._by_key: dict[str, dict[str, Room]] = {}
        self._keys: dict[str, set[str]] = {}

    def file(self, room: Room, keys: Iterable[str]) -> None:
        """Under these keys and no others. With none it is taken out."""
        if (wanted := set(keys)) != self._keys.get(room.code, set()):
            self.discard(room.code)
            if wanted:
                self.rooms[room.code], self._keys[room.code] = room, wanted
            for key in wanted:
                self._by_key.setdefault(key, {})[room.code] = room

    def discard(self, code: str) -> None:
        self.rooms.pop(code, None)
        for key in self._keys.pop(code, ()):
            del self._by_key[key][code]
            if not self._by_key[key]:
                del self._by_key[key]

    def under(self, key: str) -> list[Room]:
        return list(self._by_key.get(key, {}).values())


class Directory:
    def __init__(self, policy: Policy) -> None:
        self.rooms: dict[str, Room] = {}
        self.tournaments: dict[str, Tournament] = {}
        self.awake = _Index()
        self.promised = {promise: _Index() for promise in get_args(Promise)}
        """Each of these, like `awake`, by its creator's address."""
        self.tables = _Index()
        """By their tournament's code."""
        self.pupils = _Index()
        """Their rooms of practice, by the pupil's id."""
        self.listings = Listings()
        self.failed_joins = RateLimiter(FAILED_JOIN_RATE)
        self._policy = policy
        self._by_former_player = _Index()
        self._names: dict[str, str] = {}
        """Those in each room, folded, one to a line."""

    def check_for_space(self, address: str) -> None:
        if len(self.awake.rooms) >= self._policy.max_rooms:
            raise Refused("server_full")
        if self._has_its_share(self.awake, address):
            raise Refused("too_many_rooms")

    def space_for_a_pupil(self) -> list[Room]:
        """The room to close, if any must be, so that one more pupil can practise. Its answers are already recorded."""
        if len(self.pupils.rooms) < self._policy.max_rooms:
            return []
        if not (deserted := [room for room in self.pupils.rooms.values() if room.humans[0].lapsed]):
            raise Refused("server_full")
        return [min(deserted, key=lambda room: room.active_at)]

    def unused_code(self, rng: Random) -> str:
        return names.unused(names.CODE_LETTERS, ChainMap[str, Any](self.rooms, self.tournaments), rng)

    def update(self, room: Room) -> None:
        """Add, refile or remove a room, according to its state."""
        if room.closed:
            self.remove(room.code)
            return
        awake, promise = not (room.tournament or room.pupil or room.asleep), room.promise
        self.rooms[room.code] = room
        self._names[room.code] = "\n".join(map(folded, room.names_in_use()))
        self.awake.file(room, [room.address] if awake else ())
        for kind, index in self.promised.items():
            index.file(room, [room.address] if kind == promise else ())
        self.tables.file(room, [room.tournament] if room.tournament else ())
        self.pupils.file(room, [str(room.pupil)] if room.pupil else ())
        self._by_former_player.file(room, room.expected_back)
        if awake:
            self.listings.update(room)
        else:
            self.listings.remove(room.code)

    def remove(self, code: str) -> None:
        """It reads no room, and allows for one that is half filed, so it also serves after a bug."""
        for index in (self.awake, *self.promised.values(), self.tables, self.pupils, self._by_former_player):
            index.discard(code)
        self.listings.remove(code)
        self.rooms.pop(code, None)
        self._names.pop(code, None)

    def can_promise(self, promise: Promise, address: str) -> bool:
        index = self.promised[promise]
        return len(index.rooms) < self._policy.max_sleeping_rooms and not self._has_its_share(index, address)

    def expecting(self, player: PlayerId) -> list[Room]:
        """The rooms in which this player has a seat to take back, or a score that is kept."""
        return self._by_former_player.under(player)

    def room_to_evict(self, address: str) -> Room | None:
        """A room to close so that this address can open another. A class that closes its tabs leaves many unused.

        None of these has been promised anything, or with its people gone it would be asleep.
        """
        if not self._has_its_share(self.awake, address):
            return None
        deserted = [room for room in self.awake.under(address) if all(member.lapsed for member in room.humans)]
        return min(deserted, key=lambda room: room.active_at, default=None)

    def find(self, typed: str, address: str, now: int) -> Room | Tournament:
        """An address with too many wrong codes is refused right ones too, or it could tell the two apart."""
        if not self.failed_joins.allows(address, now):
            raise Refused("rate_limited")
        room = self.rooms.get(code := read_code(typed)) or self.tournaments.get(code)
        if room is None or (isinstance(room, Room) and room.practice):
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

    def _has_its_share(self, index: _Index, address: str) -> bool:
        return self._policy.address_limits and len(index.under(address)) >= self._policy.max_rooms_per_address
