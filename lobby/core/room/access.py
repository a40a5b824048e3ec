"""Who may enter a room: bans, and the lock."""

from hmac import compare_digest

from lobby.core.room.state import Person, Room
from lobby.protocol.refusals import Refused


def check_not_banned(room: Room, person: Person) -> None:
    if any(ban.covers(person) for ban in room.bans):
        raise Refused("banned")


def check_may_enter(room: Room, person: Person) -> None:
    check_not_banned(room, person)
    if room.tournament or (room.settings.locked and not _passes_the_lock(room, person)):
        raise Refused("room_locked")


def check_may_watch(room: Room, person: Person, key: str = "") -> None:
    """The leader's big screen passes the lock: it is opened in their own browser, or by a link that has the key."""
    leader = room.find(room.leader)
    same_browser = person.device and leader and leader.person and leader.person.device == person.device
    if same_browser or (key and compare_digest(key.encode(), room.screen_key.encode())):
        check_not_banned(room, person)
    else:
        check_may_enter(room, person)


def _passes_the_lock(room: Room, person: Person) -> bool:
    """A lock keeps out newcomers, and anyone who was put out or had already chosen to leave when it was set."""
    if (profile := room.former.get(person.player)) is None:
        return False
    if person.player == room.host:
        return True
    regular = room.settings.kept and profile.has_played
    return profile.why != "kicked" and (profile.why == "away" or profile.was_locked or regular)
