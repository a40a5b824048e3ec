"""Puts the parts of a room's views together as the `Update`s that resumable clients are sent."""

from lobby.core.limits import Policy
from lobby.core.room import projection
from lobby.core.room.state import Member, Room
from lobby.core.room.transaction import Transaction
from lobby.protocol import update_parts
from lobby.protocol.events import Left, Moved
from lobby.protocol.framing import encoded
from lobby.protocol.resumable import Update


class Lasting:
    """What asks don't change, already encoded. It is good until anything else happens in the room."""

    __slots__ = ("own_by_name", "public")

    def __init__(self, room: Room, policy: Policy) -> None:
        self.public = update_parts.lasting(projection.lasting_room(room, policy), projection.lasting_game(room))
        self.own_by_name: dict[str, bytes] = {}


class Updates:
    """The room as it is now, and what has happened since event `after`. A frame is `public` and then a private part."""

    def __init__(self, room: Room, lasting: Lasting, after: int) -> None:
        self._room, self._lasting, self._after = room, lasting, after
        self.public = update_parts.public(
            projection.changing_room(room), lasting.public, projection.changing_game(room)
        )
        self._logged, self._gap = room.history.after(after), not room.history.reaches(after)
        self._drawers = [line.author for line in self._logged if line.secret]
        self._public_events = update_parts.events([line.event for line in self._logged], gap=self._gap)

    def private(self, viewer: Member, *, arrived: bool = False) -> bytes:
        room, own_by_name, events = self._room, self._lasting.own_by_name, self._public_events
        if arrived or viewer.entered - 1 > self._after:  # They are told all that came since they did, and no more.
            since = viewer.entered - 1
            told = projection.events_for(viewer, room.history.after(since))
            events = update_parts.events(told, gap=not room.history.reaches(since))
        elif viewer.entered in self._drawers:
            events = update_parts.events(projection.events_for(viewer, self._logged), gap=self._gap)
        if viewer.name not in own_by_name:
            own_by_name[viewer.name] = update_parts.own_room(projection.own_room(room, viewer))
        return update_parts.private(projection.own_game(room, viewer), own_by_name[viewer.name], events)


def catching_up(room: Room, lasting: Lasting, viewer: Member, after: int) -> str:
    """A whole frame, for a new socket."""
    updates = Updates(room, lasting, min(max(after, viewer.entered - 1), room.history.seq))
    return (updates.public + updates.private(viewer)).decode()


def for_leaver(tx: Transaction, viewer: Member) -> list[bytes]:
    """The events as far as the one that took this viewer out, and no room."""
    told = []
    for event in projection.events_for(viewer, tx.room.history.after(tx.seq_before)):
        told.append(event)
        if isinstance(event, Left | Moved) and event.name == viewer.name:
            break
    return [encoded("Update", Update(told, None))]
