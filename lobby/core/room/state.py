"""A room's state, which is also the stored format of its snapshot. Only facts change it."""

from typing import Literal, TypeAlias

from msgspec import Struct, field

from game.bots import Level
from game.cards import Rank
from game.engine import Game
from game.rules import Rules
from game.seal import seal
from lobby.core.mismatch import Mismatch
from lobby.core.room.history import History
from lobby.core.room.quiz import Scorecard
from lobby.protocol.classic import codec as classic_codec
from lobby.protocol.decks import Entry, WordDeck
from lobby.protocol.events import Automatic, Departure
from lobby.protocol.refusals import Code
from lobby.protocol.settings import Avatar, Faces, Quiz, Settings

PlayerId: TypeAlias = str
Role: TypeAlias = Literal["seated", "queued", "watching"]
Promise: TypeAlias = Literal["kept", "kept_unplayed", "waiting_game"]
"""Why a room outlasts an idle hour. Each has its own allowance, so that one kind can't crowd out another."""


class Person(Struct, frozen=True, omit_defaults=True):
    """Who is behind a socket."""

    player: PlayerId
    classic: bool = False
    account: int | None = None
    program: bool = False
    device: str = field(default="", name="browser")
    """From their token or, if that names none, the id that their browser gave."""
    made_at: int | None = None
    """When they first played or saved anything. Someone whose token doesn't say is taken to be new."""

    @property
    def can_resume(self) -> bool:
        """A client that can't has no token, command ids or view of a room. It leaves after each game."""
        return not self.classic

    def unsupported(self, rules: Rules) -> Code | None:
        """Why their client can't play by these rules, if it can't."""
        return classic_codec.unsupported(rules) if self.classic else None


class Member(Struct, omit_defaults=True):
    """Anyone in a room. With no `person` it is a bot: added as one if it has a `level`, else a leaver's stand-in."""

    name: str
    person: Person | None
    level: Level | None
    role: Role
    avatar: Avatar
    colour: int
    entered: int
    """The number of the event that brought them in. It identifies them in the history, which they see from there on."""
    seat: int | None = None
    """Their place in the current or last game, if they were dealt in."""
    ready: bool = True
    wins: int = 0
    helper: bool = False
    away_since: int | None = None
    lapsed: bool = False
    """Away for longer than the grace."""
    cut_off: bool = False
    """Away because the server restarted, which is no reason to think that they have left the table."""
    owner: PlayerId | None = None
    """The leaver who may take this seat back from its stand-in."""
    kicked: bool = False
    """It stands in for someone whom the room's leader put out."""

    @property
    def present(self) -> bool:
        return self.away_since is None

    @property
    def can_resume(self) -> bool:
        return self.person is None or not self.person.classic


class Profile(Struct, frozen=True):
    """What a room remembers of someone who has left it."""

    person: Person
    name: str
    role: Role
    avatar: Avatar
    wins: int
    helper: bool
    has_played: bool
    why: Departure
    was_locked: bool
    """The room was locked while they were still in it."""


class Ban(Struct, frozen=True):
    """Never of an address, since a whole class can share one."""

    name: str
    player: PlayerId
    browser: str
    account: int | None

    @classmethod
    def of(cls, name: str, person: Person, by: Person) -> "Ban":
        """A browser or an account that the two share is left out, or whoever bans would be banned too."""
        browser = "" if person.device == by.device else person.device
        return cls(name, person.player, browser, None if person.account == by.account else person.account)

    def covers(self, person: Person) -> bool:
        same_browser = bool(self.browser) and self.browser == person.device
        return (
            same_browser
            or self.player == person.player
            or (self.account is not None and self.account == person.account)
        )


class Contestant(Struct, frozen=True, omit_defaults=True):
    """Who was dealt in, whatever has become of them since."""

    name: str
    level: Level | None = None
    account: int | None = None
    program: bool = False
    player: PlayerId = ""
    """Lets a guest prove later, with their token, that this game was theirs."""

    @classmethod
    def of(cls, member: Member) -> "Contestant":
        if member.person is None:
            return cls(member.name, member.level)
        return cls(member.name, None, member.person.account, member.person.program, member.person.player)


class Match(Struct):
    """A game, with what the room knows about it."""

    number: int
    contestants: tuple[Contestant, ...]
    game: Game
    salt: str
    seal: str
    replay: str
    started_at: int
    turn_since: int
    """When the present turn began or, once the game is over, when it ended."""
    automatic: list[int] = []
    """The asks, counted from 0, that the server made."""
    restored: bool = False
    """It was running when a backup was taken and has been restored from it, so its deck may be known."""
    faces: Faces | None = None
    """The room's setting at the deal. A game dealt in stored format 1 may have none."""
    paused_at: int | None = None
    skipping: bool = False
    """Bots ask without pausing to think."""
    word_deck: WordDeck | None = None
    """The entries on this game's ranks, with the side that hands show first."""
    quiz: Quiz = "off"
    also_right: dict[Rank, list[Rank]] = {}
    scorecards: dict[int, Scorecard] = {}
    """By seat, for those who have answered."""
    waits: bool = True
    """It will wait days for people who are away. False if too many games were waiting when it was dealt."""

    @property
    def names(self) -> list[str]:
        return [contestant.name for contestant in self.contestants]

    @property
    def a_person_asked(self) -> bool:
        """Any other game isn't worth archiving, and costs nothing to start and abandon, over and over."""
        return len(self.game.moves) > len(self.automatic)


class Room(Struct, tag=True, tag_field="kind"):
    code: str
    address: str
    """A keyed digest of its creator's address."""
    settings: Settings
    active_at: int
    """When a human's command was last accepted."""
    updated_at: int
    entries: int = 0
    members: list[Member] = []
    """In the order in which they sat down or, if they are watching, came in."""
    leader: str = ""
    rematch: bool = False
    """The leader wants the next game to start as soon as everyone is ready."""
    match: Match | None = None
    history: History = field(default_factory=History)
    closed: bool = False
    host: PlayerId = ""
    """The creator, or whoever they passed the lead to. They lead whenever they are here."""
    former: dict[PlayerId, Profile] = {}
    """In the order in which they left. A profile stays while its person is back, until they next leave."""
    bans: list[Ban] = []
    screen_key: str = ""
    set_by_listing: tuple[str, ...] = ()
    """The settings that listing the room changed, which unlisting it changes back."""
    tournament: str = ""
    """The code of the tournament whose table this is. A table has no leader, lets nobody in, and waits for nobody."""
    word_deck: WordDeck | None = None
    """The entries of `settings.deck`, least recently played first. A table with no quiz has only those of its game."""
    played_in: bool = False
    """A person has asked in one of its games."""
    keep_pending: bool = False
    """It is to be kept from its first ask, since too many rooms were being kept that nobody had played in."""

    @property
    def running(self) -> Match | None:
        return self.match if self.match and not self.match.game.ending else None

    @property
    def rules(self) -> Rules:
        return self.settings.rules_in_force()

    @property
    def entries_as_shown(self) -> list[Entry]:
        """All those of a two-sided deck, with the side that hands show first."""
        entries = self.word_deck.entries if self.word_deck else ()
        return [entry[::-1] if self.settings.flipped else entry for entry in entries]

    @property
    def seats(self) -> list[Member]:
        """In the order of play: people, then bots."""
        return sorted((m for m in self.members if m.role == "seated"), key=lambda member: member.level is not None)

    @property
    def humans(self) -> list[Member]:
        """The people who have a seat."""
        return [member for member in self.members if member.person and member.role == "seated"]

    @property
    def attended(self) -> bool:
        """A game goes on only while some player is here, or is about to reconnect after a restart."""
        expected = (member.present or (member.cut_off and not member.lapsed) for member in self.humans)
        return bool(self.tournament) or any(expected)

    @property
    def paused(self) -> bool:
        return self.running is not None and self.running.paused_at is not None

    @property
    def game_is_waiting(self) -> bool:
        """A game in which a person has asked can't go on just now."""
        if self.tournament or not (self.running and self.running.a_person_asked):
            return False
        away = [not member.present for member in self.humans]
        return self.paused or all(away) or (self.settings.on_leave == "wait" and any(away))

    @property
    def kept(self) -> bool:
        return self.settings.kept and not self.keep_pending

    @property
    def promise(self) -> Promise | None:
        if self.kept:
            return "kept" if self.played_in else "kept_unplayed"
        return "waiting_game" if self.match and self.match.waits and self.game_is_waiting else None

    @property
    def asleep(self) -> bool:
        return all(member.lapsed for member in self.humans) and self.promise is not None

    @property
    def absent_regulars(self) -> list[Profile]:
        if not self.settings.kept:
            return []
        here = {*self.people, *(member.owner for member in self.members)}
        return [
            each
            for player, each in self.former.items()
            if player not in here and (each.has_played or player == self.host)
        ]

    @property
    def expected_back(self) -> set[PlayerId]:
        owners = {member.owner for member in self.members if member.owner}
        return owners | {profile.person.player for profile in self.absent_regulars}

    @property
    def host_may_return(self) -> bool:
        if any(map(self.is_host, self.members)):
            return True
        profile = self.former.get(self.host)
        return profile is not None and (self.settings.kept or profile.why == "away")

    def archives(self, match: Match) -> bool:
        return match.a_person_asked or bool(self.tournament)

    def is_host(self, member: Member) -> bool:
        return member.person is not None and member.person.player == self.host

    def automatic(self, member: Member) -> Automatic | None:
        """Why the server makes this seat's asks, if it does."""
        if member.level:
            return "bot"
        return "stand_in" if member.person is None or (member.lapsed and self.settings.on_leave == "bot") else None

    def names_in_use(self, newcomer: Person | None = None) -> list[str]:
        """The members' names, and those that are kept for absent regulars other than this newcomer."""
        own = newcomer and newcomer.player
        return [member.name for member in self.members] + [
            each.name for each in self.absent_regulars if each.person.player != own
        ]

    @property
    def people(self) -> dict[PlayerId, Member]:
        return {member.person.player: member for member in self.members if member.person}

    def verify(self) -> None:
        """A stored game and history are each checked as they are loaded. This checks the room around them."""
        match = self.match
        if match and match.seal != seal(match.salt, match.game.deck):
            raise Mismatch("the deck doesn't match its seal")
        if len({member.name for member in self.members}) < len(self.members):
            raise Mismatch("a name is in the room twice")
        dealt_in = {(member.seat, member.name) for member in self.members if member.seat is not None}
        players = set(zip(match.game.seats, match.names, strict=True)) if match else set()
        if not (dealt_in == players if self.running else dealt_in <= players):
            raise Mismatch("the seats aren't those of the game")

    def find(self, name: str) -> Member | None:
        for member in self.members:
            if member.name == name:
                return member
        return None

    def __getitem__(self, name: str) -> Member:
        member = self.find(name)
        if member is None:
            raise LookupError("no such member")
        return member
