"""What can happen to a room: the events of event sourcing, called facts to tell them from the protocol's.

A handler decides a command once, with the clock, the source of chance and the bots at hand, and records facts.
Applying a fact needs none of those. It changes the room, and adds the numbered events that viewers are sent. The
journal stores the facts, so recovery is the same `apply` again, and a better bot never changes an old game.

These classes are a stored format, and a class's name is its stored tag. Those of a game are in `game_facts`.
"""

from msgspec import Struct
from msgspec.structs import asdict, replace

from game.bots import Level
from game.rules import MIN_PLAYERS
from lobby.core.limits import MAX_BANS, MAX_FORMER_MEMBERS
from lobby.core.mismatch import Mismatch
from lobby.core.room.state import Ban, Contestant, Member, Person, Profile, Role, Room
from lobby.protocol import events
from lobby.protocol.decks import WordDeck
from lobby.protocol.settings import Avatar, Phrase, Settings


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
        room.members.append(member := Member(**asdict(self), entered=seq))
        _restore_profile(room, member)
        room.history.add(
            events.Joined(seq, self.name, "bot" if self.level else "player" if self.role == "seated" else "watcher")
        )


class Queued(Fact, frozen=True):
    """A watcher wants a seat in the next game."""

    name: str

    def apply(self, room: Room, at: int) -> None:
        room[self.name].role = "queued"


class Seated(Fact, frozen=True):
    name: str
    avatar: Avatar | None = None
    colour: int | None = None

    def apply(self, room: Room, at: int) -> None:
        member = room[self.name]
        member.role, member.ready = "seated", True
        if self.avatar is not None and self.colour is not None:
            member.avatar, member.colour = self.avatar, self.colour
        room.members.remove(member)
        room.members.append(member)
        room.history.add(events.Seated(room.history.next, self.name))


class Remembered(Fact, frozen=True):
    """Comes just before a person's `Left`."""

    name: str
    why: events.Departure

    def apply(self, room: Room, at: int) -> None:
        member = room[self.name]
        assert member.person
        earlier = room.former.pop(member.person.player, None)
        has_played = member.seat is not None or (earlier is not None and earlier.has_played)
        looks = (member.name, member.role, member.avatar, member.wins, member.helper)
        room.former[member.person.player] = Profile(member.person, *looks, has_played, self.why, room.settings.locked)
        if len(room.former) > MAX_FORMER_MEMBERS:  # Strangers who come and go mustn't push a family's scores out.
            older = list(room.former)[:-1]
            del room.former[min(older, key=lambda each: (each == room.host, room.former[each].has_played))]


class Left(Fact, frozen=True):
    """A seat in a running game can't be removed, so a stand-in plays it until the game ends."""

    name: str
    why: events.Departure

    def apply(self, room: Room, at: int) -> None:
        member = room[self.name]
        stand_in = room.running is not None and member.role == "seated"
        if stand_in:
            may_return = self.why == "left" and not room.tournament
            member.owner = member.person.player if member.person and may_return else None
            member.person = member.away_since = None
            member.lapsed = member.helper = False
            member.kicked = self.why == "kicked" and not room.tournament
            member.wins = 0
        else:
            room.members.remove(member)
            room.rematch = room.rematch and len(room.seats) >= MIN_PLAYERS
        room.history.anonymize_chat(member.entered)
        room.history.add(events.Left(room.history.next, self.name, self.why, stand_in))


class Retook(Fact, frozen=True):
    """A leaver took their seat back from its stand-in."""

    name: str
    person: Person

    def apply(self, room: Room, at: int) -> None:
        member = room[self.name]
        _resume_turn_clock(room, at)
        member.person, member.owner, member.entered = self.person, None, room.history.next
        _restore_profile(room, member)
        room.history.add(events.Joined(room.history.next, self.name, "player"))


class SeatWithdrawn(Fact, frozen=True):
    """The leader kicked a leaver, who can no longer take their seat back."""

    name: str

    def apply(self, room: Room, at: int) -> None:
        member = room[self.name]
        if profile := room.former.get(member.owner or ""):
            room.former[profile.person.player] = replace(profile, why="kicked")
        member.owner = None


class Banned(Fact, frozen=True):
    ban: Ban

    def apply(self, room: Room, at: int) -> None:
        room.bans = [*room.bans[1 - MAX_BANS :], self.ban]
        room.former.pop(self.ban.player, None)


class Unbanned(Fact, frozen=True):
    name: str

    def apply(self, room: Room, at: int) -> None:
        room.bans = [ban for ban in room.bans if ban.name != self.name]


class WentAway(Fact, frozen=True):
    name: str
    cut_off: bool = False

    def apply(self, room: Room, at: int) -> None:
        member = room[self.name]
        member.away_since, member.cut_off, member.lapsed = at, self.cut_off, False
        room.history.add(events.Away(room.history.next, self.name))


class Lapsed(Fact, frozen=True):
    name: str

    def apply(self, room: Room, at: int) -> None:
        member = room[self.name]
        member.lapsed = True
        stand_in = room.running is not None and member.role == "seated" and room.automatic(member) is not None
        room.history.add(events.Lapsed(room.history.next, self.name, stand_in))


class CameBack(Fact, frozen=True):
    name: str

    def apply(self, room: Room, at: int) -> None:
        member = room[self.name]
        _resume_turn_clock(room, at)
        member.away_since, member.lapsed = None, False
        room.history.add(events.Back(room.history.next, self.name))


class Offered(Fact, frozen=True):
    """Only earlier releases recorded this, `OfferExpired` and `Moved`, when a seat went to another device."""

    def apply(self, room: Room, at: int) -> None:
        pass


class OfferExpired(Fact, frozen=True):
    def apply(self, room: Room, at: int) -> None:
        pass


class Moved(Fact, frozen=True):
    """Another device claimed this seat."""

    name: str
    person: Person
    with_game: bool = False
    """The running game now counts for the new person."""

    def apply(self, room: Room, at: int) -> None:
        member = room[self.name]
        assert member.person
        if room.is_host(member):
            room.host = self.person.player
        if profile := room.former.pop(member.person.player, None):
            room.former[self.person.player] = replace(profile, person=self.person)
        member.person = self.person
        if self.with_game and room.running:
            _update_contestant(room, member, Contestant.of(member))
        room.history.add(events.Moved(room.history.next, self.name))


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
            _update_contestant(room, member, replace(room.match.contestants[member.seat], name=self.to))
        room.history.add(events.Renamed(room.history.next, self.name, self.to))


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


def _restore_profile(room: Room, member: Member) -> None:
    if member.person and (profile := room.former.get(member.person.player)):
        member.wins, member.helper = profile.wins, profile.helper


def _update_contestant(room: Room, member: Member, contestant: Contestant) -> None:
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
    set_by_listing: tuple[str, ...] = ()
    screen_key: str = ""
    keep_pending: bool = False

    def apply(self, room: Room, at: int) -> None:
        room.set_by_listing, room.screen_key = self.set_by_listing, self.screen_key
        room.keep_pending = self.keep_pending
        before = asdict(room.settings)
        changed = tuple(name for name, value in asdict(self.settings).items() if value != before[name])
        room.settings = self.settings
        if room.match and "turn_seconds" in changed:
            room.match.turn_since = at
        room.history.add(events.Configured(room.history.next, changed))


class ChoseDeck(Fact, frozen=True):
    word_deck: WordDeck | None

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
        for member in room.members:
            member.wins = 0
        room.former = {player: replace(each, wins=0, has_played=False) for player, each in room.former.items()}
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


class Closed(Fact, frozen=True):
    why: events.Closure

    def apply(self, room: Room, at: int) -> None:
        room.closed = True
        room.members.clear()
        room.history.add(events.Closed(room.history.next, self.why))
