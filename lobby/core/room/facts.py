"""What can happen to a room: the events of event sourcing, called facts to tell them from the protocol's.

A handler decides a command once, with the clock, the source of chance and the bots at hand, and records facts.
Applying a fact needs none of those. It changes the room, and adds the numbered events that viewers are sent. The
journal stores the facts, so recovery is the same `apply` again, and a better bot never changes an old game.

These classes are a stored format, and a class's name is its stored tag. Those of a game are in `game_facts`.
"""

from msgspec import Struct, field
from msgspec.structs import asdict, replace

from game.bots import Level
from game.rules import MIN_PLAYERS
from lobby.core.limits import MAX_BANS, MAX_FORMER_MEMBERS
from lobby.core.mismatch import Mismatch
from lobby.core.room.names import distinct
from lobby.core.room.state import Ban, Contestant, Member, Person, PlayerId, Room
from lobby.core.room.transitions import Change, Role
from lobby.protocol import events
from lobby.protocol.decks import Deck
from lobby.protocol.settings import AVATARS, Avatar, Phrase, Settings

_DEPARTURES: dict[events.Departure, Change] = {"away": "time_out", "kicked": "remove"}


class Fact(Struct, frozen=True, tag=True, omit_defaults=True):
    def apply(self, room: Room, at: int) -> None:
        raise NotImplementedError


class Entered(Fact, frozen=True):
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
        earlier = room.record_of(self.person.player) if self.person else None
        member = earlier or Member(self.name, self.person, self.level, self.avatar, self.colour, seq)
        member.name, member.person, member.avatar, member.colour = self.name, self.person, self.avatar, self.colour
        member.entered = seq
        room.move(member, self.role)
        room.history.add(
            events.Joined(seq, self.name, "bot" if self.level else "player" if self.role == "seated" else "watcher")
        )


class Queued(Fact, frozen=True):
    """A watcher wants a seat in the next game."""

    name: str

    def apply(self, room: Room, at: int) -> None:
        room.move(room[self.name], "queued")


class Seated(Fact, frozen=True):
    name: str
    avatar: Avatar | None = None
    colour: int | None = None

    def apply(self, room: Room, at: int) -> None:
        member = room[self.name]
        room.move(member, "seated")
        member.ready = True
        if self.avatar is not None and self.colour is not None:
            member.avatar, member.colour = self.avatar, self.colour
        room.history.add(events.Seated(room.history.next, self.name))


class Left(Fact, frozen=True):
    """A seat in a running game can't be removed, so a stand-in plays it until the game ends."""

    name: str
    why: events.Departure

    def apply(self, room: Room, at: int) -> None:
        member, match = room[self.name], room.running
        if match and member.seat is not None:
            stand_in = Member(member.name, None, None, member.avatar, member.colour, member.entered, "seated")
            room.records.insert(room.records.index(member), replace(stand_in, seat=member.seat))
            if self.why == "left" and member.held_seat is None:
                member.held_seat = member.seat
            if self.why == "kicked" and not room.tournament:
                match.removed += (member.seat,)
        if member.person and member.can_resume:
            room.move(member, _DEPARTURES.get(self.why, "step_out" if room.settings.locked else "leave"))
            member.presence, member.away_since, member.seat, member.ready = "connected", None, None, True
            member.held_seat = None if self.why == "kicked" else member.held_seat
            _forget_the_excess(room)
        else:
            room.records.remove(member)
        room.rematch = room.rematch and len(room.seats) >= MIN_PLAYERS
        room.history.anonymize_chat(member.entered)
        room.history.add(events.Left(room.history.next, self.name, self.why, room.find(self.name) is not None))


class Retook(Fact, frozen=True):
    """A leaver took their seat back from its stand-in."""

    name: str
    person: Person

    def apply(self, room: Room, at: int) -> None:
        stand_in = room[self.name]
        member = room.record_of(self.person.player) or replace(stand_in, state="left")
        (room.holder_of(stand_in) or member).held_seat = None
        _resume_turn_clock(room, at)
        member.name, member.avatar, member.colour = stand_in.name, stand_in.avatar, stand_in.colour
        member.person, member.seat, member.entered = self.person, stand_in.seat, room.history.next
        room.move(member, "seated")
        room.records = [member if each is stand_in else each for each in room.records if each is not member]
        room.history.add(events.Joined(room.history.next, self.name, "player"))


class SeatWithdrawn(Fact, frozen=True):
    """A leaver was kicked, or has forfeited, and can no longer take their seat back."""

    name: str

    def apply(self, room: Room, at: int) -> None:
        if leaver := room.holder_of(room[self.name]):
            leaver.held_seat = None
            if not leaver.inside:
                room.move(leaver, "remove")


class Banned(Fact, frozen=True):
    ban: Ban

    def apply(self, room: Room, at: int) -> None:
        ban = self.ban
        member = room.record_of(ban.player) or Member(ban.name, Person(ban.player), None, AVATARS[0], 0, 0)
        room.move(member, "ban")
        member.ban, member.held_seat = ban, None
        # The host's are counted apart, so that nobody else's can push them out.
        for oldest in [each for each in room.records if each.ban and each.ban.by_host == ban.by_host][:-MAX_BANS]:
            _lift_ban(room, oldest)


class Unbanned(Fact, frozen=True):
    name: str

    def apply(self, room: Room, at: int) -> None:
        for member in [each for each in room.records if each.ban and each.ban.name == self.name]:
            _lift_ban(room, member)


class Erased(Fact, frozen=True):
    """A person who has left was deleted. Only a ban of theirs stays, since it also covers their device."""

    player: PlayerId
    stored_as: str
    host: PlayerId

    def apply(self, room: Room, at: int) -> None:
        record, room.host = room.record_of(self.player), self.host
        if record and not record.ban:
            room.records = [each for each in room.records if each is not record]
        elif record and record.ban:
            record.name = distinct(self.stored_as, [ban.name for ban in room.bans if ban is not record.ban])
            record.ban = replace(record.ban, name=record.name)
        if match := room.match:
            nobody = {"player": "", "account": None, "stored_as": self.stored_as}
            dealt_in = (replace(each, **nobody) if each.player == self.player else each for each in match.contestants)
            room.match = replace(match, contestants=tuple(dealt_in))


class KeyChanged(Fact, frozen=True):
    screen_key: str

    def apply(self, room: Room, at: int) -> None:
        room.screen_key = self.screen_key


class WentAway(Fact, frozen=True):
    name: str
    cut_off: bool = False

    def apply(self, room: Room, at: int) -> None:
        member = room[self.name]
        member.presence, member.away_since = "cut_off" if self.cut_off else "disconnected", at
        room.history.add(events.Away(room.history.next, self.name))


class Lapsed(Fact, frozen=True):
    name: str

    def apply(self, room: Room, at: int) -> None:
        member = room[self.name]
        member.presence = "lapsed"
        stand_in = room.running is not None and member.state == "seated" and room.automatic(member) is not None
        room.history.add(events.Lapsed(room.history.next, self.name, stand_in))


class CameBack(Fact, frozen=True):
    name: str
    device: str = ""
    """It may not be the one that they came in on, and it is the one that a ban should cover."""

    def apply(self, room: Room, at: int) -> None:
        member = room[self.name]
        _resume_turn_clock(room, at)
        member.presence, member.away_since = "connected", None
        if self.device and member.person:
            member.person = replace(member.person, device=self.device)
        room.history.add(events.Back(room.history.next, self.name))


class Led(Fact, frozen=True):
    name: str
    """Empty when the last person leaves a kept room."""
    as_host: bool = False

    def apply(self, room: Room, at: int) -> None:
        member = room[self.name] if self.name else None
        if self.as_host and member and member.person:
            room.host = member.person.player
        if self.name != room.leader:
            if self.name and room.leader:
                room.history.add(events.Leads(room.history.next, self.name))
            room.leader, room.rematch = self.name, False


class Renamed(Fact, frozen=True):
    name: str
    to: str

    def apply(self, room: Room, at: int) -> None:
        member = room[self.name]
        member.name = self.to
        if room.leader == self.name:
            room.leader = self.to
        if room.match and member.seat is not None:
            update_contestant(room, member, replace(room.match.contestants[member.seat], name=self.to))
        room.history.add(events.Renamed(room.history.next, self.name, self.to))


class Labelled(Fact, frozen=True):
    """It adds no event, since a client that shows no labels goes on by the dealt names."""

    labels: dict[str, str]

    def apply(self, room: Room, at: int) -> None:
        room.labels = self.labels


class Readied(Fact, frozen=True):
    name: str
    ready: bool

    def apply(self, room: Room, at: int) -> None:
        room[self.name].ready = self.ready
        if self.name == room.leader and not self.ready:
            room.rematch = False
        room.history.add(events.Ready(room.history.next, self.name, self.ready))


class ChoseAvatar(Fact, frozen=True):
    name: str
    avatar: Avatar

    def apply(self, room: Room, at: int) -> None:
        room[self.name].avatar = self.avatar
        room.history.add(events.AvatarChosen(room.history.next, self.name, self.avatar))


class Helped(Fact, frozen=True):
    name: str
    on: bool

    def apply(self, room: Room, at: int) -> None:
        room[self.name].helper = self.on
        room.history.add(events.Helper(room.history.next, self.name, self.on))


def _lift_ban(room: Room, member: Member) -> None:
    room.move(member, "unban")
    member.ban = None
    _forget_the_excess(room)


def _forget_the_excess(room: Room) -> None:
    """Strangers who come and go mustn't push a family's scores out. The latest leaver stays too."""
    gone = [each for each in room.records if not (each.inside or each.ban or room.is_host(each))]
    older = [each for each in gone[:-1] if each.held_seat is None]
    if len(gone) > MAX_FORMER_MEMBERS and older:
        room.records.remove(min(older, key=lambda each: (each.wins, each.has_played)))


def update_contestant(room: Room, member: Member, contestant: Contestant) -> None:
    """On a copy of the match, because a finished one may still be waiting in this batch to be archived."""
    assert room.match
    contestants = (contestant if seat == member.seat else each for seat, each in enumerate(room.match.contestants))
    room.match = replace(room.match, contestants=tuple(contestants))


def _resume_turn_clock(room: Room, at: int) -> None:
    """A game waits while all its people are away. When one returns, the turn has the time that it had left."""
    if room.match and room.humans and not room.attended:
        waited = at - max(member.away_since or at for member in room.humans)
        room.match.turn_since = min(at, room.match.turn_since + waited)


class Configured(Fact, frozen=True):
    settings: Settings
    implied: tuple[str, ...] = field(default=(), name="set_by_listing")
    screen_key: str = ""
    keep_pending: bool = False

    def apply(self, room: Room, at: int) -> None:
        room.implied, room.screen_key = self.implied, self.screen_key
        room.keep_pending = self.keep_pending
        before = asdict(room.settings)
        changed = tuple(name for name, value in asdict(self.settings).items() if value != before[name])
        room.settings = self.settings
        if room.match and "turn_seconds" in changed:
            room.match.turn_since = at
        room.history.add(events.Configured(room.history.next, changed))


class ChoseDeck(Fact, frozen=True):
    word_deck: Deck | None

    def apply(self, room: Room, at: int) -> None:
        room.word_deck = self.word_deck


class Spoke(Fact, frozen=True):
    name: str
    text: str
    phrase: Phrase | None = None

    def apply(self, room: Room, at: int) -> None:
        member = room[self.name]
        said = events.Said(room.history.next, self.name, member.colour, self.text, self.phrase)
        room.history.add(said, member.entered)


class ScoreReset(Fact, frozen=True):
    """Absent regulars are forgotten with their scores, which frees their names."""

    def apply(self, room: Room, at: int) -> None:
        for member in room.records:
            member.wins, member.has_played = 0, member.person is not None and member.seat is not None
        room.history.add(events.ScoreReset(room.history.next))


class CalledRematch(Fact, frozen=True):
    def apply(self, room: Room, at: int) -> None:
        room.rematch = True
        room.history.add(events.Rematch(room.history.next))


class Paused(Fact, frozen=True):
    """The server was down or stuck for this long, which is charged to no one's clock."""

    ms: int

    def apply(self, room: Room, at: int) -> None:
        room.active_at += self.ms
        if room.match:
            room.match.turn_since += self.ms
            if room.match.paused_at is not None:
                room.match.paused_at += self.ms
        for member in room.members:
            if member.away_since is not None:
                member.away_since += self.ms


class ChatErased(Fact, frozen=True):
    """A pupil was erased. Their lines can't be told from other leavers', so all those go. A snapshot follows this."""

    def apply(self, room: Room, at: int) -> None:
        room.history.erase_leavers_chat()


class Closed(Fact, frozen=True):
    why: events.Closure

    def apply(self, room: Room, at: int) -> None:
        room.closed = True
        room.records.clear()
        room.history.add(events.Closed(room.history.next, self.why))
