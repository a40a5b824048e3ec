"""A tournament's state, which is also the stored format of its snapshot. Only facts change it.

Who is connected isn't stored, and nor are the standings: they are added up from the tables' scores.
"""

from hashlib import sha256
from typing import Literal, TypeAlias

from msgspec import Struct

from lobby.core import given_names
from lobby.core.mismatch import Mismatch
from lobby.core.room.state import Ban, Person, PlayerId
from lobby.protocol.decks import Deck, Entry, Words
from lobby.protocol.settings import Avatar
from lobby.protocol.tournament_views import Options, Phase, Role

State: TypeAlias = Literal["entered", "left", "finished", "removed", "banned", "merged"]
"""`finished`: they left once it was over. `merged`: another entrant is the same person, and has their games."""
Change: TypeAlias = Literal["enter", "leave", "leave_at_the_end", "remove", "ban", "unban", "merge"]

# fmt: off
TRANSITIONS: dict[State, dict[Change, State]] = {
    "entered":  {"remove": "removed", "merge": "merged", "leave": "left", "leave_at_the_end": "finished"},
    "left":     {"remove": "removed", "merge": "merged", "enter": "entered"},
    "finished": {"remove": "removed", "merge": "merged", "enter": "entered"},
    "removed":  {"remove": "removed", "merge": "merged", "enter": "entered", "ban": "banned"},
    "banned":   {"remove": "banned",  "unban": "removed"},
    "merged":   {"enter": "entered"},
}
# fmt: on


class Entrant(Struct, omit_defaults=True):
    """Tables and scores refer to it by its player id. Once they have been seated it stays, whatever its state."""

    person: Person
    name: str
    avatar: Avatar
    state: State = "entered"
    merged_into: PlayerId = ""

    @property
    def listed(self) -> bool:
        """They have a row in the standings."""
        return self.state not in ("banned", "merged")

    @property
    def animal_name(self) -> str:
        return given_names.animal(self.avatar, self.person.language)

    def change(self, change: Change) -> None:
        if (state := TRANSITIONS[self.state].get(change)) is None:
            raise Mismatch(f"an entrant who is {self.state} can't {change}")
        self.state = state


class Score(Struct, frozen=True, array_like=True, gc=False):
    player: PlayerId
    points: int
    books: int
    stayed: bool


class Table(Struct, omit_defaults=True):
    players: list[PlayerId]
    """In the order of their seats."""
    bots: int = 0
    code: str = ""
    """Its room's. Empty until that has been opened."""
    done: bool = False
    scores: list[Score] = []
    """Empty for a table that is done but void."""
    replay: str = ""


class Round(Struct, omit_defaults=True):
    tables: list[Table]
    deadline: int | None
    last_turns: bool = False
    """Its tables are to play their last round of turns."""
    stopping: bool = False
    """Its tables are to be scored as they stand."""
    over: bool = False
    entries: list[Words] = []
    """Those of the word deck that its tables play. They stay at the deck's front until it is over."""
    counts: bool = True


class WordTally(Struct):
    """The answers that entrants have given for one entry."""

    entry: Entry
    asked: int = 0
    missed: dict[PlayerId, int] = {}
    languages: tuple[str, ...] = ()


class Tournament(Struct, tag=True, tag_field="kind"):
    code: str
    address: str
    """A keyed digest of its creator's address."""
    options: Options
    account: int | None
    key: str
    """The secret in the organiser's private link."""
    results: str
    """The secret in the results' link."""
    created_at: int
    active_at: int
    updated_at: int
    entries: int = 0
    staff: dict[PlayerId, Role] = {}
    """The organiser's devices, and those that watch."""
    entrants: dict[PlayerId, Entrant] = {}
    bans: list[Ban] = []
    rounds: list[Round] = []
    break_until: int | None = None
    paused_at: int | None = None
    ending: bool = False
    """The organiser has said that no further round is to be played."""
    closed: bool = False
    word_deck: Deck | None = None
    """The whole of `options.settings.deck`, least recently played first."""
    tallies: list[WordTally] = []
    lasts: bool = True
    """False if its allowance was full when it was made, so it may be closed to make space for another such."""
    school_class: str = ""
    """The id of the class whose lesson this is."""

    @property
    def screen_key(self) -> str:
        """The secret that admits a lesson's big screen. The organiser's key can't be worked out from it."""
        return sha256(f"screen {self.key}".encode()).hexdigest()[:32] if self.school_class else ""

    @property
    def playing(self) -> Round | None:
        return self.rounds[-1] if self.rounds and not self.rounds[-1].over else None

    @property
    def phase(self) -> Phase:
        if self.playing:
            return "playing"
        return "finished" if self.ending or len(self.rounds) >= self.options.rounds else "waiting"

    @property
    def members(self) -> list[PlayerId]:
        return [*self.staff, *(player for player, entrant in self.entrants.items() if entrant.state == "entered")]

    def holder(self, player: PlayerId) -> PlayerId:
        """The entrant who has this one's games."""
        return self.entrants[player].merged_into or player

    def merged_with(self, holder: PlayerId) -> list[PlayerId]:
        """Every player id that this entrant has had, their present one first."""
        return [holder, *(player for player, entrant in self.entrants.items() if entrant.merged_into == holder)]

    def name_of(self, player: PlayerId) -> str:
        return self.entrants[self.holder(player)].name

    def verify(self) -> None:
        for each in self.rounds:
            seated = [player for table in each.tables for player in table.players]
            if len(set(seated)) < len(seated) or not self.entrants.keys() >= set(seated):
                raise Mismatch("a round seats someone twice, or seats a stranger")
