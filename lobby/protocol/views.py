"""A room as one viewer sees it. Only `lobby.core.room.projection` builds these.

Times are in server milliseconds. `update_parts` says which fields of `Room` and `Game` differ by viewer.
"""

from typing import Literal, TypeAlias

from msgspec import Struct, field

from game.bots import Level
from game.cards import Card, Rank, Wanted
from game.engine import Ending
from game.rules import Preset, Rules
from lobby.protocol.decks import WordDeck
from lobby.protocol.settings import Avatar, Faces, Quiz, Settings

Verdict: TypeAlias = Literal["right", "accent", "wrong"]
Power: TypeAlias = Literal["manage", "ban"]
"""To manage someone is to kick them, rename them or set their helper."""


class Seat(Struct, frozen=True, gc=False):
    name: str
    kind: Literal["human", "bot"]
    present: bool
    ready: bool
    wins: int
    avatar: Avatar
    colour: int
    level: Level | None
    program: bool
    helper: bool
    stand_in: bool
    away_until: int | None
    """When the grace of an away player runs out; null once it has."""
    reclaimable: bool = False
    """Its player has left, and can take it back from the stand-in until the leader kicks or bans them."""


class Watcher(Struct, frozen=True, gc=False):
    name: str
    present: bool
    avatar: Avatar
    colour: int
    queued: bool
    """Waiting for a seat."""
    wins: int = 0


class Regular(Struct, frozen=True, gc=False):
    """Someone who has played in a kept room, and isn't in it now."""

    name: str
    avatar: Avatar
    wins: int


class Player(Struct, frozen=True):
    name: str
    card_count: int
    books: list[Rank]


class Legal(Struct, frozen=True):
    targets: list[str] = []
    ranks: list[Wanted] = []


class Hint(Struct, frozen=True):
    """What the asks so far prove about one opponent. `lacks` keeps to what the viewer can ask for.

    Where `ask_for` is `card` these are cards, and a rank in `holds` means a card of that family besides those listed.
    """

    name: str
    holds: list[Wanted]
    lacks: list[Wanted]


class Graded(Struct, frozen=True):
    """An answer in a quiz. One that is right but for an accent makes its ask too."""

    rank: Rank
    verdict: Verdict
    turn: int


class Result(Struct, frozen=True):
    winners: list[str]
    reason: Ending
    leavers: list[str]
    salt: str
    deck: str
    replay: str
    """The id of the game's replay page. Empty if no person asked in it, since such a game isn't kept.

    Empty too while the room is listed, if the replay would show uploads.
    """


class Game(Struct, frozen=True):
    number: int
    turn: int
    active: str | None
    deadline: int | None
    deck_size: int
    rules: Rules
    last_round: bool
    seal: str
    players: list[Player]
    result: Result | None
    hand: list[Card] = []
    legal: Legal = field(default_factory=Legal)
    hints: list[Hint] = []
    restored: bool = False
    """It was brought back from a backup, so its cards may be known, and it counts in no record."""
    faces: Faces = "cards"
    """The room's setting at the deal."""
    seat: int | None = None
    """The viewer's place in `players`. A newcomer who has the name of someone who played has none."""
    paused: bool = False
    skippable: bool = False
    """No person can ask again, so `SkipToEnd` is allowed."""
    skipping: bool = False
    word_deck: WordDeck | None = None
    """This game's entries, from Two up. Of two sides, hands show the first and asks the second."""
    quiz: Quiz = "off"
    answer: Graded | None = None
    missed: list[Rank] = []
    """The viewer's latest answer, and the ranks that they have got wrong."""
    waits: bool = True
    """False if the server had too many games waiting, so this one ends once its room is idle."""
    also_right: dict[Rank, list[Rank]] = {}
    """For a rank in a quiz, the others whose second side must not be offered as a wrong choice."""


class Practice(Struct, frozen=True):
    homework: str
    """Its id. Empty for `Practise`."""
    questions: list[Rank]
    """Once the game is over, the ranks that are still to be answered, in order."""


class Room(Struct, frozen=True):
    code: str
    seq: int
    you: str
    leader: str
    """Empty at a tournament's table, in practice, and in a kept room in which nobody has a seat."""
    phase: Literal["waiting", "playing"]
    settings: Settings
    rules: Rules
    """The options that the next game will be played by."""
    rematch: bool
    seats: list[Seat]
    watchers: list[Watcher]
    game: Game | None
    tournament: str | None = None
    """The code of the tournament whose table this is."""
    absent: list[Regular] = []
    host: bool = False
    """The viewer is the one to whom the lead returns: the creator, or whoever they passed it to."""
    banned: list[str] = []
    """The bans that the viewer may lift."""
    withheld: dict[str, list[Power]] = {}
    """By name, the powers that the viewer lacks because they lead and aren't the host."""
    screen_key: str = ""
    """For `WatchWithKey`. Only the leader is sent these three."""
    keep_pending: bool = False
    """`settings.kept` takes effect only with the room's first ask."""
    labels: dict[str, str] = {}
    """At a tournament's table, what to show in place of a dealt name. Frames and commands keep the dealt names."""
    practice: Practice | None = None


class Listing(Struct, frozen=True):
    """A room as someone outside sees it."""

    lobby_id: str
    player_count: int
    max_players: int
    leader: str
    rules: Preset | Rules
    playing: bool
    locked: bool
    kept: bool = False
