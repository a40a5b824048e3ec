"""Facts about one member: coming, going and what they chose."""

from msgspec.structs import asdict

from game.bots import Level
from game.rules import MIN_PLAYERS
from lobby.core.facts.base import Base, Mismatch
from lobby.core.room import Member, Person, Role, Room
from lobby.protocol import events
from lobby.protocol.pictures import Handover
from lobby.protocol.settings import Avatar


class Entered(Base, frozen=True):
    name: str
    person: Person | None
    level: Level | None
    role: Role
    avatar: Avatar
    colour: int

    def apply(self, room: Room, at: int) -> None:
        if room.find(self.name):
            raise Mismatch("a name is in the room twice")
        seq = room.history.next
        room.members.append(Member(**asdict(self), entered=seq))
        room.history.add(
            events.Joined(seq, self.name, "bot" if self.level else "player" if self.role == "seated" else "watcher")
        )


class Queued(Base, frozen=True):
    """A watcher wants a seat in the next game."""

    name: str

    def apply(self, room: Room, at: int) -> None:
        room[self.name].role = "queued"


class Seated(Base, frozen=True):
    name: str

    def apply(self, room: Room, at: int) -> None:
        member = room[self.name]
        member.role, member.ready = "seated", True
        room.members.remove(member)
        room.members.append(member)
        room.history.add(events.Seated(room.history.next, self.name))


class Left(Base, frozen=True):
    """A seat in a running game stays until the end, with a stand-in."""

    name: str
    why: events.Departure

    def apply(self, room: Room, at: int) -> None:
        member = room[self.name]
        stand_in = room.running is not None and member.role == "seated"
        if stand_in:
            member.owner = member.person.player if member.person and self.why == "left" else None
            member.person = member.away_since = member.handover = None
            member.lapsed = member.helper = False
            member.wins = 0
        else:
            room.members.remove(member)
            room.rematch = room.rematch and len(room.seats) >= MIN_PLAYERS
        room.history.unsign(member.entered)
        room.history.add(events.Left(room.history.next, self.name, self.why, stand_in))


class Retook(Base, frozen=True):
    """A leaver took their seat back from its stand-in."""

    name: str
    person: Person

    def apply(self, room: Room, at: int) -> None:
        member = room[self.name]
        _wake(room, at)
        member.person, member.owner, member.entered = self.person, None, room.history.next
        room.history.add(events.Joined(room.history.next, self.name, "player"))


class WentAway(Base, frozen=True):
    name: str
    cut_off: bool = False

    def apply(self, room: Room, at: int) -> None:
        member = room[self.name]
        member.away_since, member.cut_off = at, self.cut_off
        room.history.add(events.Away(room.history.next, self.name))


class Lapsed(Base, frozen=True):
    name: str

    def apply(self, room: Room, at: int) -> None:
        room[self.name].lapsed = True
        stand_in = room.running is not None and room.settings.on_leave == "bot"
        room.history.add(events.Lapsed(room.history.next, self.name, stand_in))


class CameBack(Base, frozen=True):
    name: str

    def apply(self, room: Room, at: int) -> None:
        member = room[self.name]
        _wake(room, at)
        member.away_since, member.lapsed = None, False
        room.history.add(events.Back(room.history.next, self.name))


class Offered(Base, frozen=True):
    name: str
    handover: Handover

    def apply(self, room: Room, at: int) -> None:
        room[self.name].handover = self.handover


class OfferExpired(Base, frozen=True):
    """Stored, because a restart refunds the time since a room's last entry, which would make the secret good again."""

    name: str

    def apply(self, room: Room, at: int) -> None:
        room[self.name].handover = None


class Moved(Base, frozen=True):
    name: str
    person: Person

    def apply(self, room: Room, at: int) -> None:
        member = room[self.name]
        member.person, member.handover = self.person, None
        room.history.add(events.Moved(room.history.next, self.name))


class Led(Base, frozen=True):
    name: str

    def apply(self, room: Room, at: int) -> None:
        founding = not room.leader
        room.leader, room.rematch = room[self.name].name, False
        if not founding:
            room.history.add(events.Leads(room.history.next, self.name))


class Readied(Base, frozen=True):
    name: str
    ready: bool

    def apply(self, room: Room, at: int) -> None:
        room[self.name].ready = self.ready
        if self.name == room.leader and not self.ready:
            room.rematch = False
        room.history.add(events.Ready(room.history.next, self.name, self.ready))


class ChoseAvatar(Base, frozen=True):
    name: str
    avatar: Avatar

    def apply(self, room: Room, at: int) -> None:
        room[self.name].avatar = self.avatar
        room.history.add(events.AvatarChosen(room.history.next, self.name, self.avatar))


class Helped(Base, frozen=True):
    name: str
    on: bool

    def apply(self, room: Room, at: int) -> None:
        room[self.name].helper = self.on
        room.history.add(events.Helper(room.history.next, self.name, self.on))


def _wake(room: Room, at: int) -> None:
    """A game that has been waiting for anyone to return takes up its turn where the last of them left it."""
    if room.match and not room.attended:
        waited = at - max(member.away_since or at for member in room.humans)
        room.match.turn_since = min(at, room.match.turn_since + waited)
