"""A room's state, which is also the stored format of its snapshot. Only facts change it."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from msgspec import Struct, field
from msgspec.structs import replace

from game.bots import Level
from game.cards import RANKS, Rank
from game.engine import Game
from game.rules import Rules
from game.seal import seal
from lobby.core.mismatch import Mismatch
from lobby.core.room import transitions
from lobby.core.room.history import History
from lobby.core.room.quiz import Scorecard
from lobby.protocol.classic import codec as classic_codec
from lobby.protocol.decks import Deck, Words
from lobby.protocol.events import Automatic
from lobby.protocol.refusals import Code
from lobby.protocol.settings import Avatar, Faces, Quiz, Settings

PlayerId: TypeAlias = str
Presence: TypeAlias = Literal["connected", "disconnected", "cut_off", "lapsed"]
"""`cut_off` is by a restart, so no reason to think that they have gone. `lapsed` is for longer than the grace."""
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
    avatar: Avatar | None = None
    """Their usual one, which they get if it is free."""
    language: str = ""
    """That of the names which they, and the computers at their table, are given."""
    pupil: int = 0
    """Their id as a pupil, under which their answers are recorded. 0 for anyone else."""
    school_class: str = ""
    """The id of a pupil's class."""

    @property
    def can_resume(self) -> bool:
        """A client that can't has no token, command ids or view of a room. It leaves after each game."""
        return not self.classic

    def unsupported(self, rules: Rules) -> Code | None:
        """Why their client can't play by these rules, if it can't."""
        return classic_codec.unsupported(rules) if self.classic else None


class Ban(Struct, frozen=True):
    """Of a person, and of anyone made on their device afterwards. Never of an address, which a class can share."""

    name: str
    player: PlayerId
    device: str = field(name="browser")
    account: int | None
    at: int = 0
    spared: tuple[PlayerId, ...] = ()
    """Those who had already come in from that device. Their tokens may not say when they were made."""
    by_host: bool = True

    @classmethod
    def of(cls, name: str, person: Person, by: Person, at: int, known: Iterable[Person], *, by_host: bool) -> "Ban":
        """An account that the two share is left out, or banning one's own program would ban oneself."""
        spared = tuple(each.player for each in known if each.device == person.device != "")
        account = None if person.account == by.account else person.account
        return cls(name, person.player, person.device, account, at, spared, by_host)

    def covers(self, person: Person) -> bool:
        if self.player == person.player or (self.account is not None and self.account == person.account):
            return True
        made_since = person.player not in self.spared and (person.made_at is None or person.made_at >= self.at)
        return made_since and self.device == person.device != ""


class Member(Struct, omit_defaults=True):
    """A room's one record of someone, in every state.

    With no `person` it is a bot, and lasts only while it is seated: added as one if it has a `level`, else a stand-in.
    """

    name: str
    person: Person | None
    level: Level | None
    avatar: Avatar
    colour: int
    entered: int
    """The number of the event that brought them in. It identifies them in the history, which they see from there on."""
    state: transitions.State = "left"
    presence: Presence = "connected"
    away_since: int | None = None
    seat: int | None = None
    """Their place in the current or last game, if they were dealt in."""
    held_seat: int | None = None
    """Their place in the running game, if they left it and may take it back from its stand-in."""
    ready: bool = True
    wins: int = 0
    has_played: bool = False
    helper: bool = False
    ban: Ban | None = None

    @property
    def inside(self) -> bool:
        return self.state in transitions.INSIDE

    @property
    def present(self) -> bool:
        return self.presence == "connected"

    @property
    def lapsed(self) -> bool:
        return self.presence == "lapsed"

    @property
    def can_resume(self) -> bool:
        return self.person is None or not self.person.classic


class Contestant(Struct, frozen=True, omit_defaults=True):
    """Who was dealt in, whatever has become of them since."""

    name: str
    level: Level | None = None
    account: int | None = None
    program: bool = False
    player: PlayerId = ""
    """Stored with the game, which is how it comes to be in a person's record."""
    stored_as: str = ""
    """In place of the name, once they are deleted or relabelled. Clients still know the seat by its name."""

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
    word_deck: Deck | None = None
    """The entries on this game's ranks, with the side that hands show first."""
    quiz: Quiz = "off"
    also_right: dict[Rank, list[Rank]] = {}
    scorecards: dict[int, Scorecard] = {}
    """By seat, for those who have answered."""
    waits: bool = True
    """It will wait days for people who are away. False if too many games were waiting when it was dealt."""
    removed: tuple[int, ...] = ()
    """The seats of those whom the room's leader put out."""

    @property
    def names(self) -> list[str]:
        return [contestant.name for contestant in self.contestants]

    @property
    def words(self) -> list[Words]:
        """Those on each rank."""
        return [entry.words for entry in self.word_deck.entries] if self.word_deck else []

    @property
    def a_person_asked(self) -> bool:
        """Any other game isn't worth archiving, and costs nothing to start and abandon, over and over."""
        return len(self.game.moves) > len(self.automatic)

    def labelled(self, labels: dict[str, str]) -> "Match":
        """A copy to be stored, with these labels in place of dealt names."""
        each = (replace(who, stored_as=labels.get(who.name, who.stored_as)) for who in self.contestants)
        return replace(self, contestants=tuple(each))


class Practice(Struct, frozen=True):
    pupil: int
    """0 if its player isn't one."""
    homework: str
    """Its id. Empty for `Practise`."""
    game: int
    """Its game's number. It follows that of the room which this replaced, so that a late answer for that is stale."""


class Room(Struct, tag=True, tag_field="kind"):
    code: str
    address: str
    """A keyed digest of its creator's address."""
    settings: Settings
    active_at: int
    """When a human's command was last accepted."""
    updated_at: int
    entries: int = 0
    records: list[Member] = []
    """In the order in which they reached their present states."""
    leader: str = ""
    rematch: bool = False
    """The leader wants the next game to start as soon as everyone is ready."""
    match: Match | None = None
    history: History = field(default_factory=History)
    closed: bool = False
    host: PlayerId = ""
    """The creator, or whoever they passed the lead to. They lead whenever they are here."""
    screen_key: str = ""
    implied: tuple[str, ...] = field(default=(), name="set_by_listing")
    """The settings that listing or keeping the room changed, and that undoing it changes back."""
    tournament: str = ""
    """The code of the tournament whose table this is. A table has no leader, lets nobody in, and waits for nobody."""
    word_deck: Deck | None = None
    """The entries of `settings.deck`, least recently played first. A table with no quiz has only those of its game."""
    played_in: bool = False
    """A person has asked in one of its games."""
    keep_pending: bool = False
    """It is to be kept from its first ask, since too many rooms were being kept that nobody had played in."""
    labels: dict[str, str] = {}
    """By the name that they were dealt in with, what to call a table's players who have since been renamed."""
    school_class: str = ""
    """The id of the class whose pupils' answers are recorded here."""
    practice: Practice | None = None
    """It is for one person's one quiz against the computer. It has no leader, can't be found, and isn't archived."""

    @property
    def running(self) -> Match | None:
        return self.match if self.match and not self.match.game.ending else None

    @property
    def rules(self) -> Rules:
        return self.settings.rules_in_force()

    @property
    def entries_as_shown(self) -> list[Words]:
        """All those of a two-sided deck, with the side that hands show first."""
        entries = self.word_deck.entries if self.word_deck else ()
        return [entry.words[::-1] if self.settings.flipped else entry.words for entry in entries]

    @property
    def questions(self) -> list[Rank]:
        """After a game of practice, the ranks that its player never asked for. A missed one stays until it is right."""
        if not (self.practice and self.match and self.match.game.ending):
            return []
        game, scorecard = self.match.game, self.match.scorecards.get(0)
        if scorecard is None:
            return list(RANKS[: game.rules.ranks])
        latest = scorecard.latest
        again = [latest.rank] if (latest.turn, latest.verdict) == (len(game.moves), "wrong") else []
        return again + [rank for rank in RANKS[: game.rules.ranks] if rank not in scorecard.asked]

    @property
    def unfinished(self) -> bool:
        return bool(self.running or self.questions)

    @property
    def pupil(self) -> int:
        """The pupil whose room of practice this is, if it is one."""
        return self.practice.pupil if self.practice else 0

    @property
    def members(self) -> list[Member]:
        """Those who are in it now."""
        return [each for each in self.records if each.state in transitions.INSIDE]

    @property
    def seats(self) -> list[Member]:
        """In the order of play: people, then bots."""
        return sorted((m for m in self.records if m.state == "seated"), key=lambda member: member.level is not None)

    @property
    def humans(self) -> list[Member]:
        """The people who have a seat."""
        return [member for member in self.records if member.state == "seated" and member.person]

    @property
    def bans(self) -> list[Ban]:
        return [each.ban for each in self.records if each.ban]

    @property
    def attended(self) -> bool:
        """A game goes on only while some player is here, or is about to reconnect after a restart."""
        return bool(self.tournament) or any(member.presence in ("connected", "cut_off") for member in self.humans)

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
    def absent_regulars(self) -> list[Member]:
        """Less any who are banned, or whose seat is still at the table."""
        absent = (each for each in self.records if not (each.inside or each.ban) and each.held_seat is None)
        return list(filter(self.is_regular, absent))

    @property
    def expected_back(self) -> set[PlayerId]:
        holding = (each for each in self.records if each.held_seat is not None)
        return {each.person.player for each in (*holding, *self.absent_regulars) if each.person}

    @property
    def host_may_return(self) -> bool:
        host = self.record_of(self.host)
        return host is not None and (host.inside or host.state in transitions.AWAY or self.settings.kept)

    def archives(self, match: Match) -> bool:
        return (match.a_person_asked and not self.practice) or bool(self.tournament)

    def is_host(self, member: Member) -> bool:
        return member.person is not None and member.person.player == self.host

    def is_regular(self, member: Member) -> bool:
        return self.settings.kept and (member.has_played or self.is_host(member))

    def automatic(self, member: Member) -> Automatic | None:
        """Why the server makes this seat's asks, if it does."""
        if member.level:
            return "bot"
        return "stand_in" if member.person is None or (member.lapsed and self.settings.on_leave == "bot") else None

    def names_in_use(self, newcomer: Person | None = None) -> list[str]:
        """The members' names, and those that are kept for regulars other than this newcomer."""
        own = newcomer and self.record_of(newcomer.player)
        return [each.name for each in self.records if each is not own and (each.inside or self.is_regular(each))]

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

    def move(self, member: Member, change: transitions.Change) -> None:
        """The only way in which a record is added, or its state changes."""
        if (state := transitions.after(change, member.state)) != member.state:
            member.state = state
            self.records = [*(each for each in self.records if each is not member), member]

    def record_of(self, player: PlayerId) -> Member | None:
        return next((each for each in self.records if each.person and each.person.player == player), None)

    def holder_of(self, stand_in: Member) -> Member | None:
        """The leaver who may take this seat back."""
        return next((each for each in self.records if each.held_seat == stand_in.seat is not None), None)

    def person_named(self, name: str) -> Member | None:
        """Someone in the room, the leaver behind a stand-in, or else the last person to leave under this name."""
        if (member := self.find(name)) is None:
            return next((each for each in reversed(self.records) if each.name == name and not each.ban), None)
        if member.person or not self.match or member.seat is None:
            return member
        return self.holder_of(member) or self.record_of(self.match.contestants[member.seat].player)

    def find(self, name: str) -> Member | None:
        for member in self.records:
            if member.name == name and member.state in transitions.INSIDE:
                return member
        return None

    def __getitem__(self, name: str) -> Member:
        member = self.find(name)
        if member is None:
            raise LookupError("no such member")
        return member
