"""Facts about the room itself."""

from msgspec.structs import asdict

from lobby.core.facts.base import Base
from lobby.core.room import Room
from lobby.protocol import events
from lobby.protocol.settings import Phrase, Settings


class Configured(Base, frozen=True):
    settings: Settings

    def apply(self, room: Room, at: int) -> None:
        before = asdict(room.settings)
        changed = tuple(name for name, value in asdict(self.settings).items() if value != before[name])
        room.settings = self.settings
        if room.match and "turn_seconds" in changed:
            room.match.turn_since = at
        room.history.add(events.Configured(room.history.next, changed))


class Spoke(Base, frozen=True):
    name: str
    text: str
    phrase: Phrase | None = None

    def apply(self, room: Room, at: int) -> None:
        member = room[self.name]
        said = events.Said(room.history.next, self.name, member.colour, self.text, self.phrase)
        room.history.add(said, member.entered)


class CalledRematch(Base, frozen=True):
    def apply(self, room: Room, at: int) -> None:
        room.rematch = True
        room.history.add(events.Rematch(room.history.next))


class Paused(Base, frozen=True):
    """The server was down or stuck for this long, which is charged to no one's clock."""

    ms: int

    def apply(self, room: Room, at: int) -> None:
        room.active_at += self.ms
        if room.match:
            room.match.turn_since += self.ms
        for member in room.members:
            if member.away_since is not None:
                member.away_since += self.ms


class Closed(Base, frozen=True):
    why: events.Closure

    def apply(self, room: Room, at: int) -> None:
        room.closed = True
        room.members.clear()
        room.history.add(events.Closed(room.history.next, self.why))
