"""Deadlines.

A timer is never stored or cancelled. Each deadline is worked out from the room as it is now, and an alarm only says
that a room is worth looking at, so one that rings after its turn finds nothing to do.
"""

from heapq import heapify, heappop, heappush
from zlib import crc32

from msgspec.structs import replace

from lobby.core import facts, play, seating
from lobby.core.change import Change
from lobby.core.policy import Policy
from lobby.core.room import Member, Room


def grace_deadline(member: Member, policy: Policy) -> int | None:
    return None if member.away_since is None or member.lapsed else member.away_since + policy.grace_ms


def turn_deadline(room: Room) -> int | None:
    """When the turn clock runs out."""
    match, seconds = room.running, room.settings.turn_seconds
    return match.turn_since + seconds * 1000 if match and seconds and room.attended else None


def ask_deadline(room: Room, policy: Policy) -> int | None:
    """When the server will ask for the active seat."""
    match = room.running
    if match is None or match.game.active is None:
        return None
    if not (room[match.contestants[match.game.active].name].automatic and room.attended):
        return turn_deadline(room)
    whim = crc32(f"{match.seal} {len(match.game.moves)}".encode())
    return match.turn_since + policy.thinking_min_ms + whim % (policy.thinking_max_ms - policy.thinking_min_ms + 1)


def next_deadline(room: Room, policy: Policy) -> int:
    graces = (grace_deadline(member, policy) for member in room.members)
    offers = (member.handover.until for member in room.members if member.handover)
    deadlines = (
        room.active_at + policy.idle_ms,
        ask_deadline(room, policy),
        play.automatic_start(room, policy),
        *graces,
        *offers,
    )
    return min(deadline for deadline in deadlines if deadline is not None)


def fire(change: Change, due_by: int) -> None:
    """Do the most final of the things that are due, if any is."""
    room, policy = change.room, change.policy

    def due(deadline: int | None) -> bool:
        return deadline is not None and deadline <= due_by

    if due(room.active_at + policy.idle_ms):
        seating.close(change, "idle")
    elif lapsing := [member for member in room.members if due(grace_deadline(member, policy))]:
        seating.run_out_of_grace(change, lapsing)
    elif due(ask_deadline(room, policy)) and room.match and room.match.game.active is not None:
        play.ask_for(change, room.match, room.match.game.active)
    elif due(play.automatic_start(room, policy)):
        play.start_if_due(change)
    else:
        for member in room.members:
            if member.handover and due(member.handover.until):
                change.record(facts.OfferExpired(member.name))


def pause(change: Change, ms: int) -> None:
    """The server was down or stuck for this long, so every deadline in the room moves on by as much."""
    change.record(facts.Paused(ms))
    for member in change.room.members:
        if offer := member.handover:
            change.record(facts.Offered(member.name, replace(offer, until=offer.until + ms)))


class Alarms:
    """For each room, a time no later than its next deadline."""

    def __init__(self) -> None:
        self._set: dict[str, int] = {}
        self._heap: list[tuple[int, str]] = []

    def __len__(self) -> int:
        return len(self._set)

    def set(self, code: str, when: int) -> None:
        if code not in self._set or when < self._set[code]:
            self._set[code] = when
            heappush(self._heap, (when, code))
            if len(self._heap) > 2 * len(self._set) + 64:
                self._heap = [(when, code) for code, when in self._set.items()]
                heapify(self._heap)

    def clear(self, code: str) -> None:
        self._set.pop(code, None)

    def next(self) -> int | None:
        while self._heap and self._set.get(self._heap[0][1]) != self._heap[0][0]:
            heappop(self._heap)
        return self._heap[0][0] if self._heap else None

    def ringing(self, now: int, most: int) -> list[str]:
        codes: list[str] = []
        while len(codes) < most and (when := self.next()) is not None and when <= now:
            codes.append(heappop(self._heap)[1])
            self.clear(codes[-1])
        return codes
