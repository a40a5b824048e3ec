"""Who may enter a room: bans, the lock, and what a big screen may pass."""

from hmac import compare_digest

from lobby.core.room.state import Person, Room
from lobby.protocol.refusals import Code


def refusal(room: Room, person: Person) -> Code | None:
    """Why they may neither play nor watch, if they may not."""
    if person.player == room.host:
        return None
    if any(ban.covers(person) for ban in room.bans):
        return "banned"
    return "room_locked" if room.tournament or (room.settings.locked and not _passes_the_lock(room, person)) else None


def admits_a_screen(room: Room, person: Person, key: str) -> bool:
    """The leader's big screen is opened on their own device, or by a link that has the key."""
    record, leader = room.record_of(person.player), room.find(room.leader)
    if record and record.state in ("removed", "banned", "away_screen"):
        return record.state == "away_screen"
    if person.device and leader and leader.person and leader.person.device == person.device:
        return True
    return bool(key) and compare_digest(key.encode(), room.screen_key.encode())


def _passes_the_lock(room: Room, person: Person) -> bool:
    record = room.record_of(person.player)
    if record is None or record.state == "removed":
        return False
    return record.state in ("queued", "watching", "away", "away_watcher", "stepped_out") or room.is_regular(record)
